//! A world as bytes: a heading, a table of types, and one skippable block for each entity.

use std::collections::HashSet;

use super::Codec;
use crate::schema::{Purpose, Schema, Strictness, bind};
use crate::value::Primitive;
use crate::wire::{Input, begin_run, end_run, put_count, put_varint};
use crate::{Error, ErrorKind, Result, Uid, World};

/// Stands before the kind of an entity that the level lacked when it was last saved.
pub(crate) const ABSENT_MARK: &str = "$absent ";

/// Stands before the level's play hash, in an entry among the kinds, which a reader may ignore.
pub(crate) const PLAY_MARK: &str = "$play ";

/// A world with its entities' fields still unread.
pub(crate) struct Blocks<'a> {
    pub data_version: u32,
    pub gameplay_hash: u64,
    pub play_hash: Option<u64>,
    pub highest_dynamic: u64,
    pub schema: Schema,
    /// All that comes before the number of blocks.
    pub start: &'a [u8],
    pub blocks: Vec<Block<'a>>,
}

pub(crate) struct Block<'a> {
    pub uid: Uid,
    pub kind: &'a str,
    pub is_absent: bool,
    pub whole: &'a [u8],
    /// `None` for a destroyed entity, whose block is empty.
    pub fields: Option<&'a [u8]>,
}

pub(super) fn write<E, C: Codec<E>>(codec: &C, world: &mut World<E>, data_version: u32) -> Result<Vec<u8>> {
    let mut out = Vec::new();
    put_varint(&mut out, data_version.into());
    out.extend(world.gameplay_hash.to_le_bytes());
    put_varint(&mut out, world.highest_dynamic);
    let schema = codec.schema(data_version, Purpose::Writing)?;
    schema.write(&mut out);
    let plan = bind(&schema, &schema, data_version, Strictness::Loadable)?;
    if schema.holds_world() {
        let message = "an entity cannot hold a `SavedWorld`; keep worlds in the profile";
        return Err(Error::new(ErrorKind::Misuse, message));
    }

    let kinds: Vec<usize> = (world.residents.iter().flatten())
        .map(|resident| resident.placed_kind.unwrap_or_else(|| world.kinds.index(C::kind(&resident.entity))))
        .collect();
    if let Some(play) = world.play.as_ref().filter(|play| play.hash != world.gameplay_hash) {
        world.kinds.index(&format!("{PLAY_MARK}{:016x}", play.hash));
    }
    world.kinds.write(&mut out);

    put_count(&mut out, kinds.len() + world.destroyed.len() + world.absent.len());
    let alive = world
        .residents
        .iter_mut()
        .flatten()
        .zip(kinds)
        .map(|(it, kind)| (it.uid, kind, Some(&mut it.entity)));
    let destroyed = world.destroyed.iter().map(|(&uid, &kind)| (uid, kind, None));
    let absent = world.absent.iter_mut().map(|(&uid, (kind, entity))| (uid, *kind, entity.as_mut()));
    for (uid, kind, entity) in alive.chain(destroyed).chain(absent) {
        uid.put(&mut out);
        put_count(&mut out, kind);
        let start = begin_run(&mut out);
        entity.map_or(Ok(()), |entity| codec.write(entity, &mut out, plan.root()))?;
        end_run(&mut out, start);
    }
    Ok(out)
}

impl<'a> Blocks<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let mut input = Input::new(bytes);
        let data_version = input.number()?;
        let gameplay_hash = u64::from_le_bytes(input.array()?);
        let highest_dynamic = input.varint()?;
        let schema = Schema::read(&mut input)?;
        if schema.holds_world() {
            return Err(Error::corrupt("a world holds another world"));
        }
        let kinds = (0..input.count()?).map(|_| input.text()).collect::<Result<Vec<_>>>()?;
        let play_hash =
            kinds.iter().find_map(|kind| u64::from_str_radix(kind.strip_prefix(PLAY_MARK)?, 16).ok());
        let (mut seen, start) = (HashSet::new(), &bytes[..bytes.len() - input.rest().len()]);
        let blocks = (0..input.count()?).map(|_| {
            let rest = input.rest();
            let uid = Uid::get(&mut input)?;
            if uid.range().is_none() || !seen.insert(uid) {
                return Err(Error::corrupt(format_args!("the uid {uid} is invalid or repeated")));
            }
            let kind = kinds.get(input.number::<usize>()?);
            let kind = kind.ok_or_else(|| Error::corrupt("an entity's kind is not listed"))?;
            let fields = Some(input.run()?.rest()).filter(|fields| !fields.is_empty());
            let (unmarked, whole) =
                (kind.strip_prefix(ABSENT_MARK), &rest[..rest.len() - input.rest().len()]);
            Ok(Block { uid, kind: unmarked.unwrap_or(kind), is_absent: unmarked.is_some(), whole, fields })
        });
        let blocks = blocks.collect::<Result<_>>()?;
        input.finish()?;
        Ok(Self { data_version, gameplay_hash, play_hash, highest_dynamic, schema, start, blocks })
    }
}

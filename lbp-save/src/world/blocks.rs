//! A world as bytes: a heading, a table of types, and one skippable block for each entity.

use std::collections::HashSet;

use crate::document::write_table;
use crate::schema::Schema;
use crate::value::Primitive;
use crate::wire::{Input, begin_run, end_run, put_count, put_run, put_varint};
use crate::{Entity, Error, ErrorKind, Result, Uid, Value, World};

/// A world with its entities' fields still unread.
pub(crate) struct Blocks<'a> {
    pub data_version: u32,
    pub gameplay_hash: u64,
    pub highest_dynamic: u64,
    pub schema: Schema,
    pub blocks: Vec<Block<'a>>,
}

pub(crate) struct Block<'a> {
    pub uid: Uid,
    pub kind: &'a str,
    /// `None` for a destroyed entity, whose block is empty.
    pub fields: Option<&'a [u8]>,
}

pub(super) fn write<E: Entity>(world: &mut World<E>, data_version: u32) -> Result<Vec<u8>> {
    let mut out = Vec::new();
    put_varint(&mut out, data_version.into());
    out.extend(world.gameplay_hash.to_le_bytes());
    put_varint(&mut out, world.highest_dynamic);
    let (schema, plan) = write_table::<E>(data_version, &mut out)?;
    if schema.holds_world() {
        let message = "an entity cannot hold a `SavedWorld`; keep worlds in the profile";
        return Err(Error::new(ErrorKind::Misuse, message));
    }

    let kinds: Vec<usize> = (world.residents.iter().flatten())
        .map(|resident| resident.placed_kind.unwrap_or_else(|| world.kinds.index(resident.entity.kind())))
        .collect();
    put_count(&mut out, world.kinds.names().len());
    world.kinds.names().iter().for_each(|name| put_run(&mut out, name.as_bytes()));

    put_count(&mut out, kinds.len() + world.destroyed.len());
    for (resident, kind) in world.residents.iter_mut().flatten().zip(kinds) {
        resident.uid.put(&mut out);
        put_count(&mut out, kind);
        let start = begin_run(&mut out);
        E::write_value(&mut resident.entity, &mut out, plan.root())?;
        end_run(&mut out, start);
    }
    for (uid, &kind) in &world.destroyed {
        uid.put(&mut out);
        put_count(&mut out, kind);
        put_run(&mut out, &[]);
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
        let mut seen = HashSet::new();
        let blocks = (0..input.count()?).map(|_| {
            let uid = Uid::get(&mut input)?;
            if uid.range().is_none() || !seen.insert(uid) {
                return Err(Error::corrupt(format_args!("the uid {uid} is invalid or repeated")));
            }
            let kind = kinds.get(input.number::<usize>()?);
            let kind = kind.ok_or_else(|| Error::corrupt("an entity's kind is not listed"))?;
            let fields = Some(input.run()?.rest()).filter(|fields| !fields.is_empty());
            Ok(Block { uid, kind, fields })
        });
        let blocks = blocks.collect::<Result<_>>()?;
        input.finish()?;
        Ok(Self { data_version, gameplay_hash, highest_dynamic, schema, blocks })
    }
}

//! Turns an edited dump back into a save.

use std::collections::HashSet;

use super::choices::Choices;
use super::node::Node;
use crate::container::{self, Head};
use crate::schema::{OWN_MARK, Record, SERDE_MARK, Scalar, Schema, Type, TypeIndex, Variant, check_depth};
use crate::value::Primitive;
use crate::wire::{Input, begin_run, end_run, put_count, put_run, put_varint};
use crate::world::{ABSENT_MARK, Kinds, PLAY_MARK};
use crate::{Header, Result, Uid};

/// The reverse of [`dump`](crate::dump). The types come from `like`, a save of the same game and data version.
///
/// ```
/// let game = lbp_save::Game::new("demo", 1);
/// let old = game.to_bytes(&mut vec![1_u32])?;
/// let edited = lbp_save::dump(&old)?.replace("[", "[7,");
/// assert_eq!(game.from_bytes::<Vec<u32>>(&lbp_save::undump(&edited, &old)?)?, [7, 1]);
/// # Ok::<(), lbp_save::Error>(())
/// ```
///
/// # Errors
///
/// As [`verify`](crate::verify) for `like`, or [`Mismatch`](crate::ErrorKind::Mismatch) with the line of a value that
/// doesn't suit its type.
pub fn undump(json: &str, like: &[u8]) -> Result<Vec<u8>> {
    let (mut choices, head) = (Choices::of(like)?, Head::read(like)?);
    let names =
        ["container_version", "game_id", "data_version", "generation", "saved_at", "summary", "value"];
    let [_, game_id, version, generation, saved_at, summary, value] = Node::root(json)?.fields(names)?;
    if game_id.text()? != head.header.game_id {
        return Err(game_id.error("the other save is of another game; name the one that was dumped"));
    }
    if version.number::<u32>()? != head.header.data_version {
        return Err(version.error("the other save has another data version; name the one that was dumped"));
    }
    let seconds = (!saved_at.is_null()).then(|| saved_at.number()).transpose()?;
    let time = |seconds| {
        let time = std::time::UNIX_EPOCH.checked_add(std::time::Duration::from_secs(seconds));
        time.ok_or_else(|| saved_at.error("it is too late a time; write the seconds since 1970"))
    };
    let saved_at = seconds.map(time).transpose()?;
    let header = Header { generation: generation.number()?, saved_at, ..head.header.clone() };

    let mut document = |old: &[u8], node: &Node, out: &mut Vec<u8>| {
        let schema = Schema::read(&mut Input::new(old))?;
        schema.write(out);
        Encoder { schema: &schema, choices: &mut choices, out }.value(0, node, 0)
    };
    let mut summary_bytes = Vec::new();
    match head.summary {
        Some(old) => document(old, &summary, &mut summary_bytes)?,
        None if summary.is_null() => {}
        None => return Err(summary.error("the other save has no summary; write `null`")),
    }
    let summary = head.summary.map(|_| &summary_bytes[..]);
    container::write(&header, summary, |out| document(head.body()?, &value, out))
}

struct Encoder<'a> {
    schema: &'a Schema,
    choices: &'a mut Choices,
    out: &'a mut Vec<u8>,
}

impl Encoder<'_> {
    fn value(&mut self, ty: TypeIndex, node: &Node, depth: u32) -> Result<()> {
        let inner = || check_depth(depth).map(|()| depth + 1);
        match &self.schema.types[ty] {
            Type::Scalar(scalar) => return self.scalar(*scalar, node),
            Type::Option(item) => {
                let was_some = self.schema.may_show_as_null(*item) && self.choices.next(node) == Some(1);
                let is_some = was_some || !node.is_null();
                is_some.put(self.out);
                if is_some {
                    self.value(*item, node, inner()?)?;
                }
            }
            Type::List(item) => self.counted(&node.items()?, |this, it| this.value(*item, it, inner()?))?,
            Type::Set(item) => {
                let mut seen = HashSet::new();
                self.counted(&node.items()?, |this, it| this.key(*item, it, inner()?, &mut seen))?;
            }
            Type::Array(_, 0, _) => node.exactly(0).map(|_| self.out.push(0))?,
            Type::Array(item, length, _) => {
                node.exactly(*length)?.iter().try_for_each(|it| self.value(*item, it, inner()?))?;
            }
            Type::Tuple(items) if items.is_empty() => node.expect_null().map(|()| self.out.push(0))?,
            Type::Tuple(items) => {
                let mut parts = items.iter().zip(node.exactly(items.len())?);
                parts.try_for_each(|(ty, it)| self.value(*ty, &it, inner()?))?;
            }
            Type::Map(key, value) => self.map(*key, *value, node, inner()?)?,
            Type::Struct(record) => {
                self.out.extend(record.fields.is_empty().then_some(0));
                self.record(record, node, inner()?)?;
            }
            Type::Enum(variants) => self.variant(variants, node, inner()?)?,
        }
        Ok(())
    }

    fn counted<T>(&mut self, items: &[T], mut each: impl FnMut(&mut Self, &T) -> Result<()>) -> Result<()> {
        put_count(self.out, items.len());
        items.iter().try_for_each(|item| each(self, item))
    }

    fn key(&mut self, ty: TypeIndex, node: &Node, depth: u32, seen: &mut HashSet<Vec<u8>>) -> Result<()> {
        let start = self.out.len();
        self.value(ty, node, depth)?;
        if seen.insert(self.out[start..].to_vec()) {
            Ok(())
        } else {
            Err(node.error("it is there twice; keep one"))
        }
    }

    fn map(&mut self, key: TypeIndex, value: TypeIndex, node: &Node, depth: u32) -> Result<()> {
        if matches!(self.schema.types[key], Type::Scalar(Scalar::String)) {
            return self.counted(&Vec::from_iter(node.members()?), |this, (name, member)| {
                name.put(this.out);
                this.value(value, member, depth)
            });
        }
        let mut seen = HashSet::new();
        self.counted(&node.items()?, |this, pair| {
            let pair = pair.exactly(2)?;
            this.key(key, &pair[0], depth, &mut seen)?;
            this.value(value, &pair[1], depth)
        })
    }

    fn record(&mut self, record: &Record, node: &Node, depth: u32) -> Result<()> {
        let mut members = node.members()?;
        let names: Vec<&str> = record.fields.iter().map(|field| &*field.name.text).collect();
        node.refuse_others(&members, &names)?;
        for (field, name) in record.fields.iter().zip(names) {
            let start = record.tagged.then(|| begin_run(self.out));
            match members.remove(name) {
                Some(member) => self.value(field.ty, &member, depth)?,
                None if record.tagged && name.starts_with(OWN_MARK) => self.out.push(0),
                None => return Err(node.lacks(name)),
            }
            start.inspect(|&start| end_run(self.out, start));
        }
        Ok(())
    }

    fn variant(&mut self, variants: &[Variant], node: &Node, depth: u32) -> Result<()> {
        let is_serde = variants.iter().any(|variant| variant.name.text.starts_with(SERDE_MARK));
        let (name, content) = if is_serde {
            let before = self.choices.next(node).and_then(|index| variants.get(index));
            let suits = |name: &&str| node.suits_serde_variant(name);
            let mut names = before.map(|it| &*it.name.text).into_iter().chain(USUAL_SERDE_VARIANTS);
            (names.find(suits).unwrap_or_default().to_owned(), Some(node.clone()))
        } else {
            node.variant()?
        };
        let Some(index) = variants.iter().position(|variant| variant.name.text == name) else {
            let known: Vec<&str> = variants.iter().map(|variant| &*variant.name.text).collect();
            return Err(node.error(format_args!("there is no variant `{name}`; write one of {known:?}")));
        };
        put_count(self.out, index);
        match (&variants[index].record, content) {
            (record, content) if record.fields.is_empty() && (is_serde || content.is_none()) => Ok(()),
            (record, Some(content)) if is_serde => self.value(record.fields[0].ty, &content, depth),
            (record, Some(content)) => self.record(record, &content, depth),
            (_, None) => Err(node.error(format_args!("`{name}` has fields; write {{\"{name}\": {{…}}}}"))),
        }
    }

    fn scalar(&mut self, scalar: Scalar, node: &Node) -> Result<()> {
        let out = &mut *self.out;
        match scalar {
            Scalar::Bool => node.number::<bool>()?.put(out),
            Scalar::U8 => node.number::<u8>()?.put(out),
            Scalar::U16 => node.number::<u16>()?.put(out),
            Scalar::U32 => node.number::<u32>()?.put(out),
            Scalar::U64 if node.is_text() => node.hex()?.put(out),
            Scalar::U64 => node.number::<u64>()?.put(out),
            Scalar::U128 => node.number::<u128>()?.put(out),
            Scalar::I8 => node.number::<i8>()?.put(out),
            Scalar::I16 => node.number::<i16>()?.put(out),
            Scalar::I32 => node.number::<i32>()?.put(out),
            Scalar::I64 => node.number::<i64>()?.put(out),
            Scalar::I128 => node.number::<i128>()?.put(out),
            Scalar::F32 => node.float::<f32>()?.put(out),
            Scalar::F64 => node.float::<f64>()?.put(out),
            Scalar::Char => {
                node.text()?.parse::<char>().map_err(|_| node.error("write one character"))?.put(out)
            }
            Scalar::String => node.text()?.put(out),
            Scalar::Uid => Uid::from_bits(node.hex()?).put(out),
            Scalar::World if node.is_null() => put_run(out, &[]),
            Scalar::World => put_run(out, &world(node, self.choices)?),
        }
        Ok(())
    }
}

/// For a serde value that the other save doesn't have, the first of these that suits it.
const USUAL_SERDE_VARIANTS: [&str; 10] =
    ["$bool", "$u64", "$i64", "$u128", "$i128", "$text", "$f64", "$list", "$object", "$option"];

fn world(node: &Node, choices: &mut Choices) -> Result<Vec<u8>> {
    let names = ["data_version", "gameplay_hash", "highest_dynamic", "entities", "destroyed"];
    let [version, hash, highest_dynamic, alive, destroyed] = node.fields(names)?;
    let no_types =
        || version.error("the other save has no world of this data version, to give the entities' types");
    let table = choices.table(node, version.number()?).ok_or_else(no_types)?;
    let schema = Schema::read(&mut Input::new(&table))?;

    let (mut kinds, mut blocks, mut uids) = (Kinds::default(), Vec::new(), HashSet::new());
    for (list, is_alive) in [(alive, true), (destroyed, false)] {
        for entity in list.items()? {
            let mut members = entity.members()?;
            entity
                .refuse_others(&members, &["uid", "kind", "absent", "fields"][..3 + usize::from(is_alive)])?;
            let is_absent = members.remove("absent").map(|it| it.number()).transpose()? == Some(true);
            let mut take = |name| members.remove(name).ok_or_else(|| entity.lacks(name));
            let uid = Uid::from_bits(take("uid")?.hex()?);
            if uid.range().is_none() || !uids.insert(uid) {
                return Err(
                    entity.error("its uid is invalid or repeated; copy the one that `packer cat` shows")
                );
            }
            uid.put(&mut blocks);
            let mark = if is_absent { ABSENT_MARK } else { "" };
            put_count(&mut blocks, kinds.index(&format!("{mark}{}", take("kind")?.text()?)));
            let start = begin_run(&mut blocks);
            if is_alive {
                Encoder { schema: &schema, choices, out: &mut blocks }.value(0, &take("fields")?, 0)?;
            }
            end_run(&mut blocks, start);
        }
    }
    let mut out = Vec::new();
    put_varint(&mut out, version.number()?);
    out.extend(hash.hex()?.to_le_bytes());
    put_varint(&mut out, highest_dynamic.number()?);
    out.extend(table);
    if let Some(play_hash) = node.members()?.get("$play_hash") {
        kinds.index(&format!("{PLAY_MARK}{:016x}", play_hash.hex()?));
    }
    kinds.write(&mut out);
    put_count(&mut out, uids.len());
    out.extend(blocks);
    Ok(out)
}

//! Turns a save into a stream of tokens, shaped as JSON is.

use crate::container::Head;
use crate::schema::{OWN_MARK, Record, SERDE_MARK, Scalar, Schema, Type, TypeIndex, check_depth};
use crate::value::Primitive;
use crate::wire::{Input, out_of_range};
use crate::world::Blocks;
use crate::{Error, Header, Result, Uid};

#[cfg_attr(not(feature = "dump"), expect(dead_code, reason = "only `dump` looks at the contents"))]
pub(super) enum Token<'a> {
    Null,
    Bool(bool),
    Unsigned(u128),
    Signed(i128),
    F32(f32),
    F64(f64),
    Text(&'a str),
    /// A uid or a hash, too wide for the numbers of most JSON readers.
    Hex(u64),
    /// Which variant the next value is, where that doesn't show.
    Choice(usize),
    /// The data version and the types of the world that comes next.
    Table(u32, &'a Schema),
    Key(&'a str),
    BeginList,
    EndList,
    BeginObject,
    EndObject,
}

pub(super) trait Sink {
    fn put(&mut self, token: Token<'_>) -> Result<()>;

    fn entry(&mut self, key: &str, value: Token<'_>) -> Result<()> {
        self.put(Token::Key(key))?;
        self.put(value)
    }
}

pub(super) fn save(bytes: &[u8], sink: &mut impl Sink) -> Result<Header> {
    let head = Head::read(bytes)?;
    let (body, header) = (head.body()?, &head.header);
    sink.put(Token::BeginObject)?;
    sink.entry("container_version", Token::Unsigned(header.container_version.into()))?;
    sink.entry("game_id", Token::Text(&header.game_id))?;
    sink.entry("data_version", Token::Unsigned(header.data_version.into()))?;
    sink.entry("generation", Token::Unsigned(header.generation.into()))?;
    sink.entry("saved_at", header.unix_seconds().map_or(Token::Null, |s| Token::Unsigned(s.into())))?;
    for (key, document) in [("summary", head.summary), ("value", Some(body))] {
        sink.put(Token::Key(key))?;
        match document.map(Input::new) {
            Some(mut input) => Walker { schema: &Schema::read(&mut input)?, sink }.whole(input)?,
            None => sink.put(Token::Null)?,
        }
    }
    sink.put(Token::EndObject).map(|()| head.header)
}

fn world(bytes: &[u8], sink: &mut impl Sink) -> Result<()> {
    if bytes.is_empty() {
        return sink.put(Token::Null);
    }
    let world = Blocks::read(bytes)?;
    sink.put(Token::Table(world.data_version, &world.schema))?;
    sink.put(Token::BeginObject)?;
    sink.entry("data_version", Token::Unsigned(world.data_version.into()))?;
    sink.entry("gameplay_hash", Token::Hex(world.gameplay_hash))?;
    world.play_hash.map_or(Ok(()), |hash| sink.entry("$play_hash", Token::Hex(hash)))?;
    sink.entry("highest_dynamic", Token::Unsigned(world.highest_dynamic.into()))?;
    for (key, alive) in [("entities", true), ("destroyed", false)] {
        sink.entry(key, Token::BeginList)?;
        for block in world.blocks.iter().filter(|block| block.fields.is_some() == alive) {
            sink.put(Token::BeginObject)?;
            sink.entry("uid", Token::Hex(block.uid.to_bits()))?;
            sink.entry("kind", Token::Text(block.kind))?;
            if block.is_absent {
                sink.entry("absent", Token::Bool(true))?;
            }
            if let Some(fields) = block.fields {
                sink.put(Token::Key("fields"))?;
                Walker { schema: &world.schema, sink }.whole(Input::new(fields))?;
            }
            sink.put(Token::EndObject)?;
        }
        sink.put(Token::EndList)?;
    }
    sink.put(Token::EndObject)
}

struct Walker<'a, S> {
    schema: &'a Schema,
    sink: &'a mut S,
}

impl<S: Sink> Walker<'_, S> {
    fn whole(&mut self, mut input: Input<'_>) -> Result<()> {
        self.value(0, &mut input, 0)?;
        input.finish()
    }

    /// Counts depth just as typed loading does, so that the two accept the same files.
    fn value(&mut self, ty: TypeIndex, input: &mut Input<'_>, depth: u32) -> Result<()> {
        let inner = || check_depth(depth).map(|()| depth + 1);
        match &self.schema.types[ty] {
            Type::Scalar(scalar) => self.scalar(*scalar, input),
            Type::Option(item) if input.flag()? => {
                if self.schema.may_show_as_null(*item) {
                    self.sink.put(Token::Choice(1))?;
                }
                self.value(*item, input, inner()?)
            }
            Type::Option(_) => self.sink.put(Token::Null),
            Type::List(item) | Type::Set(item) => {
                self.list(std::iter::repeat_n(*item, input.count()?), input, inner()?)
            }
            Type::Array(_, 0, _) => input.filler().and_then(|()| self.list([], input, depth)),
            Type::Array(item, length, _) => self.list(std::iter::repeat_n(*item, *length), input, inner()?),
            Type::Tuple(items) if items.is_empty() => {
                input.filler().and_then(|()| self.sink.put(Token::Null))
            }
            Type::Tuple(items) => self.list(items.iter().copied(), input, inner()?),
            Type::Map(key, value) => self.map(*key, *value, input, inner()?),
            Type::Struct(record) => {
                if record.fields.is_empty() {
                    input.filler()?;
                }
                self.record(record, input, inner()?)
            }
            Type::Enum(variants) => {
                let depth = inner()?;
                let index = input.number::<usize>()?;
                let variant = variants.get(index).ok_or_else(out_of_range)?;
                // A serde value is shown as what it holds.
                if variant.name.text.starts_with(SERDE_MARK) && !variant.record.tagged {
                    self.sink.put(Token::Choice(index))?;
                    match &*variant.record.fields {
                        [] => return self.sink.put(Token::Null),
                        [content] => return self.value(content.ty, input, depth),
                        _ => {}
                    }
                }
                if variant.record.fields.is_empty() {
                    return self.sink.put(Token::Text(&variant.name.text));
                }
                self.sink.put(Token::BeginObject)?;
                self.sink.put(Token::Key(&variant.name.text))?;
                self.record(&variant.record, input, depth)?;
                self.sink.put(Token::EndObject)
            }
        }
    }

    fn list(
        &mut self,
        types: impl IntoIterator<Item = TypeIndex>,
        input: &mut Input<'_>,
        depth: u32,
    ) -> Result<()> {
        self.sink.put(Token::BeginList)?;
        types.into_iter().try_for_each(|ty| self.value(ty, input, depth))?;
        self.sink.put(Token::EndList)
    }

    /// An object if the keys are strings, and otherwise a list of pairs.
    fn map(&mut self, key: TypeIndex, value: TypeIndex, input: &mut Input<'_>, depth: u32) -> Result<()> {
        let count = input.count()?;
        if !matches!(self.schema.types[key], Type::Scalar(Scalar::String)) {
            self.sink.put(Token::BeginList)?;
            (0..count).try_for_each(|_| self.list([key, value], input, depth))?;
            return self.sink.put(Token::EndList);
        }
        self.sink.put(Token::BeginObject)?;
        let mut last = None;
        for _ in 0..count {
            let key = input.text()?;
            if last.replace(key) >= Some(key) {
                return Err(Error::corrupt("a map's keys are repeated or out of order"));
            }
            self.sink.put(Token::Key(key))?;
            self.value(value, input, depth)?;
        }
        self.sink.put(Token::EndObject)
    }

    fn record(&mut self, record: &Record, input: &mut Input<'_>, depth: u32) -> Result<()> {
        self.sink.put(Token::BeginObject)?;
        for field in &record.fields {
            let name = &*field.name.text;
            let walked = if record.tagged {
                input.run().and_then(|mut run| {
                    if name.starts_with(OWN_MARK) && run.rest() == [0] && self.schema.may_be_zero(field.ty) {
                        return Ok(());
                    }
                    self.field(name, field.ty, &mut run, depth)?;
                    run.finish()
                })
            } else {
                self.field(name, field.ty, input, depth)
            };
            walked.map_err(|error| error.at(name))?;
        }
        self.sink.put(Token::EndObject)
    }

    fn field(&mut self, name: &str, ty: TypeIndex, input: &mut Input<'_>, depth: u32) -> Result<()> {
        self.sink.put(Token::Key(name))?;
        match (name, &self.schema.types[ty]) {
            ("uid" | "gameplay_hash" | "$play_hash", Type::Scalar(Scalar::U64)) => {
                self.sink.put(Token::Hex(u64::get(input)?))
            }
            _ => self.value(ty, input, depth),
        }
    }

    fn scalar(&mut self, scalar: Scalar, input: &mut Input<'_>) -> Result<()> {
        let mut utf8 = [0; 4];
        let token = match scalar {
            Scalar::Bool => Token::Bool(bool::get(input)?),
            Scalar::U8 => Token::Unsigned(u8::get(input)?.into()),
            Scalar::U16 => Token::Unsigned(u16::get(input)?.into()),
            Scalar::U32 => Token::Unsigned(u32::get(input)?.into()),
            Scalar::U64 => Token::Unsigned(u64::get(input)?.into()),
            Scalar::U128 => Token::Unsigned(u128::get(input)?),
            Scalar::I8 => Token::Signed(i8::get(input)?.into()),
            Scalar::I16 => Token::Signed(i16::get(input)?.into()),
            Scalar::I32 => Token::Signed(i32::get(input)?.into()),
            Scalar::I64 => Token::Signed(i64::get(input)?.into()),
            Scalar::I128 => Token::Signed(i128::get(input)?),
            Scalar::F32 => Token::F32(f32::get(input)?),
            Scalar::F64 => Token::F64(f64::get(input)?),
            Scalar::Char => Token::Text(char::get(input)?.encode_utf8(&mut utf8)),
            Scalar::String => Token::Text(input.text()?),
            Scalar::Uid => Token::Hex(Uid::get(input)?.to_bits()),
            Scalar::World => return world(input.run()?.rest(), self.sink),
        };
        self.sink.put(token)
    }
}

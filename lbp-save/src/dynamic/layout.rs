//! A type as data, and its entries in the table of types.

use std::any::{Any, TypeId};

use crate::schema::{
    Describer, Field, Place, Purpose, Record, Schema, Type, TypeIndex, Variant, check_names_differ,
    checked_name,
};
use crate::wire::Input;
use crate::{Result, Value};

/// The present name, and the former ones.
pub type Names = (&'static str, &'static [&'static str]);

/// A type.
#[derive(Clone, PartialEq)]
#[allow(missing_docs, reason = "each is the type of that name")]
pub enum Layout {
    Number(Number),
    Text,
    Native(Native),
    Option(Box<Self>),
    List(Box<Self>),
    /// With whether it may be loaded from a shorter one.
    Array(Box<Self>, usize, bool),
    Struct {
        name: &'static str,
        tagged: bool,
        fields: Vec<FieldLayout>,
    },
    /// Its variants have no fields.
    Enum {
        name: &'static str,
        variants: Vec<Names>,
    },
}

/// A field, and the data versions in which it lives.
#[derive(Clone, PartialEq)]
pub struct FieldLayout {
    /// What it is called.
    pub names: Names,
    /// The first version that has it.
    pub since: u32,
    /// The first that lacks it.
    pub until: Option<u32>,
    /// Its type.
    pub layout: Layout,
}

impl FieldLayout {
    pub(super) fn lives_in(&self, version: u32) -> bool {
        self.since <= version && self.until.is_none_or(|until| version < until)
    }
}

/// The types that fit in eight bytes.
#[derive(Clone, Copy, PartialEq)]
#[allow(missing_docs, reason = "each is the type of that name")]
pub enum Number {
    Bool,
    U8,
    U16,
    U32,
    U64,
    I8,
    I16,
    I32,
    I64,
    F32,
    F64,
}

/// Evaluates `$body` with `$T` as the number's Rust type.
macro_rules! with_type {
    ($number:expr, $T:ident => $body:expr, bool => $flag:expr) => {
        with_type!($number, $T, $body, $flag; U8 u8, U16 u16, U32 u32, U64 u64, I8 i8, I16 i16, I32 i32, I64 i64, F32 f32, F64 f64)
    };
    ($number:expr, $T:ident, $body:expr, $flag:expr; $($name:ident $ty:ty),*) => {
        match $number {
            Number::Bool => $flag,
            $(Number::$name => {
                type $T = $ty;
                $body
            })*
        }
    };
}
pub(super) use with_type;

impl Number {
    /// Its bytes in memory.
    pub fn size(self) -> usize {
        with_type!(self, T => size_of::<T>(), bool => 1)
    }
}

/// A Rust type, as a field of a dynamic one.
#[derive(Clone, Copy)]
pub struct Native {
    id: TypeId,
    describe: fn(&mut Describer) -> Result<TypeIndex>,
    pub(super) blank: fn() -> Box<dyn Any>,
    pub(super) write: fn(&mut dyn Any, &mut Vec<u8>, Place<'_>) -> Result<()>,
    pub(super) read: for<'a> fn(&mut Input<'a>, Place<'a>) -> Result<Box<dyn Any>>,
}

impl Native {
    /// Stands for `T`.
    pub fn of<T: Value>() -> Self {
        Self {
            id: TypeId::of::<T>(),
            describe: Describer::index_of::<T>,
            blank: || Box::new(T::blank_value()),
            write: |value, out, place| {
                T::write_value(value.downcast_mut().ok_or_else(super::inconstant)?, out, place)
            },
            read: |input, place| {
                let mut value = T::blank_value();
                T::read_value(&mut value, input, place)?;
                Ok(Box::new(value))
            },
        }
    }
}

impl PartialEq for Native {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Layout {
    pub(super) fn schema(&self, version: u32, purpose: Purpose) -> Result<Schema> {
        let mut table = Table { version, known: Vec::new() };
        Schema::described(version, purpose, |describer| table.index_of(self, describer))
    }
}

/// Gives equal layouts one entry, as equal Rust types have.
struct Table<'a> {
    version: u32,
    known: Vec<(&'a Layout, TypeIndex)>,
}

impl<'a> Table<'a> {
    fn index_of(&mut self, layout: &'a Layout, describer: &mut Describer) -> Result<TypeIndex> {
        if let Some(&(_, index)) = self.known.iter().find(|(known, _)| *known == layout) {
            return Ok(index);
        }
        let index = match layout {
            Layout::Number(number) => {
                with_type!(number, T => describer.index_of::<T>(), bool => describer.index_of::<bool>())
            }
            Layout::Text => describer.index_of::<String>(),
            Layout::Native(native) => (native.describe)(describer),
            Layout::Option(item) => describer.add(|it| self.index_of(item, it).map(Type::Option)),
            Layout::List(item) => describer.add(|it| self.index_of(item, it).map(Type::List)),
            Layout::Array(item, length, may_grow) => {
                describer.add(|it| Ok(Type::Array(self.index_of(item, it)?, *length, *may_grow)))
            }
            Layout::Struct { name, tagged, fields } => {
                describer.add(|it| self.record(name, *tagged, fields, it).map(Type::Struct))
            }
            Layout::Enum { name, variants } => describer.add(|_| enumeration(name, variants)),
        }?;
        self.known.push((layout, index));
        Ok(index)
    }

    fn record(
        &mut self,
        owner: &str,
        tagged: bool,
        fields: &'a [FieldLayout],
        describer: &mut Describer,
    ) -> Result<Record> {
        let mut record = Record { owner: owner.to_owned(), tagged, fields: Vec::new() };
        for field in fields {
            let (name, aliases) = field.names;
            let blame = |error| super::blame(error, owner, name);
            describer.check_history(field.since, field.until).map_err(blame)?;
            if field.lives_in(self.version) {
                let name = checked_name(name, aliases).map_err(blame)?;
                let ty = self.index_of(&field.layout, describer)?;
                record.fields.push(Field { name, ty, rust_type: None, is_required: false });
            }
        }
        check_names_differ(&record).map(|()| record)
    }
}

fn enumeration(owner: &str, variants: &[Names]) -> Result<Type> {
    let mut seen = std::collections::HashSet::new();
    let variants = variants.iter().map(|&(name, aliases)| {
        let record = Record { owner: format!("{owner}::{name}"), tagged: false, fields: Vec::new() };
        if !aliases.iter().chain([&name]).all(|&spelling| seen.insert(spelling)) {
            let error = super::error(crate::ErrorKind::Misuse, "two variants have this name; rename one");
            return Err(error.at(&record.owner));
        }
        Ok(Variant { name: checked_name(name, aliases).map_err(|error| error.at(&record.owner))?, record })
    });
    variants.collect::<Result<_>>().map(Type::Enum)
}

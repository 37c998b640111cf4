//! The table of names and types: taken from code, stored in a save, and one matched to the other.

mod bind;
mod describe;
mod plan;
mod table;

use std::any::TypeId;
use std::borrow::Cow;

pub(crate) use bind::{Strictness, bind};
pub use describe::Describer;
#[cfg(feature = "serde")]
pub(crate) use describe::short_name;
pub(crate) use describe::{Purpose, check_names_differ, checked_name};
pub use plan::Place;
pub(crate) use plan::{Plan, RecordPlan, Shape, Step, check_depth};

/// A type's position in its [`Schema`]. The root is first.
pub(crate) type TypeIndex = usize;

/// Every type that a value is made of.
#[derive(Debug)]
pub(crate) struct Schema {
    pub types: Vec<Type>,
}

/// One entry of the table.
#[derive(Debug)]
#[expect(missing_docs, reason = "public only for generated code")]
pub enum Type {
    Scalar(Scalar),
    Option(TypeIndex),
    List(TypeIndex),
    Set(TypeIndex),
    /// With whether the code's may be loaded from a shorter one.
    Array(TypeIndex, usize, bool),
    Map(TypeIndex, TypeIndex),
    Tuple(Vec<TypeIndex>),
    Struct(Record),
    Enum(Vec<Variant>),
}

/// The types that have no parts. The numbers are their codes in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Bool = 0,
    U8 = 1,
    U16 = 2,
    U32 = 3,
    U64 = 4,
    U128 = 5,
    I8 = 6,
    I16 = 7,
    I32 = 8,
    I64 = 9,
    I128 = 10,
    F32 = 11,
    F64 = 12,
    Char = 13,
    String = 14,
    Uid = 15,
    World = 16,
}

/// The fields of a struct or of one variant.
#[derive(Debug)]
pub struct Record {
    /// The Rust name, for messages. Saves don't hold it, so types can be renamed freely.
    pub(crate) owner: String,
    pub(crate) tagged: bool,
    pub(crate) fields: Vec<Field>,
}

#[derive(Debug)]
pub(crate) struct Field {
    pub name: Name,
    pub ty: TypeIndex,
    /// Known only for a schema taken from code.
    pub rust_type: Option<TypeId>,
    /// Whether the code has no value for it, should the save lack it.
    pub is_required: bool,
}

#[derive(Debug)]
pub struct Variant {
    pub(crate) name: Name,
    pub(crate) record: Record,
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: Cow<'static, str>,
    pub aliases: &'static [&'static str],
}

impl Name {
    const MAX_BYTES: usize = 255;

    /// Names from a file end up in messages, so they must be short and printable.
    fn is_valid(text: &str) -> bool {
        (1..=Self::MAX_BYTES).contains(&text.len()) && !text.contains(char::is_control)
    }

    /// The present name, then the former ones.
    fn spellings(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&*self.text).chain(self.aliases.iter().copied())
    }
}

/// The key of a tagged field: 32-bit FNV-1a of its name. The derive computes the same.
fn tag(name: &str) -> u32 {
    name.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl Type {
    /// For a type that is saved as an array, and whose length is part of what it means.
    pub(crate) fn of_fixed_length(self) -> Self {
        if let Self::Array(item, length, _) = self { Self::Array(item, length, false) } else { self }
    }

    /// A few words for the outermost layer, for messages.
    fn label(&self) -> String {
        match self {
            Self::Scalar(Scalar::String) => "String".into(),
            Self::Scalar(Scalar::Uid) => "Uid".into(),
            Self::Scalar(Scalar::World) => "SavedWorld".into(),
            Self::Scalar(scalar) => format!("{scalar:?}").to_lowercase(),
            Self::Option(_) => "an option".into(),
            Self::List(_) => "a list".into(),
            Self::Set(_) => "a set".into(),
            Self::Array(_, length, _) => format!("an array of {length}"),
            Self::Map(..) => "a map".into(),
            Self::Tuple(items) => format!("a tuple of {}", items.len()),
            Self::Struct(_) => "a struct".into(),
            Self::Enum(_) => "an enum".into(),
        }
    }
}

/// What the name of each variant of a serde value starts with, as no Rust name can.
pub(crate) const SERDE_MARK: char = '$';

/// Starts the name of a tagged field that the library keeps for itself. Those are no part of a game's history.
pub(crate) const OWN_MARK: char = '$';

impl Schema {
    /// Whether a dump's `null` could stand for a value of this type.
    pub fn may_show_as_null(&self, ty: TypeIndex) -> bool {
        match &self.types[ty] {
            Type::Option(_) | Type::Scalar(Scalar::World) => true,
            Type::Tuple(items) => items.is_empty(),
            Type::Enum(variants) => variants.iter().any(|it| it.name.text.starts_with(SERDE_MARK)),
            _ => false,
        }
    }

    /// Whether one zero byte is its empty value.
    pub fn may_be_zero(&self, ty: TypeIndex) -> bool {
        matches!(self.types[ty], Type::List(_) | Type::Set(_) | Type::Map(..) | Type::Scalar(Scalar::U64))
    }

    pub fn holds_serde_value(&self) -> bool {
        let is_marked = |variant: &Variant| variant.name.text.starts_with(SERDE_MARK);
        self.types.iter().any(|ty| matches!(ty, Type::Enum(variants) if variants.iter().any(is_marked)))
    }

    pub fn holds_world(&self) -> bool {
        self.types.iter().any(|ty| matches!(ty, Type::Scalar(Scalar::World)))
    }
}

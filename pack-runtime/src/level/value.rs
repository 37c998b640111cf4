use std::fmt;

use super::Payload;
use crate::format::U64;
use crate::format::level::{PropertyRecord, TYPE_NAMES};

/// The value of an entity's field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// A `bool`.
    Bool(bool),
    /// Any of `u8` to `u64`.
    Unsigned(u64),
    /// Any of `i8` to `i64`.
    Signed(i64),
    /// An `f32`.
    Float(f32),
    /// A `string`, an `enum`'s choice, or the id or name of a level or an asset.
    String(&'a str),
    /// A `ref`: the id of another entity, for [`Level::find_entity`](crate::Level::find_entity).
    Ref(&'a str),
    /// A list of one of the above.
    List(List<'a>),
    /// A type that came after this reader.
    Unknown,
}

/// The items of a list field.
#[derive(Clone, Copy)]
pub struct List<'a> {
    item_type: u8,
    items: &'a [U64],
    payload: Payload<'a>,
}

impl<'a> Value<'a> {
    pub(super) fn read(record: &PropertyRecord, payload: Payload<'a>) -> Self {
        if record.is_list == 0 {
            return Self::scalar(record.value_type, record.value, payload);
        }
        let items = payload.items(zerocopy::transmute!(record.value));
        Self::List(List { item_type: record.value_type, items, payload })
    }

    fn scalar(value_type: u8, bits: U64, payload: Payload<'a>) -> Self {
        match TYPE_NAMES.get(usize::from(value_type)).copied() {
            Some("bool") => Self::Bool(bits.get() != 0),
            Some("u8" | "u16" | "u32" | "u64") => Self::Unsigned(bits.get()),
            Some("i8" | "i16" | "i32" | "i64") => Self::Signed(bits.get().cast_signed()),
            Some("f32") => Self::Float(f32::from_bits(bits.get() as u32)),
            Some("string") => Self::String(payload.text(zerocopy::transmute!(bits))),
            Some("ref") => Self::Ref(payload.text(zerocopy::transmute!(bits))),
            _ => Self::Unknown,
        }
    }

    /// The value, if it is a `bool`.
    pub fn as_bool(self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(value) } else { None }
    }

    /// The value, if it is an integer that `T` can hold: `value.as_integer::<i16>()`.
    pub fn as_integer<T: TryFrom<i128>>(self) -> Option<T> {
        match self {
            Self::Unsigned(value) => i128::from(value).try_into().ok(),
            Self::Signed(value) => i128::from(value).try_into().ok(),
            _ => None,
        }
    }

    /// The value, if it is an `f32`.
    pub fn as_f32(self) -> Option<f32> {
        if let Self::Float(value) = self { Some(value) } else { None }
    }

    /// The text of a `string`, or the id in a `ref`.
    pub fn as_str(self) -> Option<&'a str> {
        if let Self::String(text) | Self::Ref(text) = self { Some(text) } else { None }
    }

    /// The value, if it is a list.
    pub fn as_list(self) -> Option<List<'a>> {
        if let Self::List(list) = self { Some(list) } else { None }
    }
}

impl<'a> List<'a> {
    /// The items, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Value<'a>> + Clone + use<'a> {
        let Self { item_type, items, payload } = *self;
        items.iter().map(move |&bits| Value::scalar(item_type, bits, payload))
    }
}

impl PartialEq for List<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl fmt::Debug for List<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

use std::fmt;

use super::{Payload, Property};
use crate::format::level::{PropertyRecord, TYPE_NAMES};
use crate::format::map::{MAX_VALUE_DEPTH, value_type};
use crate::format::{I32, Span, U64};

/// The value of a field or a property.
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
    /// A list. In a level, its items are all of one type.
    List(List<'a>),
    /// A type that came after this reader.
    Unknown,
    /// In a map, a property that is not set.
    Null,
    /// In a map, a number with a fraction.
    Double(f64),
    /// In a map, red, green, blue and alpha.
    Color([u8; 4]),
    /// In a map, a path as it is written, for [`Asset::relative`](crate::Asset::relative). It is not checked.
    File(&'a str),
    /// In a map, a column and a row.
    Cell([i32; 2]),
    /// In a map, an object of another map.
    RemoteRef {
        /// That map's name.
        map: &'a str,
        /// The object's id.
        id: &'a str,
    },
    /// In a map, named members.
    Class(Class<'a>),
}

/// The items of a list.
#[derive(Clone, Copy)]
pub struct List<'a> {
    item_type: u8,
    items: Span,
    payload: Payload<'a>,
}

/// The members that a map's author has set in a property of a custom class.
#[derive(Clone, Copy)]
pub struct Class<'a> {
    name: Span,
    members: Span,
    payload: Payload<'a>,
}

impl<'a> Value<'a> {
    pub(super) fn read(record: &PropertyRecord, payload: Payload<'a>) -> Self {
        if record.is_list == 0 {
            return Self::scalar(record.value_type, record.value, payload);
        }
        Self::List(List { item_type: record.value_type, items: zerocopy::transmute!(record.value), payload })
    }

    fn scalar(value_type: u8, bits: U64, payload: Payload<'a>) -> Self {
        match TYPE_NAMES.get(usize::from(value_type)).copied() {
            Some("bool") => Self::Bool(bits.get() != 0),
            Some("u8" | "u16" | "u32" | "u64") => Self::Unsigned(bits.get()),
            Some("i8" | "i16" | "i32" | "i64") => Self::Signed(bits.get().cast_signed()),
            Some("f32") => Self::Float(f32::from_bits(bits.get() as u32)),
            Some("string") => Self::String(payload.text(zerocopy::transmute!(bits))),
            Some("ref") => Self::Ref(payload.text(zerocopy::transmute!(bits))),
            _ => Self::of_map(value_type, bits, payload).unwrap_or(Self::Unknown),
        }
    }

    fn of_map(code: u8, bits: U64, payload: Payload<'a>) -> Option<Self> {
        let span: Span = zerocopy::transmute!(bits);
        let pair = || payload.items::<Span>(span).first_chunk::<2>().copied();
        Some(match code {
            value_type::NULL => Self::Null,
            value_type::DOUBLE => Self::Double(f64::from_bits(bits.get())),
            value_type::RGBA | value_type::RGB => Self::Color((bits.get() as u32).to_le_bytes()),
            value_type::FILE => Self::File(payload.text(span)),
            value_type::CELL => {
                let cell: [I32; 2] = zerocopy::transmute!(bits);
                Self::Cell(cell.map(I32::get))
            }
            value_type::REMOTE_REF => {
                let [map, id] = pair()?.map(|text| payload.text(text));
                Self::RemoteRef { map, id }
            }
            value_type::CLASS => {
                let [name, members] = pair()?;
                Self::Class(Class { name, members, payload })
            }
            _ => return None,
        })
    }

    /// What a list or a class holds, with the names.
    pub fn inner(self) -> impl Iterator<Item = (&'a str, Self)> {
        let items = self.as_list().into_iter().flat_map(|list| list.iter()).map(|item| ("", item));
        let members = self.as_class().into_iter().flat_map(|class| class.members());
        items.chain(members.map(|member| (member.name(), member.value())))
    }

    /// In a damaged map a value may hold itself, so past a budget the answer is no.
    fn equals(self, other: Self, depth: usize, budget: &mut u32) -> bool {
        match (self, other) {
            (Self::List(ours), Self::List(theirs)) if ours.iter().len() == theirs.iter().len() => {}
            (Self::Class(ours), Self::Class(theirs))
                if (ours.name(), ours.members().len()) == (theirs.name(), theirs.members().len()) => {}
            (Self::List(_) | Self::Class(_), _) => return false,
            _ => return self == other,
        }
        self.inner().zip(other.inner()).all(|((name, ours), (other_name, theirs))| {
            *budget = budget.saturating_sub(1);
            *budget > 0
                && depth <= MAX_VALUE_DEPTH
                && name == other_name
                && ours.equals(theirs, depth + 1, budget)
        })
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

    /// The value, if it is an `f32` or a map's number with a fraction.
    pub fn as_f32(self) -> Option<f32> {
        if let Self::Float(_) | Self::Double(_) = self {
            self.as_f64().map(|value| value as f32)
        } else {
            None
        }
    }

    /// The value, if it is a number of any type.
    pub fn as_f64(self) -> Option<f64> {
        match self {
            Self::Double(value) => Some(value),
            Self::Float(value) => Some(value.into()),
            _ => self.as_integer::<i128>().map(|value| value as f64),
        }
    }

    /// The text of a `string`, the id in a reference, or a file's path.
    pub fn as_str(self) -> Option<&'a str> {
        match self {
            Self::String(text) | Self::Ref(text) | Self::File(text) | Self::RemoteRef { id: text, .. } => {
                Some(text)
            }
            _ => None,
        }
    }

    /// The value, if it is a list.
    pub fn as_list(self) -> Option<List<'a>> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    /// The value, if it is of a class.
    pub fn as_class(self) -> Option<Class<'a>> {
        if let Self::Class(class) = self { Some(class) } else { None }
    }
}

impl<'a> List<'a> {
    /// A map's items, each with its type.
    pub fn records(&self) -> impl Iterator<Item = Property<'a>> + use<'a> {
        Property::all(
            self.payload,
            if self.item_type == value_type::ANY { self.items } else { Span::default() },
        )
    }

    /// The items, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Value<'a>> + Clone + use<'a> {
        let Self { item_type, items, payload } = *self;
        let (plain, mixed): (&[U64], &[PropertyRecord]) = match item_type {
            value_type::ANY => (&[], payload.items(items)),
            _ => (payload.items(items), &[]),
        };
        (0..plain.len().max(mixed.len())).map(move |at| match plain.get(at) {
            Some(&bits) => Value::scalar(item_type, bits, payload),
            None => Value::read(&mixed[at], payload),
        })
    }
}

impl<'a> Class<'a> {
    /// The class's name, or nothing if the file doesn't give it.
    pub fn name(&self) -> &'a str {
        self.payload.text(self.name)
    }

    /// Every member that is set.
    pub fn members(&self) -> impl ExactSizeIterator<Item = Property<'a>> + Clone + use<'a> {
        Property::all(self.payload, self.members)
    }

    /// The value of the member with this name.
    pub fn member(&self, name: &str) -> Option<Value<'a>> {
        Property::find(self.payload, self.members, name)
    }
}

const MOST_COMPARED: u32 = 1 << 28;

impl PartialEq for List<'_> {
    fn eq(&self, other: &Self) -> bool {
        Value::List(*self).equals(Value::List(*other), 0, &mut { MOST_COMPARED })
    }
}

impl PartialEq for Class<'_> {
    fn eq(&self, other: &Self) -> bool {
        Value::Class(*self).equals(Value::Class(*other), 0, &mut { MOST_COMPARED })
    }
}

impl fmt::Debug for List<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut list = f.debug_list();
        for item in self.iter() {
            match item {
                Value::List(_) => list.entry(&format_args!("List(..)")),
                _ => list.entry(&item),
            };
        }
        list.finish()
    }
}

impl fmt::Debug for Class<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", self.name())?;
        f.debug_set().entries(self.members().map(|member| member.name())).finish()
    }
}

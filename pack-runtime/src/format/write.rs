//! Builds a payload that is read in place: a header, and then the arrays and texts that it points at.

use std::collections::HashMap;
use std::sync::Arc;

use zerocopy::{Immutable, IntoBytes, transmute};

use super::level::PropertyRecord;
use super::map::value_type;
use super::{Span, U64};

/// A payload so far. Its writer must keep it below the 4 GiB that spans can address.
#[derive(Debug)]
pub struct Parts {
    bytes: Vec<u8>,
    strings: HashMap<Box<str>, Span>,
}

/// A level's or a map's property, by name. Both parts are cheap to copy, as templates and classes do.
pub type Property = (Arc<str>, Value);

/// A property's value. Each `u8` is a [`value_type`].
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A number, a flag, a colour or a cell, as its bits.
    Plain(u8, u64),
    /// A string, a path or an id.
    Text(u8, Arc<str>),
    /// A map's name, and the id of one of its objects.
    RemoteRef(Arc<[String; 2]>),
    /// Items of this type, or of [any](value_type::ANY).
    List(u8, Arc<[Value]>),
    /// A class's name, and its members.
    Class(Arc<(String, Vec<Property>)>),
}

impl Parts {
    /// Leaves room for this header.
    pub fn after<Header>() -> Self {
        Self { bytes: vec![0; size_of::<Header>()], strings: HashMap::new() }
    }

    /// Adds an array.
    pub fn items<T: IntoBytes + Immutable>(&mut self, items: &[T]) -> Span {
        if items.is_empty() {
            return Span::default();
        }
        let offset = self.bytes.len() as u32;
        self.bytes.extend_from_slice(items.as_bytes());
        Span { offset: offset.into(), count: (items.len() as u32).into() }
    }

    /// Adds an array of what `add` makes of each of these.
    pub fn each<A, T: IntoBytes + Immutable>(
        &mut self,
        all: impl IntoIterator<Item = A>,
        mut add: impl FnMut(&mut Self, A) -> T,
    ) -> Span {
        let items: Vec<T> = all.into_iter().map(|item| add(self, item)).collect();
        self.items(&items)
    }

    /// Adds a text, unless it is there already.
    pub fn text(&mut self, text: &str) -> Span {
        if let Some(&span) = self.strings.get(text) {
            return span;
        }
        let span = self.items(text.as_bytes());
        self.strings.insert(text.into(), span);
        span
    }

    /// Adds an array of texts.
    pub fn texts(&mut self, texts: &[impl AsRef<str>]) -> Span {
        self.each(texts, |out, text| out.text(text.as_ref()))
    }

    /// Adds an array of [`PropertyRecord`]s.
    pub fn properties(&mut self, properties: &[Property]) -> Span {
        self.each(properties, |out, (name, value)| PropertyRecord {
            name: out.text(name),
            ..out.value(value)
        })
    }

    fn value(&mut self, value: &Value) -> PropertyRecord {
        let (value_type, bits): (u8, U64) = match value {
            Value::Plain(value_type, bits) => (*value_type, (*bits).into()),
            Value::Text(value_type, text) => (*value_type, transmute!(self.text(text))),
            Value::RemoteRef(pair) => (value_type::REMOTE_REF, transmute!(self.texts(&**pair))),
            Value::List(value_type::ANY, items) => {
                (value_type::ANY, transmute!(self.each(&**items, Self::value)))
            }
            Value::List(item_type, items) => {
                (*item_type, transmute!(self.each(&**items, |out, it| out.value(it).value)))
            }
            Value::Class(class) => {
                let pair = [self.text(&class.0), self.properties(&class.1)];
                (value_type::CLASS, transmute!(self.items(&pair)))
            }
        };
        PropertyRecord {
            name: Span::default(),
            value: bits,
            value_type,
            is_list: matches!(value, Value::List(..)).into(),
        }
    }

    /// All that has been added, in which the spans given so far hold.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The payload.
    pub fn finish<Header: IntoBytes + Immutable>(mut self, header: &Header) -> Vec<u8> {
        self.bytes[..size_of::<Header>()].copy_from_slice(header.as_bytes());
        self.bytes.shrink_to_fit();
        self.bytes
    }
}

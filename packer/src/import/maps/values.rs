//! Properties' records. A value is one that has no name yet.

use std::collections::HashMap;

use pack_runtime::format::Span;
use pack_runtime::format::level::PropertyRecord;
use pack_runtime::format::map::{MAX_VALUE_DEPTH, value_type};
use zerocopy::transmute;

use super::draft::Draft;
use super::node::{Node, Result};

pub type Value = PropertyRecord;

pub fn plain(value_type: u8, bits: u64) -> Value {
    Value { value_type, value: bits.into(), ..Value::default() }
}

pub fn null() -> Value {
    plain(value_type::NULL, 0)
}

pub fn integer(number: i64) -> Value {
    plain(value_type::INTEGER, number.cast_unsigned())
}

pub fn double(number: f64) -> Value {
    plain(value_type::DOUBLE, number.to_bits())
}

pub fn flag(is_on: bool) -> Value {
    plain(value_type::BOOL, is_on.into())
}

pub fn color(value_type: u8, rgba: [u8; 4]) -> Value {
    plain(value_type, u32::from_le_bytes(rgba).into())
}

pub fn check_depth(depth: usize, at: &Node) -> Result<()> {
    if depth > MAX_VALUE_DEPTH {
        return Err(at.error(
            format!("properties are nested deeper than the limit of {MAX_VALUE_DEPTH}"),
            "flatten them",
        ));
    }
    Ok(())
}

/// One of each name, in the place of the first and with the value of the last.
pub fn merged(properties: impl IntoIterator<Item = PropertyRecord>) -> Vec<PropertyRecord> {
    let (mut all, mut places) = (Vec::new(), HashMap::new());
    for property in properties {
        match *places.entry(property.name.offset).or_insert(all.len()) {
            new if new == all.len() => all.push(property),
            old => all[old] = property,
        }
    }
    all
}

fn pointing(value_type: u8, span: Span) -> Value {
    Value { value_type, value: transmute!(span), ..Value::default() }
}

impl Draft {
    pub fn named(&mut self, name: &str, value: Value) -> PropertyRecord {
        PropertyRecord { name: self.text(name), ..value }
    }

    /// A string, a file or a reference.
    pub fn text_value(&mut self, value_type: u8, text: &str) -> Value {
        pointing(value_type, self.text(text))
    }

    pub fn remote_ref(&mut self, map: &str, id: &str) -> Value {
        let pair = [self.text(map), self.text(id)];
        pointing(value_type::REMOTE_REF, self.items(&pair))
    }

    pub fn list(&mut self, items: &[Value]) -> Value {
        Value { is_list: 1, ..pointing(value_type::ANY, self.items(items)) }
    }

    pub fn class(&mut self, name: &str, members: &[PropertyRecord]) -> Value {
        let pair = [self.text(name), self.items(members)];
        pointing(value_type::CLASS, self.items(&pair))
    }
}

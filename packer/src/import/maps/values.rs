//! Properties' values.

use std::collections::HashMap;
use std::sync::Arc;

use pack_runtime::format::map::{MAX_VALUE_DEPTH, value_type};
pub use pack_runtime::format::write::{Property, Value};

use super::node::{Node, Result};

pub const NULL: Value = Value::Plain(value_type::NULL, 0);

pub fn integer(number: i64) -> Value {
    Value::Plain(value_type::INTEGER, number.cast_unsigned())
}

pub fn double(number: f64) -> Value {
    Value::Plain(value_type::DOUBLE, number.to_bits())
}

pub fn flag(is_on: bool) -> Value {
    Value::Plain(value_type::BOOL, is_on.into())
}

pub fn color(value_type: u8, rgba: [u8; 4]) -> Value {
    Value::Plain(value_type, u32::from_le_bytes(rgba).into())
}

pub fn string(text: &str) -> Value {
    Value::Text(value_type::STRING, text.into())
}

pub fn file(path: &str) -> Value {
    Value::Text(value_type::FILE, crate::source::names::composed(path).into())
}

pub fn list(items: Vec<Value>) -> Value {
    Value::List(value_type::ANY, items.into())
}

pub fn class(name: &str, members: Vec<Property>) -> Value {
    Value::Class(Arc::new((name.to_owned(), members)))
}

/// It and all that it holds.
pub fn count(value: &Value) -> usize {
    1 + match value {
        Value::List(_, items) => items.iter().map(count).sum(),
        Value::Class(class) => class.1.iter().map(|(_, member)| count(member)).sum(),
        _ => 0,
    }
}

/// About how many bytes a property takes in a pack.
pub fn size(name: &str, value: &Value) -> usize {
    let held = match value {
        Value::List(_, items) => items.iter().map(|item| size("", item)).sum(),
        Value::Class(class) => class.1.iter().map(|(name, member)| size(name, member)).sum(),
        Value::Text(_, text) => text.len(),
        _ => 0,
    };
    size_of::<pack_runtime::format::level::PropertyRecord>() + name.len() + held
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
pub fn merged(properties: impl IntoIterator<Item = Property>) -> Vec<Property> {
    let (mut all, mut places) = (Vec::new(), HashMap::new());
    for property in properties {
        match *places.entry(Arc::clone(&property.0)).or_insert(all.len()) {
            new if new == all.len() => all.push(property),
            old => all[old] = property,
        }
    }
    all
}

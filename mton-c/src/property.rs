//! The properties of levels, maps and their parts.

use pack_runtime::{Property, Value};

use crate::boundary::*;
use crate::reference::{Part, mton_ref, not_a, part};

/// Which of a property's fields hold its value. The others are zero.
#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub enum mton_property_type {
    /// Not set, or of a type that came after this library.
    MTON_PROPERTY_NULL,
    /// `integer`, 0 or 1.
    MTON_PROPERTY_BOOL,
    /// `integer`, and `number`.
    MTON_PROPERTY_SIGNED,
    /// `integer`, cast to uint64_t, and `number`.
    MTON_PROPERTY_UNSIGNED,
    /// `number`.
    MTON_PROPERTY_NUMBER,
    /// `text`.
    MTON_PROPERTY_STRING,
    /// `text`, a path for mton_asset_relative().
    MTON_PROPERTY_FILE,
    /// `text`, the id of an entity or an object, and `map` if that is another.
    MTON_PROPERTY_REFERENCE,
    /// `color`.
    MTON_PROPERTY_COLOR,
    /// `cell`.
    MTON_PROPERTY_CELL,
    /// mton_properties() of `ref` gives the items, which have no names.
    MTON_PROPERTY_LIST,
    /// `text` is the class, and the members are the properties of `ref`.
    MTON_PROPERTY_CLASS,
}

#[repr(C)]
pub struct mton_property {
    r#ref: mton_ref,
    name: mton_str,
    text: mton_str,
    map: mton_str,
    integer: i64,
    number: f64,
    r#type: mton_property_type,
    cell: [i32; 2],
    color: [u8; 4],
}

impl mton_property {
    fn new(name: Option<&str>, value: Value<'_>) -> Self {
        use mton_property_type::*;
        let blank = |r#type| Self {
            r#ref: Part::Value(value).into(),
            name: name.into(),
            text: None.into(),
            map: None.into(),
            integer: 0,
            number: 0.0,
            r#type,
            cell: [0; 2],
            color: [0; 4],
        };
        let text = |r#type, text: &str| Self { text: text.into(), ..blank(r#type) };
        match value {
            Value::Bool(it) => Self { integer: it.into(), ..blank(MTON_PROPERTY_BOOL) },
            Value::Signed(it) => Self { integer: it, number: it as f64, ..blank(MTON_PROPERTY_SIGNED) },
            Value::Unsigned(it) => {
                Self { integer: it.cast_signed(), number: it as f64, ..blank(MTON_PROPERTY_UNSIGNED) }
            }
            Value::Float(it) => Self { number: it.into(), ..blank(MTON_PROPERTY_NUMBER) },
            Value::Double(number) => Self { number, ..blank(MTON_PROPERTY_NUMBER) },
            Value::String(it) => text(MTON_PROPERTY_STRING, it),
            Value::File(it) => text(MTON_PROPERTY_FILE, it),
            Value::Ref(id) => text(MTON_PROPERTY_REFERENCE, id),
            Value::RemoteRef { map, id } => Self { map: map.into(), ..text(MTON_PROPERTY_REFERENCE, id) },
            Value::Color(color) => Self { color, ..blank(MTON_PROPERTY_COLOR) },
            Value::Cell(cell) => Self { cell, ..blank(MTON_PROPERTY_CELL) },
            Value::List(_) => blank(MTON_PROPERTY_LIST),
            Value::Class(class) => text(MTON_PROPERTY_CLASS, class.name()),
            _ => blank(MTON_PROPERTY_NULL),
        }
    }
}

impl From<Property<'_>> for mton_property {
    fn from(property: Property<'_>) -> Self {
        Self::new(Some(property.name()), property.value())
    }
}

fn with_properties<'a>(
    owner: Part<'a>,
    action: impl FnOnce(&mut dyn Iterator<Item = Property<'a>>) -> Result,
) -> Result {
    match owner {
        Part::Level(it) => action(&mut it.properties()),
        Part::Entity(it) => action(&mut it.properties()),
        Part::Map(it) => action(&mut it.properties()),
        Part::Layer(it) => action(&mut it.properties()),
        Part::Group(it) => action(&mut it.properties()),
        Part::Object(it) => action(&mut it.properties()),
        Part::Tileset(it) => action(&mut it.properties()),
        Part::Tile(it) => action(&mut it.properties()),
        Part::Value(Value::Class(it)) => action(&mut it.members()),
        _ => Err(not_a("Level, Entity, Map, Layer, Group, Object, Tileset, Tile, or a class property")),
    }
}

/// One property of a level, entity, map, layer, group, object, tileset, tile or class. MTON_NOT_FOUND if it has none.
#[unsafe(no_mangle)]
pub extern "C" fn mton_property_get(
    owner: Option<&mton_ref>,
    name: Text,
    out: Out<mton_property>,
    size: usize,
) -> mton_status {
    guard(|| {
        let name = name.get("name")?;
        with_properties(part(owner)?, |mut all| {
            match Iterator::find(&mut all, |property| property.name() == name) {
                Some(property) => out.put(size, property.into()),
                None => Err(Failure::not_found(format_args!(
                    "there is no property {name:?}; `packer cat` shows them"
                ))),
            }
        })
    })
}

/// All the properties of one of those, or the items of a list.
#[unsafe(no_mangle)]
pub extern "C" fn mton_properties(
    owner: Option<&mton_ref>,
    items: Out<mton_property>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| match part(owner)? {
        Part::Value(Value::List(list)) => {
            items.fill(item_size, capacity, count, list.iter().map(|item| mton_property::new(None, item)))
        }
        owner => with_properties(owner, |all| items.fill(item_size, capacity, count, all.map(Into::into))),
    })
}

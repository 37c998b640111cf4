//! An owned level to a pack's payload.

use std::collections::HashMap;

use levels_text::{Entity, Level, Property, Value};
use pack_runtime::format::U64;
use pack_runtime::format::level::{
    EntityRecord, HAS_PAR, LevelHeader, Point, PropertyRecord, Span, TYPE_NAMES,
};
use zerocopy::{Immutable, IntoBytes};

/// The parsers' limits keep a payload far below the 4 GiB that its spans can address.
pub fn encode(level: &Level) -> Vec<u8> {
    let mut out = Payload { bytes: vec![0; size_of::<LevelHeader>()], strings: HashMap::new() };
    let entities: Vec<_> = level.entities.iter().map(|entity| out.entity(entity)).collect();
    let rope = |cells: &Vec<levels_text::Cell>| {
        cells.iter().map(|cell| Point { x: cell.x.into(), y: cell.y.into() }).collect::<Vec<_>>()
    };
    let ropes: Vec<_> = level.ropes.iter().map(|cells| out.items(&rope(cells))).collect();
    let header = LevelHeader {
        gameplay_hash: level.gameplay_hash().into(),
        width: level.grid.width().into(),
        height: level.grid.height().into(),
        flags: level.par.map_or(0, |_| HAS_PAR).into(),
        par: level.par.unwrap_or(0).into(),
        header_size: (size_of::<LevelHeader>() as u32).into(),
        id: out.text(&level.id),
        title: out.text(&level.title),
        author: out.text(level.author.as_deref().unwrap_or_default()),
        rules: out.text(level.rules.name()),
        solution: out.text(level.solution.as_deref().unwrap_or_default()),
        former_ids: out.texts(&level.former_ids),
        tile_names: out.texts(level.grid.names()),
        tiles: out.items(level.grid.codes()),
        entities: out.items(&entities),
        ropes: out.items(&ropes),
    };
    out.bytes[..size_of::<LevelHeader>()].copy_from_slice(header.as_bytes());
    out.bytes.shrink_to_fit();
    out.bytes
}

struct Payload<'a> {
    bytes: Vec<u8>,
    strings: HashMap<&'a str, Span>,
}

impl<'a> Payload<'a> {
    fn items<T: IntoBytes + Immutable>(&mut self, items: &[T]) -> Span {
        if items.is_empty() {
            return Span::default();
        }
        let offset = self.bytes.len() as u32;
        self.bytes.extend_from_slice(items.as_bytes());
        Span { offset: offset.into(), count: (items.len() as u32).into() }
    }

    fn text(&mut self, text: &'a str) -> Span {
        if let Some(&span) = self.strings.get(text) {
            return span;
        }
        let span = self.items(text.as_bytes());
        self.strings.insert(text, span);
        span
    }

    fn texts(&mut self, texts: &'a [String]) -> Span {
        let spans: Vec<Span> = texts.iter().map(|text| self.text(text)).collect();
        self.items(&spans)
    }

    fn entity(&mut self, entity: &'a Entity) -> EntityRecord {
        let properties: Vec<_> = entity.properties.iter().map(|property| self.property(property)).collect();
        EntityRecord {
            uid: entity.uid().into(),
            x: entity.cell.x.into(),
            y: entity.cell.y.into(),
            kind: self.text(&entity.kind),
            id: self.text(entity.id.as_deref().unwrap_or_default()),
            properties: self.items(&properties),
        }
    }

    fn property(&mut self, property: &'a Property) -> PropertyRecord {
        let value_type = TYPE_NAMES.iter().position(|name| *name == property.field_type.scalar.name());
        PropertyRecord {
            name: self.text(&property.name),
            value: self.value(&property.value),
            value_type: value_type.map_or(u8::MAX, |position| position as u8),
            is_list: property.field_type.is_list.into(),
        }
    }

    fn value(&mut self, value: &'a Value) -> U64 {
        match value {
            Value::Bool(value) => u64::from(*value).into(),
            Value::Integer(value) => (*value as u64).into(),
            Value::Float(value) => u64::from(value.to_bits()).into(),
            Value::Text(text) => zerocopy::transmute!(self.text(text)),
            list => {
                let items: Vec<U64> = list.items().iter().map(|item| self.value(item)).collect();
                zerocopy::transmute!(self.items(&items))
            }
        }
    }
}

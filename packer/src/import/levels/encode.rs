//! An owned level to a pack's payload.

use levels_text::{Collection, Dialect, Entity, Layer, Level, ParsedLevel, Property, Value};
use pack_runtime::format::U64;
use pack_runtime::format::level::{
    EntityRecord, HAS_PAR, LayerRecord, LevelExtras, LevelHeader, Point, PropertyRecord, TYPE_NAMES,
};
use zerocopy::IntoBytes;

use crate::import::note::{FieldValue, Note};
use crate::import::parts::Parts;

pub fn note(ParsedLevel { level, legend, .. }: &ParsedLevel, dialect: &Dialect) -> Option<Note> {
    let values =
        level.entities.iter().zip(level.uids()).flat_map(|(Entity { kind, properties, .. }, uid)| {
            properties.iter().map(move |property| {
                let (is_prose, is_default) = dialect.is_prose_and_default(kind, property);
                FieldValue {
                    kind,
                    name: &property.name,
                    uid,
                    digest: property.digest(),
                    is_prose,
                    is_default,
                }
            })
        });
    let note = Note::new(values, |is_kept| level.gameplay_hash_of(is_kept));
    let note = note.or_else(|| (!legend.is_empty()).then(|| Note::plain(level.gameplay_hash())))?;
    Some(Note { legend: legend.clone(), ..note })
}

pub fn encode(level: &Level) -> Vec<u8> {
    // A level that needs no extras keeps the bytes that it always had, so that no patch carries it.
    let has_extras =
        !level.properties.is_empty() || !level.layers.is_empty() || level.collection != Collection::default();
    let header_size = size_of::<LevelHeader>() + if has_extras { size_of::<LevelExtras>() } else { 0 };
    let mut out = Parts::after_bytes(header_size);
    let entities = level.entities.iter().zip(level.uids());
    let entities: Vec<_> = entities.map(|(entity, uid)| encode_entity(&mut out, entity, uid)).collect();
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
        header_size: (header_size as u32).into(),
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
    let extras = encode_extras(&mut out, level);
    out.finish(&[header.as_bytes(), extras.as_bytes()].concat()[..header_size])
}

fn encode_extras<'a>(out: &mut Parts<'a>, level: &'a Level) -> LevelExtras {
    let properties: Vec<_> = level.properties.iter().map(|property| encode_property(out, property)).collect();
    let layer = |Layer { name, grid, .. }: &'a Layer| LayerRecord {
        name: out.text(name),
        tile_names: out.texts(grid.names()),
        tiles: out.items(grid.codes()),
    };
    let layers: Vec<_> = level.layers.iter().map(layer).collect();
    LevelExtras {
        properties: out.items(&properties),
        layers: out.items(&layers),
        collection: out.text(level.collection.name.as_deref().unwrap_or_default()),
        credit: out.text(level.collection.credit.as_deref().unwrap_or_default()),
    }
}

fn encode_entity<'a>(out: &mut Parts<'a>, entity: &'a Entity, uid: u64) -> EntityRecord {
    let properties: Vec<_> =
        entity.properties.iter().map(|property| encode_property(out, property)).collect();
    EntityRecord {
        uid: uid.into(),
        x: entity.cell.x.into(),
        y: entity.cell.y.into(),
        kind: out.text(&entity.kind),
        id: out.text(entity.id.as_deref().unwrap_or_default()),
        properties: out.items(&properties),
    }
}

fn encode_property<'a>(out: &mut Parts<'a>, property: &'a Property) -> PropertyRecord {
    let value_type = TYPE_NAMES.iter().position(|name| *name == property.field_type.scalar.name());
    PropertyRecord {
        name: out.text(&property.name),
        value: encode_value(out, &property.value),
        value_type: value_type.map_or(u8::MAX, |position| position as u8),
        is_list: property.field_type.is_list.into(),
    }
}

fn encode_value<'a>(out: &mut Parts<'a>, value: &'a Value) -> U64 {
    match value {
        Value::Bool(value) => u64::from(*value).into(),
        Value::Integer(value) => (*value as u64).into(),
        Value::Float(value) => u64::from(value.to_bits()).into(),
        Value::Text(text) => zerocopy::transmute!(out.text(text)),
        list => {
            let items: Vec<U64> = list.items().iter().map(|item| encode_value(out, item)).collect();
            zerocopy::transmute!(out.items(&items))
        }
    }
}

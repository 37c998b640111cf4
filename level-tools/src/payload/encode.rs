use levels_text::{Cell, Entity, Layer, Level, Property, Value};
use pack_runtime::format::level::{
    EntityRecord, HAS_PAR, LayerRecord, LevelExtras, LevelHeader, Point, TYPE_NAMES,
};
use pack_runtime::format::write::{self, Parts};
use pack_runtime::format::{Span, level::WholeHeader};

/// The bytes that [`pack_runtime::Level::from_payload`] reads.
pub fn encode(level: &Level) -> Vec<u8> {
    let mut out = Parts::after::<WholeHeader>();
    let point = |cell: &Cell| Point { x: cell.x.into(), y: cell.y.into() };
    let header = LevelHeader {
        gameplay_hash: level.gameplay_hash().into(),
        width: level.grid.width().into(),
        height: level.grid.height().into(),
        flags: level.par.map_or(0, |_| HAS_PAR).into(),
        par: level.par.unwrap_or(0).into(),
        header_size: (size_of::<WholeHeader>() as u32).into(),
        id: out.text(&level.id),
        title: out.text(&level.title),
        author: out.text(level.author.as_deref().unwrap_or_default()),
        rules: out.text(&level.rules),
        solution: out.text(level.solution.as_deref().unwrap_or_default()),
        former_ids: out.texts(&level.former_ids),
        tile_names: out.texts(level.grid.names()),
        tiles: out.items(level.grid.codes()),
        entities: out.each(level.entities.iter().zip(level.uids()), entity),
        ropes: out.each(&level.ropes, |out, cells| out.each(cells, |_, cell| point(cell))),
    };
    let extras = LevelExtras {
        properties: properties(&mut out, &level.properties),
        layers: out.each(&level.layers, |out, Layer { name, grid, .. }| LayerRecord {
            name: out.text(name),
            tile_names: out.texts(grid.names()),
            tiles: out.items(grid.codes()),
        }),
        collection: out.text(level.collection.name.as_deref().unwrap_or_default()),
        credit: out.text(level.collection.credit.as_deref().unwrap_or_default()),
    };
    out.finish(&WholeHeader { header, extras })
}

fn entity(out: &mut Parts, (entity, uid): (&Entity, u64)) -> EntityRecord {
    EntityRecord {
        uid: uid.into(),
        x: entity.cell.x.into(),
        y: entity.cell.y.into(),
        kind: out.text(&entity.kind),
        id: out.text(entity.id.as_deref().unwrap_or_default()),
        properties: properties(out, &entity.properties),
    }
}

fn properties(out: &mut Parts, all: &[Property]) -> Span {
    let stored = |property: &Property| {
        let value_type = TYPE_NAMES.iter().position(|name| *name == property.field_type.scalar.name());
        (property.name.as_str().into(), value(value_type.map_or(u8::MAX, |at| at as u8), &property.value))
    };
    out.properties(&Vec::from_iter(all.iter().map(stored)))
}

fn value(value_type: u8, given: &Value) -> write::Value {
    match given {
        Value::Bool(flag) => write::Value::Plain(value_type, (*flag).into()),
        Value::Integer(number) => write::Value::Plain(value_type, *number as u64),
        Value::Float(number) => write::Value::Plain(value_type, number.to_bits().into()),
        Value::Text(text) => write::Value::Text(value_type, text.as_str().into()),
        list => {
            write::Value::List(value_type, list.items().iter().map(|item| value(value_type, item)).collect())
        }
    }
}

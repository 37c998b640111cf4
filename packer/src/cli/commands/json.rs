//! Parsed assets as JSON.

use pack_runtime::{
    Animation, AnimationDirection, Area, Entity, Level, LevelLayer, Property, Sheet, Slice, SliceKey,
};
use serde_json::{Map, Value, json};

pub fn level_json(level: Level) -> Value {
    let row = |y| (0..level.width()).map(|x| level.tile(x, y)).collect::<Vec<_>>();
    let layer = |layer: LevelLayer| {
        let row = |y| (0..level.width()).map(|x| layer.tile(x, y)).collect::<Value>();
        json!({"name": layer.name(), "tiles": (0..level.height()).map(row).collect::<Value>()})
    };
    json!({
        "id": level.id(), "title": level.title(), "rules": level.rules(),
        "width": level.width(), "height": level.height(), "par": level.par(), "solution": level.solution(),
        "author": level.author(), "was": level.former_ids().collect::<Vec<_>>(),
        "gameplay_hash": format!("{:016x}", level.gameplay_hash()),
        "tiles": (0..level.height()).map(row).collect::<Vec<_>>(),
        "entities": level.entities().map(entity_json).collect::<Vec<_>>(),
        "ropes": level.ropes().map(|rope| rope.points().collect::<Vec<_>>()).collect::<Vec<_>>(),
        "properties": properties_json(level.properties()), "layers": level.layers().map(layer).collect::<Value>(),
        "collection": level.collection(), "credit": level.credit(),
    })
}

fn properties_json<'a>(properties: impl Iterator<Item = Property<'a>>) -> Map<String, Value> {
    properties.map(|it| (it.name().to_owned(), value_json(it.value()))).collect()
}

fn entity_json(entity: Entity) -> Value {
    json!({
        "uid": format!("{:016x}", entity.uid()), "id": entity.id(), "kind": entity.kind(),
        "x": entity.x(), "y": entity.y(), "properties": properties_json(entity.properties()),
    })
}

fn value_json(value: pack_runtime::Value) -> Value {
    use pack_runtime::Value as Field;
    match value {
        Field::Bool(value) => value.into(),
        Field::Unsigned(value) => value.into(),
        Field::Signed(value) => value.into(),
        Field::Float(value) => float_json(value),
        Field::List(list) => list.iter().map(value_json).collect(),
        other => other.as_str().into(),
    }
}

/// By way of text, so that 0.1 is not widened to 0.10000000149.
pub fn float_json(value: f32) -> Value {
    value.to_string().parse::<f64>().ok().into()
}

pub fn sheet_json(sheet: Sheet) -> Value {
    let frames = sheet
        .frames()
        .map(|frame| json!({"texture": frame.texture_name(), "ms": frame.duration().as_millis() as u64}));
    json!({
        "width": sheet.width(), "height": sheet.height(), "frames": frames.collect::<Value>(),
        "animations": sheet.animations().map(animation_json).collect::<Value>(),
        "slices": sheet.slices().map(slice_json).collect::<Value>(),
    })
}

fn animation_json(animation: Animation) -> Value {
    let direction = match animation.direction() {
        AnimationDirection::Reverse => "reverse",
        AnimationDirection::PingPong => "ping_pong",
        AnimationDirection::PingPongReverse => "ping_pong_reverse",
        _ => "forward",
    };
    let frames: Value = animation.frames().map(|frame| frame.number()).collect();
    json!({"name": animation.name(), "frames": frames, "direction": direction, "repeat": animation.repeat()})
}

fn slice_json(slice: Slice) -> Value {
    let key = |SliceKey { frame, bounds: Area { x, y, width, height }, center, pivot, .. }| {
        let center = center.map(|it| json!([it.x, it.y, it.width, it.height]));
        json!({"frame": frame, "x": x, "y": y, "width": width, "height": height, "center": center, "pivot": pivot})
    };
    json!({"name": slice.name(), "keys": slice.keys().map(key).collect::<Value>()})
}

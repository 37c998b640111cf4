use std::io::Write;

use pack_runtime::{Entity, Level, LevelLayer, Pack};
use serde_json::{Value, json};

use crate::diagnostic::{Failure, Result};
use crate::inspect::drawing::{self, Drawing};
use crate::inspect::json::properties_json;
use crate::inspect::subject::Inspect;

impl Inspect for Level<'_> {
    fn summary(&self, _: &Pack) -> String {
        format!("{}×{}, {}", self.width(), self.height(), self.title())
    }

    fn listing(&self, _: &Pack) -> Value {
        json!({"id": self.id(), "title": self.title(), "width": self.width(), "height": self.height()})
    }

    fn write(&self, out: &mut dyn Write) -> Result<(), Failure> {
        Ok(writeln!(out, "{}", level_json(*self))?)
    }

    fn draw(&self, _: &Pack, scale: f32) -> Option<Result<Drawing>> {
        Some(drawing::level::draw(*self, scale))
    }
}

fn level_json(level: Level) -> Value {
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

fn entity_json(entity: Entity) -> Value {
    json!({
        "uid": format!("{:016x}", entity.uid()), "id": entity.id(), "kind": entity.kind(),
        "x": entity.x(), "y": entity.y(), "properties": properties_json(entity.properties()),
    })
}

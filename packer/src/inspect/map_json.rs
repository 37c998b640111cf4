//! A map as JSON. Tiles are written as they are met, since a map may have millions.

use std::io::{self, Write};

use pack_runtime::format::map::{BLENDS, CONTENTS, ORIENTATIONS, SHAPES, SIDES, map_flag};
use pack_runtime::map::{Layer, Object, Tile, Tileset};
use pack_runtime::{Map, Rect};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::json::{argb, float_json, properties_json};

#[derive(Serialize)]
struct Whole<Layers> {
    #[serde(flatten)]
    rest: Value,
    layers: Layers,
}

#[derive(Serialize)]
struct LayerJson<Tiles, Values, Objects> {
    #[serde(flatten)]
    rest: Value,
    tiles: Tiles,
    values: Values,
    objects: Objects,
}

#[derive(Serialize)]
struct TileJson {
    x: i32,
    y: i32,
    dx: u32,
    dy: u32,
    tileset: usize,
    tile: u32,
    flips: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    opacity: Option<f32>,
}

/// A list whose items are made only while it is written.
struct Lazy<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0())
    }
}

pub fn write_map(map: Map, out: &mut dyn Write) -> io::Result<()> {
    let (grid, cells) = (map.grid(), map.cells());
    let is_staggered = matches!(ORIENTATIONS[grid.orientation() as usize], "staggered" | "hexagonal");
    let world =
        map.world_place().map(|it| json!({"name": it.world, "x": it.x, "y": it.y, "depth": it.depth}));
    let neighbours = map.neighbours().map(|it| json!({"map": it.name(), "side": SIDES[it.side() as usize]}));
    let groups = map.groups().map(
        |it| json!({"name": it.name(), "kind": it.kind(), "properties": properties_json(it.properties())}),
    );
    let rest = json!({
        "id": map.id(), "was": map.former_ids().collect::<Value>(), "kind": map.kind(),
        "gameplay_hash": format!("{:016x}", map.gameplay_hash()),
        "orientation": ORIENTATIONS[grid.orientation() as usize], "render_order": render_order(map), "infinite": map.is_infinite(),
        "x": cells.x, "y": cells.y, "width": cells.width, "height": cells.height,
        "cell_width": grid.cell_size()[0], "cell_height": grid.cell_size()[1], "bounds": rect(map.bounds()),
        "stagger_axis": is_staggered.then_some(if grid.staggers_columns() { "x" } else { "y" }),
        "stagger_index": is_staggered.then_some(if grid.staggers_even() { "even" } else { "odd" }),
        "hex_side": grid.hex_side(), "skew": grid.skew(), "background": argb(map.background()), "parallax_origin": map.parallax_origin().map(float_json),
        "world": world, "neighbours": neighbours.collect::<Value>(), "properties": properties_json(map.properties()),
        "tilesets": map.tilesets().map(tileset).collect::<Value>(), "groups": groups.collect::<Value>(),
    });
    serde_json::to_writer(&mut *out, &Whole { rest, layers: Lazy(|| map.layers().map(layer)) })?;
    writeln!(out)
}

pub fn render_order(map: Map) -> String {
    let has = |flag| map.header().flags & flag != 0;
    format!(
        "{}-{}",
        if has(map_flag::LEFTWARD) { "left" } else { "right" },
        if has(map_flag::UPWARD) { "up" } else { "down" }
    )
}

fn tileset(set: Tileset) -> Value {
    let tile = |tile: Tile| {
        let frames = tile
            .animation()
            .map(|(frame, time)| json!({"tile": frame.number(), "ms": time.as_millis() as u64}));
        json!({
            "tile": tile.number(), "kind": tile.kind(), "texture": tile.texture_name().filter(|_| set.texture_name().is_none()),
            "source": rect(tile.source()), "animation": frames.collect::<Value>(),
            "shapes": tile.shapes().map(object).collect::<Value>(), "properties": properties_json(tile.properties()),
        })
    };
    json!({
        "name": set.name(), "kind": set.kind(), "texture": set.texture_name(),
        "tile_width": set.tile_size()[0], "tile_height": set.tile_size()[1],
        "columns": set.columns(), "margin": set.margin(), "spacing": set.spacing(), "offset": set.offset().map(float_json),
        "color_key": set.color_key().map(|[red, green, blue]| argb([red, green, blue, 255])),
        "properties": properties_json(set.properties()), "tiles": set.described_tiles().map(tile).collect::<Value>(),
    })
}

fn layer(layer: Layer) -> impl Serialize {
    let kinds =
        layer.value_kinds().map(|it| json!({"value": it.value, "name": it.name, "color": argb(it.color)}));
    let rest = json!({
        "name": layer.name(), "kind": layer.kind(), "contents": CONTENTS[layer.contents() as usize],
        "visible": layer.is_visible(), "opacity": float_json(layer.opacity()), "tint": argb(layer.tint()),
        "offset": layer.offset().map(float_json), "parallax": layer.parallax().map(float_json),
        "scale": float_json(layer.scale()), "blend": BLENDS[layer.blend() as usize],
        "cell_width": layer.grid().cell_size()[0], "cell_height": layer.grid().cell_size()[1],
        "texture": layer.texture_name(), "repeats": layer.repeats(), "sorts_objects": layer.sorts_objects(),
        "value_kinds": kinds.collect::<Value>(), "properties": properties_json(layer.properties()),
    });
    let tiles = move || {
        layer.tiles().map(|placed| {
            let (tile, [dx, dy], opacity) =
                (placed.tile(), placed.offset(), Some(placed.opacity()).filter(|&it| it != 1.0));
            let (tileset, flips) = (tile.tileset().index(), placed.flips().bits());
            TileJson { x: placed.x(), y: placed.y(), dx, dy, tileset, tile: tile.number(), flips, opacity }
        })
    };
    let (values, objects) =
        (move || layer.value_rows().map(Vec::from_iter), move || layer.objects().map(object));
    LayerJson { rest, tiles: Lazy(tiles), values: Lazy(values), objects: Lazy(objects) }
}

fn object(object: Object) -> Value {
    let ([x, y], [width, height]) = (object.position().map(float_json), object.size().map(float_json));
    let tile = object.tile().map(
        |(it, flips)| json!({"tileset": it.tileset().index(), "tile": it.number(), "flips": flips.bits()}),
    );
    json!({
        "uid": object.layer().map(|_| format!("{:016x}", object.uid())), "id": object.id(), "name": object.name(), "kind": object.kind(),
        "shape": SHAPES[object.shape() as usize], "x": x, "y": y, "width": width, "height": height,
        "pivot": object.pivot().map(float_json), "rotation": float_json(object.rotation()),
        "visible": object.is_visible(), "opacity": float_json(object.opacity()),
        "points": object.points().map(|point| json!(point.map(float_json))).collect::<Value>(),
        "tile": tile, "texture": object.picture_name(), "text": object.text(), "text_style": properties_json(object.text_style()),
        "tags": object.tags().collect::<Value>(), "properties": properties_json(object.properties()),
    })
}

fn rect(Rect { x, y, width, height }: Rect) -> [Value; 4] {
    [x, y, width, height].map(float_json)
}

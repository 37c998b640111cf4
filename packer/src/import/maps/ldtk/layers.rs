//! One layer of a level.

use pack_runtime::format::map::{CONTENTS, LayerRecord, LayerStyle, Look, ValueKindRecord, draw_flag};
use pack_runtime::format::{F32, Span, U32};
use serde::Deserialize;

use super::entities;
use super::tilesets::Reading;
use crate::import::maps::draft::{code, plain_layer};
use crate::import::maps::model::Tileset;
use crate::import::maps::node::{Node, Result, SAVE_AGAIN};
use crate::import::maps::planes::{self, Stamp};
use crate::limits::MAX_CELL_COORDINATE;

#[derive(Deserialize)]
struct Tile {
    px: [i32; 2],
    /// Its corner in the picture. That stays right when the picture is resized, and `t` may not.
    src: Option<[u32; 2]>,
    t: u32,
    #[serde(default)]
    f: u8,
    a: Option<f32>,
}

pub fn read(level: &mut Reading, node: &Node) -> Result<()> {
    let name = node.need_text("__identifier")?;
    let (_, definition) =
        level.project.layers.named_by(node, "layerDefUid")?.ok_or_else(|| node.lacks("layerDefUid"))?;
    let mut layer = LayerRecord {
        name: level.draft.parts.text(&name),
        flags: if node.flag("visible")? == Some(false) { draw_flag::HIDDEN } else { 0 },
        cell: [node.side("__gridSize")?.into(); 2],
        opacity: node.number("__opacity")?.unwrap_or(1.0).into(),
        offset: node.pair(["__pxTotalOffsetX", "__pxTotalOffsetY"], [0.0; 2])?.map(F32::new),
        parallax: definition
            .pair(["parallaxFactorX", "parallaxFactorY"], [0.0; 2])?
            .map(|factor| F32::new(1.0 - factor)),
        anchor: definition.pair(["tilePivotX", "tilePivotY"], [0.0; 2])?.map(F32::new),
        ..plain_layer(&level.draft.header)
    };
    match &*node.need_text("__type")? {
        "Entities" => {
            let objects = node.list("entityInstances")?.map(|entity| entities::read(level, &entity?, &layer));
            let objects = objects.collect::<Result<Vec<_>>>()?;
            (layer.contents, layer.objects) = (code(&CONTENTS, "objects"), level.draft.parts.items(&objects));
            layer.flags |= draw_flag::BY_INDEX;
        }
        "IntGrid" => read_values(level, node, definition, &name, &mut layer)?,
        "Tiles" | "AutoLayer" => {}
        other => return Err(node.unsupported(&format!("a layer of the type `{other}`"))),
    }
    layer.planes = read_tiles(level, node, &name, &layer)?;
    let is_scaled = definition.flag("parallaxScaling")?.unwrap_or(true);
    let scale = if is_scaled { layer.parallax[0].get().max(0.01) } else { 1.0 };
    level.draft.add_layer(layer, LayerStyle { scale: scale.into(), ..LayerStyle::default() }, node)
}

fn read_values(
    level: &mut Reading,
    node: &Node,
    definition: &Node,
    name: &str,
    layer: &mut LayerRecord,
) -> Result<()> {
    let size: [u32; 2] = [node.need_whole("__cWid")?, node.need_whole("__cHei")?];
    let count = u64::from(size[0]) * u64::from(size[1]);
    level.draft.count_cells(count, name, node)?;
    let values: Vec<U32> = node.typed::<Vec<u32>>("intGridCsv")?.into_iter().map(U32::new).collect();
    if values.len() as u64 != count {
        let message = format!("the layer `{name}` has {} values, but its size gives {count}", values.len());
        return Err(node.error_at("intGridCsv", message, SAVE_AGAIN));
    }
    let mut kinds = Vec::new();
    for (number, kind) in (1..).zip(definition.list("intGridValues")?) {
        let kind = kind?;
        let (value, color) =
            (kind.whole::<u32>("value")?.unwrap_or(number).into(), kind.color("color")?.unwrap_or_default());
        kinds.push(ValueKindRecord {
            value,
            name: level.draft.parts.text(&kind.string("identifier")?),
            color,
        });
    }
    (layer.value_columns, layer.values, layer.value_kinds) =
        (size[0].into(), level.draft.parts.items(&values), level.draft.parts.items(&kinds));
    Ok(())
}

fn read_tiles(level: &mut Reading, node: &Node, name: &str, layer: &LayerRecord) -> Result<Span> {
    let mut tiles: Vec<Tile> = node.typed("autoLayerTiles")?;
    tiles.append(&mut node.typed("gridTiles")?);
    if tiles.is_empty() {
        return Ok(Span::default());
    }
    level.draft.count_cells(tiles.len() as u64, name, node)?;
    let index = level.tileset(node, "__tilesetDefUid")?;
    let (tileset, cell_side) = (level.draft.tilesets[index].clone(), i32::from(layer.cell[0].get()));
    if !tileset.picture.exists() {
        let message =
            format!("the layer `{name}` uses a tileset with no picture file, so its tiles can't be drawn");
        level.files.warn(|| node.error(message, "give it a tileset from a picture in the source folder"));
    }
    let tile_side = tileset.picture.source[2];
    let mut stamps = Vec::with_capacity(tiles.len());
    for Tile { px, src, t, f: flips, a: opacity } in tiles {
        let number = src.and_then(|corner| tile_at(&tileset, corner)).unwrap_or(t);
        let cell @ [x, y] = px.map(|at| at.div_euclid(cell_side));
        if !has_tile(&tileset, number) {
            let tileset = &tileset.name;
            let message = format!(
                "at {x},{y} the layer `{name}` has tile {number} of the tileset `{tileset}`, which has no such tile"
            );
            return Err(node
                .error(message, "the picture may have shrunk; restore it, or paint over that tile in LDtk"));
        }
        if flips > 3 || cell.iter().any(|at| at.unsigned_abs() > MAX_CELL_COORDINATE.unsigned_abs()) {
            return Err(node.error(
                format!("at {x},{y} the layer `{name}` has a tile that LDtk can't have put there"),
                SAVE_AGAIN,
            ));
        }
        let look = Look {
            tileset: (index as u32).into(),
            tile: number.into(),
            offset: px.map(|at| (at.rem_euclid(cell_side) as u16).into()),
            opacity: opacity.unwrap_or(1.0).into(),
            flips,
        };
        // A tile that is larger than its cell is mirrored about the cell.
        let corner = [0, 1].map(|axis| {
            let shift = (1.0 - 2.0 * layer.anchor[axis].get()) * (cell_side as f32 - tile_side);
            i64::from(px[axis]) + if flips >> axis & 1 == 1 { shift as i64 } else { 0 }
        });
        stamps.push(Stamp { cell, look: level.draft.look(look), corner });
    }
    Ok(planes::stacked(&mut level.draft, &stamps, tile_side as u16, cell_side as u16))
}

/// The tile whose corner this is.
fn tile_at(Tileset { record, picture, .. }: &Tileset, corner: [u32; 2]) -> Option<u32> {
    let step = picture.source[2] as u32 + u32::from(record.spacing.get());
    let count =
        |at: u32| at.checked_sub(record.margin.get().into()).filter(|at| at % step == 0).map(|at| at / step);
    let column = count(corner[0]).filter(|&column| column < record.columns.get())?;
    count(corner[1])?.checked_mul(record.columns.get())?.checked_add(column)
}

/// LDtk counts a tile that is only partly within the picture.
fn has_tile(Tileset { record, picture, .. }: &Tileset, number: u32) -> bool {
    let (columns, step) =
        (record.columns.get().max(1), picture.source[2] as u64 + u64::from(record.spacing.get()));
    let is_within = |axis: usize, count: u32| {
        u64::from(record.margin.get()) + u64::from(count) * step < picture.size[axis].into()
    };
    number < record.tile_count.get()
        && (!picture.exists() || is_within(0, number % columns) && is_within(1, number / columns))
}

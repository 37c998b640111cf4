//! Tiled's tilesets.

use pack_runtime::format::F32;
use pack_runtime::format::map::{TilesetRecord, tileset_flag};

use super::properties::Reader;
use super::templates::Templates;
use super::tiles;
use crate::diagnostic::Diagnostic;
use crate::import::maps::files::Files;
use crate::import::maps::model::{Picture, Tileset};
use crate::import::maps::node::{Node, Result};

/// Beyond one for each byte of the file.
const MOST_VALUES: usize = 4_000_000;
/// Finding each one's line takes a pass over the file.
const MOST_FAULTS: usize = 2000;

/// In reading order, from the top left.
pub const ALIGNMENTS: [&str; 10] = [
    "topleft",
    "top",
    "topright",
    "left",
    "center",
    "right",
    "bottomleft",
    "bottom",
    "bottomright",
    "unspecified",
];

pub fn read_file(root: &Node, reader: &mut Reader) -> Result<Tileset> {
    if !root.has("tilewidth") || root.has("orientation") {
        return Err(root.error("this is not a tileset", "choose a .tsx or .tsj file"));
    }
    read(root, reader)
}

pub fn read(node: &Node, reader: &mut Reader) -> Result<Tileset> {
    let name = node.string("name")?;
    let fills_cell = node.choice("tilerendersize", &["tile", "grid"])? == Some(1);
    let keeps_aspect = node.choice("fillmode", &["stretch", "preserve-aspect-fit"])? == Some(1);
    let mut record = TilesetRecord {
        columns: node.whole::<u32>("columns")?.unwrap_or(0).into(),
        margin: node.whole::<u16>("margin")?.unwrap_or(0).into(),
        spacing: node.whole::<u16>("spacing")?.unwrap_or(0).into(),
        flags: u8::from(fills_cell) * tileset_flag::FILLS_CELL
            + u8::from(keeps_aspect) * tileset_flag::KEEPS_ASPECT,
        ..TilesetRecord::default()
    };
    if let Some(offset) = node.child("tileoffset")? {
        record.offset = offset.pair(["x", "y"], [0.0; 2])?.map(F32::new);
    }
    let alignment = node.choice("objectalignment", &ALIGNMENTS)?.filter(|&at| at < 9);
    let mut tileset = Tileset {
        record,
        name: name.to_string(),
        kind: node.string("class")?.into(),
        properties: reader.completed(node, "tileset")?,
        pivot: alignment.map(|at| [(at % 3) as f32 / 2.0, (at / 3) as f32 / 2.0]),
        ..Tileset::default()
    };
    let (described, mut templates, mut size) = (tiles::described(node)?, Templates::default(), 0);
    for (&number, tile) in &described {
        match tiles::read(tile, &mut templates, reader) {
            Ok(tile) => {
                size += tile.value_count();
                tileset.tiles.insert(number, tile);
            }
            Err(fault) => _ = tileset.faults.insert(number, fault),
        }
        if size > MOST_VALUES.saturating_add(node.file.text.len()) || tileset.faults.len() > MOST_FAULTS {
            let too_many =
                || node.error("its tiles' classes and templates stand for too many properties", "split it");
            return Err(tileset.faults.into_values().next().unwrap_or_else(too_many));
        }
    }
    match tiles::image(node, reader.files)? {
        Some(picture) => cut(node, &mut tileset, picture, reader.files)?,
        None => {
            let longest =
                |at: usize| tileset.tiles.values().map(|it| it.picture.source[at]).fold(0.0, f32::max);
            tileset.picture.source = [0.0, 0.0, longest(2), longest(3)];
        }
    }
    // Tiled keeps what it knew of tiles that the picture has lost, and nothing can use those.
    for (&number, tile) in &tileset.tiles {
        let mut frames = tile.animation.iter().map(|step| step.frame.get());
        let is_lost = |frame: &u32| !tileset.has_tile(*frame) && !tileset.faults.contains_key(frame);
        if let Some(frame) = frames.find(is_lost).filter(|_| tileset.has_tile(number)) {
            let message = format!(
                "the animation of tile {number} shows tile {frame}, which the tileset `{name}` doesn't have"
            );
            let help = "restore that tile, or take it out of the animation";
            let fault = match described[&number].node.as_ref().filter(|_| tileset.faults.len() < MOST_FAULTS)
            {
                Some(at) => at.error(message, help),
                None => Diagnostic::error(message).with_help(help).in_file(node.file.path()),
            };
            tileset.faults.insert(number, fault);
        }
    }
    tileset.faults.values().for_each(|fault| reader.files.warn(|| fault.clone()));
    let pictures = tileset.tiles.values().map(|tile| &tile.picture);
    pictures.chain([&tileset.picture]).for_each(|picture| reader.files.mention(picture));
    tileset.sealed(node)
}

/// Counts the tiles of a tileset that is one picture.
fn cut(node: &Node, tileset: &mut Tileset, picture: Picture, files: &mut Files) -> Result<()> {
    let record = &mut tileset.record;
    let tile = [node.side("tilewidth")?, node.side("tileheight")?].map(u32::from);
    let (margin, spacing) = (u32::from(record.margin.get()), u32::from(record.spacing.get()));
    let [columns, rows] = [0, 1].map(|axis| {
        picture.size[axis].saturating_add(spacing).saturating_sub(margin) / (tile[axis] + spacing)
    });
    if record.columns != 0 && record.columns != columns {
        let name = node.string("name")?;
        let message = format!(
            "the tileset `{name}` was saved with {} columns, but its picture now has {columns}",
            record.columns
        );
        files.warn(|| {
            node.error(message, "tiles may have moved; open the map in Tiled, and let it adjust them")
        });
    }
    (record.columns, record.tile_count) = (columns.into(), columns.saturating_mul(rows).into());
    tileset.picture = Picture { source: [0, 0, tile[0], tile[1]].map(|side| side as f32), ..picture };
    Ok(())
}

//! Tiled's tilesets, and which tile a number stands for.

use std::collections::{BTreeMap, HashMap};

use pack_runtime::format::F32;
use pack_runtime::format::map::{Look, TilesetRecord, flip, tileset_flag};
use pack_runtime::format::sheet::Step;

use super::templates::Templates;
use super::{object, properties};
use crate::import::maps::draft::Draft;
use crate::import::maps::files::{Files, linked_name};
use crate::import::maps::hash::FieldUses;
use crate::import::maps::model::{Picture, Tile, Tileset};
use crate::import::maps::node::{Node, Result, with_root};

pub const PAST_HELP: &str =
    "the tileset may have shrunk or been replaced; restore it, or paint over that tile in Tiled";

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

#[derive(Default)]
pub struct Tilesets {
    pub templates: Templates,
    by_file: HashMap<String, usize>,
}

/// The tilesets that a file's tile numbers count through, by their first numbers.
pub type Numbering = BTreeMap<u32, usize>;

impl Tilesets {
    pub fn read_all(&mut self, map: &Node, draft: &mut Draft, files: &mut Files) -> Result<Numbering> {
        let mut numbering = Numbering::new();
        for node in map.children("tileset", "tilesets")? {
            let node = node?;
            let index = match node.has("source") {
                true => self.open(&linked_name(&node, "source", "tileset")?, &node, draft, files)?,
                false => self.read(&node, draft, files)?,
            };
            // An empty tileset has the same first number as the next.
            numbering.insert(node.need_whole("firstgid")?, index);
        }
        Ok(numbering)
    }

    pub fn open(&mut self, name: &str, at: &Node, draft: &mut Draft, files: &mut Files) -> Result<usize> {
        if let Some(&index) = self.by_file.get(name) {
            return Ok(index);
        }
        let index = with_root(&files.read(name, "tileset", at)?, name, |root| {
            if !root.has("tilewidth") || root.has("orientation") {
                return Err(root.error("this is not a tileset", "choose a .tsx or .tsj file"));
            }
            self.read(root, draft, files)
        })?;
        self.by_file.insert(name.to_owned(), index);
        Ok(index)
    }

    fn read(&mut self, node: &Node, draft: &mut Draft, files: &mut Files) -> Result<usize> {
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
            properties: properties::read(node, &mut draft.field_uses)?,
            pivot: alignment.map(|at| [(at % 3) as f32 / 2.0, (at / 3) as f32 / 2.0]),
            ..Tileset::default()
        };
        let mut places = Vec::new();
        for tile in node.children("tile", "tiles")? {
            let (tile, number) = tile.and_then(|tile| tile.need_whole("id").map(|number| (tile, number)))?;
            tileset.tiles.insert(number, self.read_tile(&tile, &mut draft.field_uses, files)?);
            places.push((number, tile));
        }
        match image(node, files)? {
            Some(picture) => cut(node, &mut tileset, picture, files)?,
            None => {
                let longest =
                    |at: usize| tileset.tiles.values().map(|it| it.picture.source[at]).fold(0.0, f32::max);
                tileset.picture.source = [0.0, 0.0, longest(2), longest(3)];
            }
        }
        // Tiled keeps what it knew of tiles that the picture has lost, and nothing can use those.
        for (number, at) in places.iter().filter(|(number, _)| tileset.has_tile(*number)) {
            let mut frames = tileset.tiles[number].animation.iter().map(|step| step.frame.get());
            if let Some(frame) = frames.find(|&frame| !tileset.has_tile(frame)) {
                let message = format!(
                    "the animation of tile {number} shows tile {frame}, which the tileset `{name}` doesn't have"
                );
                return Err(at.error(message, "restore that tile, or take it out of the animation"));
            }
        }
        draft.tilesets.push(tileset.into());
        Ok(draft.tilesets.len() - 1)
    }

    fn read_tile(&mut self, node: &Node, uses: &mut FieldUses, files: &mut Files) -> Result<Tile> {
        let mut picture = image(node, files)?.unwrap_or_default();
        let [x, y] = node.pair(["x", "y"], [0.0; 2])?;
        let [width, height] = node.pair(["width", "height"], picture.size.map(|side| side as f32))?;
        picture.source = [x, y, width, height];

        let (mut steps, mut end_ms) = (Vec::new(), 0);
        let wrapper = node.elements().find(|child| child.tag() == "animation");
        for frame in wrapper.as_ref().unwrap_or(node).children("frame", "animation")? {
            let frame = frame?;
            end_ms += u64::from(frame.need_whole::<u32>("duration")?);
            steps.push(Step { frame: frame.need_whole::<u32>("tileid")?.into(), end_ms: end_ms.into() });
        }
        let mut shapes = Vec::new();
        if let Some(group) = node.child("objectgroup")? {
            for shape in group.children("object", "objects")? {
                let shape = shape?;
                let (mut object, tile) = self.templates.object(&shape, uses, files)?;
                if tile.is_some() || shape.has("gid") {
                    return Err(shape.unsupported("a tile as a collision shape"));
                }
                object.id = shape.string("id")?.into();
                shapes.push(object);
            }
        }
        Ok(Tile {
            kind: object::kind(node)?.into(),
            picture,
            animation: steps,
            shapes,
            properties: properties::read(node, uses)?,
        })
    }
}

/// The whole picture of a tileset, a tile or a layer.
pub fn image(owner: &Node, files: &mut Files) -> Result<Option<Picture>> {
    let element = owner.elements().find(|child| child.tag() == "image");
    let (node, [path, width, height, key]) = match &element {
        Some(element) => (element, ["source", "width", "height", "trans"]),
        None => (owner, ["image", "imagewidth", "imageheight", "transparentcolor"]),
    };
    let written = node.string(path)?;
    if element.as_ref().is_some_and(|it| it.elements().next().is_some()) || written.starts_with("data:") {
        return Err(node.error(
            "a picture that is held inside the file is not supported",
            "save it as a PNG, and use that",
        ));
    }
    if written.is_empty() {
        return Ok(None);
    }
    let picture =
        files.picture(node, path, [node.whole(width)?.unwrap_or(0), node.whole(height)?.unwrap_or(0)])?;
    if picture.size.contains(&0) {
        let message = format!(
            "the size of `{}` isn't given here, and can't be read from the source folder",
            picture.texture
        );
        files.report(|| {
            node.error(message, "put the picture there, or save the file again with a newer Tiled")
        });
    }
    Ok(Some(Picture { color_key: node.color(key)?.unwrap_or_default(), ..picture }))
}

/// Counts the tiles of a tileset that is one picture.
fn cut(node: &Node, tileset: &mut Tileset, picture: Picture, files: &mut Files) -> Result<()> {
    let record = &mut tileset.record;
    let tile = [node.side("tilewidth")?, node.side("tileheight")?].map(u32::from);
    let (margin, spacing) = (u32::from(record.margin.get()), u32::from(record.spacing.get()));
    let [columns, rows] = [0, 1].map(|axis| {
        picture.size[axis].saturating_add(spacing).saturating_sub(margin) / (tile[axis] + spacing)
    });
    if picture.size[0] == 0 {
        // That is an error already, so any tile will do.
        record.tile_count = u32::MAX.into();
    } else {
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
    }
    tileset.picture = Picture { source: [0, 0, tile[0], tile[1]].map(|side| side as f32), ..picture };
    Ok(())
}

/// `None` for an empty cell. The error completes "has …".
pub fn look(draft: &Draft, numbering: &Numbering, gid: u32) -> std::result::Result<Option<Look>, String> {
    let number = gid & (u32::MAX >> 4);
    if number == 0 {
        return Ok(None);
    }
    let (first, &tileset) =
        numbering.range(..=number).next_back().ok_or(format!("the tile {number}, which is in no tileset"))?;
    let tile = number - first;
    if !draft.tilesets[tileset].has_tile(tile) {
        return Err(format!(
            "tile {tile} of the tileset `{}`, which has no such tile",
            draft.tilesets[tileset].name
        ));
    }
    let bits =
        [flip::HORIZONTAL, flip::VERTICAL, flip::DIAGONAL, flip::TURN_120].into_iter().zip([31, 30, 29, 28]);
    let flips = bits.filter(|(_, bit)| gid >> bit & 1 == 1).map(|(flip, _)| flip).sum();
    Ok(Some(Look {
        tileset: (tileset as u32).into(),
        tile: tile.into(),
        opacity: 1.0.into(),
        flips,
        ..Look::default()
    }))
}

//! Tiled's maps, tilesets and templates, in XML and in JSON.

mod cells;
mod classes;
mod layers;
mod numbering;
mod object;
mod project;
mod properties;
mod templates;
mod tiles;
mod tilesets;
mod worlds;

use layers::Layers;
use pack_runtime::format::F32;
use pack_runtime::format::map::{MapHeader, ORIENTATIONS, map_flag};
use pack_runtime::format::sheet::Area;
use properties::Reader;
pub use tilesets::ALIGNMENTS;

use super::draft::{Draft, plain_layer};
use super::files::Files;
use super::finish::finish;
use super::node::{Node, Result};
use crate::import::product::Product;
use crate::source::names::without_extension;

pub fn read(root: &Node, files: &mut Files) -> Result<Product> {
    if !root.has("orientation") {
        let help = "maps are Tiled's maps and LDtk's projects, but not their tilesets, templates or single levels; if a rule gives this file `kind = \"map\"`, narrow its `match`";
        return Err(root.error("this is not a map", help));
    }
    let mut draft = Draft::new(header(root)?, root);
    draft.header.kind = draft.parts.text(&root.string("class")?);
    draft.skew = [root.whole("skewx")?.unwrap_or(0), root.whole("skewy")?.unwrap_or(0)];
    if let Some((world, [x, y])) = worlds::place(root.file_name, files)? {
        (draft.header.world, draft.header.world_position) =
            (draft.parts.text(&world), [x, y, 0].map(Into::into));
    }
    let classes = &project::classes(root.file_name, files)?;
    draft.properties = Reader { files, classes }.completed(root, "map")?;
    let outermost = plain_layer(&draft.header);
    let mut layers = Layers::new(root, &mut draft, Reader { files, classes })?;
    layers.read_all(root, "", &outermost, 0)?;
    layers.finish();
    if draft.header.flags & map_flag::INFINITE != 0 {
        draft.header.extent = area(draft.filled.unwrap_or_default());
    }
    let map = finish(draft, without_extension(root.file_name), root, files)?;
    map.check_references(root.file, files, |_, _| false);
    Ok(map.into_product())
}

fn header(root: &Node) -> Result<MapHeader> {
    let order = root.choice("renderorder", &["right-down", "left-down", "right-up", "left-up"])?.unwrap_or(0);
    let flags = [
        (root.flag("infinite")? == Some(true), map_flag::INFINITE),
        (root.choice("staggeraxis", &["y", "x"])? == Some(1), map_flag::STAGGER_X),
        (root.choice("staggerindex", &["odd", "even"])? == Some(1), map_flag::STAGGER_EVEN),
        (order % 2 == 1, map_flag::LEFTWARD),
        (order >= 2, map_flag::UPWARD),
    ];
    let [width, height] = [root.need_whole::<u32>("width")?.into(), root.need_whole::<u32>("height")?.into()];
    Ok(MapHeader {
        orientation: root.choice("orientation", &ORIENTATIONS)?.unwrap_or(0) as u8,
        flags: flags.iter().filter(|(is_on, _)| *is_on).map(|(_, flag)| flag).sum(),
        hex_side: root.whole::<u16>("hexsidelength")?.unwrap_or(0).into(),
        size: [width, height],
        cell: [root.side("tilewidth")?.into(), root.side("tileheight")?.into()],
        extent: Area { width, height, ..Area::default() },
        background: root.color("backgroundcolor")?.unwrap_or_default(),
        parallax_origin: root.pair(["parallaxoriginx", "parallaxoriginy"], [0.0; 2])?.map(F32::new),
        next_object_id: root.whole::<u32>("nextobjectid")?.unwrap_or(0).into(),
        ..MapHeader::default()
    })
}

fn area([left, top, right, bottom]: [i32; 4]) -> Area {
    Area {
        x: left.into(),
        y: top.into(),
        width: right.abs_diff(left).into(),
        height: bottom.abs_diff(top).into(),
    }
}

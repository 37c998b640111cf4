//! One level.

use pack_runtime::format::F32;
use pack_runtime::format::map::{
    CONTENTS, LayerRecord, LayerStyle, MapHeader, NeighbourRecord, SIDES, draw_flag, map_flag,
};
use pack_runtime::format::sheet::Area;

use super::project::{Entry, Project, iid};
use super::tilesets::Reading;
use super::{fields, layers};
use crate::import::maps::draft::{Draft, code, plain_layer};
use crate::import::maps::files::Files;
use crate::import::maps::finish::{Finished, finish};
use crate::import::maps::node::{Node, Result, SAVE_AGAIN};

/// `contents` is the entry itself, or the root of the level's own file.
pub fn read(project: &Project, entry: &Entry, contents: &Node, files: &mut Files) -> Result<Finished> {
    if iid(contents, ["iid", "uid"], contents.file_name).ok().as_ref() != Some(&entry.iid)
        || !contents.has("layerInstances")
    {
        return Err(contents.error(
            format!("this is not the level `{}`", entry.name),
            "restore it, or save the project again in LDtk",
        ));
    }
    let pixels: [u32; 2] = [contents.need_whole("pxWid")?, contents.need_whole("pxHei")?];
    let size = pixels.map(|side| side.div_ceil(project.cell.into()).into());
    let header = MapHeader {
        flags: map_flag::FROM_LDTK,
        size,
        cell: [project.cell.into(); 2],
        extent: Area { width: size[0], height: size[1], ..Area::default() },
        pixel_size: pixels.map(Into::into),
        background: contents.color("__bgColor")?.unwrap_or_default(),
        parallax_origin: pixels.map(|side| F32::new(side as f32 / 2.0)),
        world_position: [entry.position[0], entry.position[1], entry.node.whole("worldDepth")?.unwrap_or(0)]
            .map(Into::into),
        ..MapHeader::default()
    };
    let mut level = Reading::new(project, &entry.iid, Draft::new(header, contents), files);
    level.draft.header.world = level.draft.parts.text(&entry.world);
    level.draft.properties = fields::read(&mut level, contents)?;
    add_neighbours(&mut level, &entry.node)?;
    add_background(&mut level, contents)?;
    for layer in contents.list("layerInstances")?.collect::<Result<Vec<_>>>()?.iter().rev() {
        layers::read(&mut level, layer)?;
    }
    finish(level.draft, &entry.iid, contents, level.files)
}

fn add_neighbours(level: &mut Reading, entry: &Node) -> Result<()> {
    let mut records = Vec::new();
    for node in entry.list("__neighbours")? {
        let node = node?;
        let Some(name) = level.project.name_of(&iid(&node, ["levelIid", "levelUid"], node.file_name)?) else {
            level.files.warn(|| node.error("this neighbour is gone", SAVE_AGAIN));
            continue;
        };
        let side = node.choice("dir", &SIDES)?.ok_or_else(|| node.lacks("dir"))? as u8;
        records.push(NeighbourRecord { map: level.draft.parts.text(name), side });
    }
    level.draft.header.neighbours = level.draft.parts.items(&records);
    Ok(())
}

/// As an image layer below the others.
fn add_background(level: &mut Reading, node: &Node) -> Result<()> {
    if node.string("bgRelPath")?.is_empty() {
        return Ok(());
    }
    let mut picture = level.files.picture(node, "bgRelPath", [0; 2])?;
    let (source, [x, y], scale): ([f32; 4], [f32; 2], [f32; 2]) = match node.child("__bgPos")? {
        Some(place) => (place.typed("cropRect")?, place.typed("topLeftPx")?, place.typed("scale")?),
        None => (picture.source, [0.0; 2], [1.0; 2]),
    };
    picture.source = source;
    level.files.need(&picture);
    let layer = LayerRecord {
        name: level.draft.parts.text("background"),
        contents: code(&CONTENTS, "image"),
        flags: if node.string("bgPos")? == "Repeat" { draw_flag::REPEAT_X | draw_flag::REPEAT_Y } else { 0 },
        picture: picture.write(&mut level.draft.parts),
        target: [x, y, source[2] * scale[0], source[3] * scale[1]].map(F32::new),
        ..plain_layer(&level.draft.header)
    };
    level.draft.add_layer(layer, LayerStyle { scale: 1.0.into(), ..LayerStyle::default() }, node)
}

//! Entities, as objects.

use crate::import::maps::model::{Object, Picture};
use pack_runtime::format::F32;
use pack_runtime::format::map::{LayerRecord, ObjectRecord};

use super::fields;
use super::tilesets::Reading;
use crate::import::maps::node::{Node, Result};

pub fn read(level: &mut Reading, node: &Node, layer: &LayerRecord) -> Result<ObjectRecord> {
    let definition = node.whole("defUid")?.and_then(|uid| level.project.entities.get(uid)).unwrap_or(node);
    let size = node.pair(["width", "height"], definition.pair(["width", "height"], [0.0; 2])?)?;
    let (kind, [x, y], pivot): (_, [f32; 2], [f32; 2]) =
        (node.need_text("__identifier")?, node.typed("px")?, node.typed("__pivot")?);
    let mut object = Object {
        id: node.text("iid")?.unwrap_or_else(|| format!("{kind}@{x},{y}").into()).into(),
        kind: kind.into(),
        tags: node.typed("__tags")?,
        properties: fields::read(level, node)?,
        ..Object::opaque()
    };
    let record = &mut object.record;
    [record.position, record.size, record.pivot] = [[x, y], size, pivot].map(|pair| pair.map(F32::new));
    let picture = node.child("__tile")?.map(|tile| level.rectangle(&tile)).transpose()?;
    if let Some(mut picture) = picture.flatten().filter(Picture::exists) {
        let mode = definition.string("tileRenderMode")?;
        let [width, height] = fit(&mode, &mut picture.source, size, pivot);
        object.picture = Some((picture, [-pivot[0] * width, -pivot[1] * height, width, height]));
        record.opacity = definition.number("tileOpacity")?.unwrap_or(1.0).into();
        object.borders = match (&*mode, &*definition.typed::<Vec<f32>>("nineSliceBorders")?) {
            ("NineSlice", &[top, right, bottom, left]) => Some([left, top, right, bottom]),
            ("NineSlice" | "Repeat", _) => Some([0.0; 4]),
            _ => None,
        };
    }
    level.draft.add_object(object, layer, node, level.files)
}

/// Crops the tile if its mode says so, and gives the size that it is drawn at in an entity of this size.
fn fit(mode: &str, source: &mut [f32; 4], size: [f32; 2], pivot: [f32; 2]) -> [f32; 2] {
    let own = [source[2], source[3]];
    let scales = [size[0] / own[0], size[1] / own[1]];
    let scale = match mode {
        "FitInside" => return own.map(|side| side * scales[0].min(scales[1])),
        "FullSizeUncropped" => return own,
        "FullSizeCropped" => 1.0,
        "Cover" | "Crop" if size != [0.0; 2] => scales[0].max(scales[1]),
        _ => return size,
    };
    [0, 1].map(|axis| {
        let drawn = size[axis].min(own[axis] * scale);
        source[axis + 2] = drawn / scale;
        source[axis] += pivot[axis] * (own[axis] - source[axis + 2]);
        drawn
    })
}

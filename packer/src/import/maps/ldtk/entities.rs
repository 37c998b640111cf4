//! Entities, as objects.

use crate::import::maps::model::{Object, Picture};
use pack_runtime::format::F32;
use pack_runtime::format::map::{LayerRecord, ObjectRecord};

use super::fields;
use super::tilesets::Reading;
use crate::import::maps::node::{Node, Result};

pub fn read(level: &mut Reading, node: &Node, layer: &LayerRecord) -> Result<ObjectRecord> {
    let (size, pivot): (_, [f32; 2]) = (node.pair(["width", "height"], [0.0; 2])?, node.typed("__pivot")?);
    let mut object = Object {
        id: node.need_text("iid")?.into(),
        kind: node.need_text("__identifier")?.into(),
        tags: node.typed("__tags")?,
        properties: fields::read(level, node)?,
        ..Object::opaque()
    };
    let record = &mut object.record;
    [record.position, record.size, record.pivot] =
        [node.typed("px")?, size, pivot].map(|pair| pair.map(F32::new));
    let picture = node.child("__tile")?.map(|tile| level.rectangle(&tile)).transpose()?;
    if let Some(picture) = picture.filter(Picture::exists) {
        let definition =
            level.project.entities.named_by(node, "defUid")?.map_or(node, |(_, definition)| definition);
        let own = [picture.source[2], picture.source[3]];
        let [width, height] = match &*definition.string("tileRenderMode")? {
            "FitInside" => own.map(|side| side * f32::min(size[0] / own[0], size[1] / own[1])),
            "FullSizeCropped" | "FullSizeUncropped" => own,
            _ => size,
        };
        object.picture = Some((picture, [-pivot[0] * width, -pivot[1] * height, width, height]));
        record.opacity = definition.number("tileOpacity")?.unwrap_or(1.0).into();
    }
    level.draft.add_object(object, layer, node)
}

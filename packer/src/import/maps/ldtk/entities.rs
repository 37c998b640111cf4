//! Entities, as objects.

use pack_runtime::format::map::{LayerRecord, ObjectPicture, ObjectRecord};
use pack_runtime::format::{F32, Span};

use super::fields;
use super::tilesets::Reading;
use crate::import::maps::node::{Node, Result};

pub fn read(level: &mut Reading, node: &Node, layer: &LayerRecord) -> Result<ObjectRecord> {
    let tags: Vec<Span> =
        node.typed::<Vec<String>>("__tags")?.iter().map(|tag| level.draft.text(tag)).collect();
    let (size, pivot): (_, [f32; 2]) = (node.pair(["width", "height"], [0.0; 2])?, node.typed("__pivot")?);
    let mut record = ObjectRecord {
        position: node.typed::<[f32; 2]>("px")?.map(F32::new),
        size: size.map(F32::new),
        pivot: pivot.map(F32::new),
        opacity: 1.0.into(),
        tags: level.draft.items(&tags),
        ..ObjectRecord::default()
    };
    let picture = node.child("__tile")?.map(|tile| level.rectangle(&tile)).transpose()?;
    if let Some(picture) = picture.filter(|picture| picture.texture.count > 0) {
        let definition =
            level.project.entities.named_by(node, "defUid")?.map_or(node, |(_, definition)| definition);
        let own = [picture.source[2].get(), picture.source[3].get()];
        let [width, height] = match &*definition.string("tileRenderMode")? {
            "FitInside" => own.map(|side| side * f32::min(size[0] / own[0], size[1] / own[1])),
            "FullSizeCropped" | "FullSizeUncropped" => own,
            _ => size,
        };
        let target = [-pivot[0] * width, -pivot[1] * height, width, height].map(F32::new);
        record.picture = level.draft.items(&[ObjectPicture { picture, target }]);
        record.opacity = definition.number("tileOpacity")?.unwrap_or(1.0).into();
    }
    let properties = fields::read(level, node)?;
    record.entity.kind = level.draft.text(&node.need_text("__identifier")?);
    record.entity.properties = level.draft.items(&properties);
    level.draft.identify(&mut record, &node.need_text("iid")?, layer, node)?;
    Ok(record)
}

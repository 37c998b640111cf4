//! Flattens one frame's layers.

use std::collections::BTreeMap;

use super::blend::blend;
use super::cel::Painter;
use super::document::{Document, Frame};
use crate::diagnostic::Diagnostic;
use crate::import::picture::zeroed;

/// The layers that have something to draw, by the group that they are flattened in.
type Members = BTreeMap<Option<usize>, Vec<usize>>;

pub fn frame(document: &Document, number: usize) -> Result<Vec<u8>, Diagnostic> {
    let frame = &document.frames[number];
    flatten(document, frame, &members(document, frame), None)
}

/// Each list is in the order of drawing.
pub fn members(document: &Document, frame: &Frame) -> Members {
    let mut members = Members::new();
    for mut layer in frame.cels.keys().copied().filter(|&layer| document.layers[layer].is_drawn) {
        // A group joins its own group's list with its first member.
        while let Some(group) =
            document.layers[layer].composed_in.filter(|&group| !members.contains_key(&Some(group)))
        {
            members.insert(Some(group), vec![layer]);
            layer = group;
        }
        members.entry(document.layers[layer].composed_in).or_default().push(layer);
    }
    for layers in members.values_mut() {
        layers.sort_by_key(|index| {
            let (layer, z_index) =
                (&document.layers[*index], frame.cels.get(index).map_or(0, |cel| cel.z_index));
            // No z-index puts a cel under the background.
            (!layer.is_background, layer.order + z_index, z_index)
        });
    }
    members
}

fn flatten(
    document: &Document,
    frame: &Frame,
    members: &Members,
    group: Option<usize>,
) -> Result<Vec<u8>, Diagnostic> {
    let mut canvas = zeroed(document.canvas.size())?;
    for &index in members.get(&group).into_iter().flatten() {
        let (layer, pixels) = (&document.layers[index], canvas.as_chunks_mut().0);
        match frame.cels.get(&index) {
            Some(cel) => Painter { document, palette: &frame.palette, layer, cel }.paint(pixels)?,
            None => {
                let inner = flatten(document, frame, members, Some(index))?;
                for (under, &over) in pixels.iter_mut().zip(inner.as_chunks().0) {
                    *under = blend(*under, over, layer.mode, layer.opacity.into());
                }
            }
        }
    }
    Ok(canvas)
}

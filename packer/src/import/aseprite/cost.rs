//! A few bytes can claim a huge canvas, or link one huge cel into every frame. This refuses them before any is drawn.

use super::document::Document;
use super::draw;
use crate::diagnostic::Diagnostic;
use crate::limits::{MAX_CANVAS_PIXELS, MAX_DRAWN_PIXELS};

pub fn check_area(what: &str, width: u64, height: u64) -> Result<(), Diagnostic> {
    if width * height > MAX_CANVAS_PIXELS {
        let side = MAX_CANVAS_PIXELS.isqrt();
        let error = Diagnostic::error(format!(
            "there are {} pixels in {what}, over the limit of {side}×{side}",
            width * height
        ));
        return Err(error.with_help("make it smaller, or export it as PNG"));
    }
    Ok(())
}

/// Gives about the most memory that drawing a frame takes, beyond the frame itself.
pub fn check_drawing(document: &Document) -> Result<u64, Diagnostic> {
    let canvas = u64::from(document.canvas.width) * u64::from(document.canvas.height);
    let (mut drawn, mut largest_cel, mut most_groups) = (0, 0, 0);
    for frame in &document.frames {
        for image in frame.cels.values().map(|cel| &cel.image) {
            drawn += u64::from(image.width) * u64::from(image.height) + image.masks.map_or(0, |_| canvas);
            largest_cel = largest_cel.max(image.data.size);
        }
        let groups = if document.composes_groups { draw::members(document, frame).len() as u64 } else { 0 };
        (drawn, most_groups) = (drawn + groups * canvas, most_groups.max(groups));
    }
    if drawn > MAX_DRAWN_PIXELS {
        let error = Diagnostic::error(format!(
            "its layers have {drawn} pixels in all frames together, over the limit of {MAX_DRAWN_PIXELS}"
        ));
        return Err(error.with_help("merge some layers, or split it"));
    }
    let tiles: u64 = document.tilesets.values().filter_map(|tileset| Some(tileset.data.as_ref()?.size)).sum();
    Ok(largest_cel + tiles + most_groups * document.canvas.size())
}

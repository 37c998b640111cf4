//! What can be drawn, as PNG files inside the page.

use base64::prelude::{BASE64_STANDARD, Engine};
use pack_runtime::View;
use serde::Serialize;

use crate::config::{Filter, Resize};
use crate::diagnostic::Result;
use crate::inspect::drawing::{self, Drawing};
use crate::inspect::pixels::{PageCache, write_png};
use crate::process::edges::unpremultiply;
use crate::process::resize::resize;

const LONGEST_SIDE: u32 = 4096;
const LONGEST_MAP_SIDE: f32 = 2048.0;

#[derive(Serialize)]
pub struct Picture {
    /// As Base64.
    png: String,
    /// Before it was shrunk.
    width: u32,
    height: u32,
    shrunk: bool,
    /// Whether a larger budget would show more of it.
    wants_room: bool,
}

impl Picture {
    pub fn size(&self) -> u64 {
        self.png.len() as u64 / 4 * 3
    }
}

/// Shrunk by a whole factor until it takes at most `room` bytes.
pub fn of(
    view: View,
    artist: &drawing::level::Artist,
    (pages, kept): &mut (PageCache, drawing::map::Kept),
    room: u64,
) -> Result<Option<Picture>> {
    let (Drawing { mut pixels, width, height }, is_premultiplied) = match view {
        View::Texture(it) => (
            Drawing { pixels: pages.pixels(it)?, width: it.width(), height: it.height() },
            it.is_premultiplied(),
        ),
        View::Page(it) => {
            (Drawing { pixels: it.unpack()?, width: it.width(), height: it.height() }, it.is_premultiplied())
        }
        View::Level(it) => (artist.draw(it, 1.0)?, false),
        View::Map(it) => {
            let area = drawing::map::area(it);
            // An overlay or a mod by itself may lack the tilesets.
            match drawing::map::draw(it, (LONGEST_MAP_SIDE / area.width.max(area.height)).min(1.0), kept) {
                Ok(drawing) => (drawing, false),
                Err(_) => return Ok(None),
            }
        }
        View::Font(it) => match drawing::text::specimen(it, 1.0) {
            Ok(drawing) => (drawing, false),
            Err(_) => return Ok(None),
        },
        View::Sound(_) | View::Blob(_) | View::Sheet(_) | View::Strings(_) => return Ok(None),
    };
    if pixels.is_empty() {
        return Ok(None);
    } else if is_premultiplied {
        unpremultiply(&mut pixels);
    }
    let side = width.max(height);
    let least_factor = side.div_ceil(LONGEST_SIDE).max(1);
    let mut factor = least_factor;
    loop {
        let to = [width.div_ceil(factor), height.div_ceil(factor)];
        let small =
            (factor > 1).then(|| resize(&pixels, Resize { from: [width, height], to }, Filter::Smooth));
        let mut png = Vec::new();
        if write_png(small.transpose()?.as_ref().unwrap_or(&pixels), to, None, &mut png).is_err() {
            return Ok(None);
        }
        let size = png.len().next_multiple_of(3) as u64;
        if size <= room {
            let (shrunk, wants_room) = (factor > 1, factor > least_factor);
            return Ok(Some(Picture { png: BASE64_STANDARD.encode(png), width, height, shrunk, wants_room }));
        } else if factor >= side {
            return Ok(None);
        }
        factor = ((f64::from(factor) * (size as f64 / room as f64).sqrt()) as u32).clamp(factor + 1, side);
    }
}

//! What can be drawn, as PNG files inside the page.

use base64::prelude::{BASE64_STANDARD, Engine};
use pack_runtime::View;
use serde::Serialize;

use crate::diagnostic::Result;
use crate::inspect::drawing::{self, Drawing};
use crate::inspect::pixels::{PageCache, write_png};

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
}

impl Picture {
    pub fn size(&self) -> u64 {
        self.png.len() as u64 / 4 * 3
    }
}

/// Shrunk by a whole factor until it takes at most `room` bytes.
pub fn of(view: View, pages: &mut PageCache, room: u64) -> Result<Option<Picture>> {
    let (Drawing { pixels, width, height }, is_premultiplied) = match view {
        View::Texture(it) => (
            Drawing { pixels: pages.pixels(it)?, width: it.width(), height: it.height() },
            it.is_premultiplied(),
        ),
        View::Page(it) => {
            (Drawing { pixels: it.unpack()?, width: it.width(), height: it.height() }, it.is_premultiplied())
        }
        View::Level(it) => (drawing::level::draw(it, 1.0)?, false),
        View::Map(it) => {
            let area = drawing::map::area(it);
            // An overlay or a mod by itself may lack the tilesets.
            match drawing::map::draw(it, (LONGEST_MAP_SIDE / area.width.max(area.height)).min(1.0)) {
                Ok(drawing) => (drawing, false),
                Err(_) => return Ok(None),
            }
        }
        _ => return Ok(None),
    };
    let side = width.max(height);
    let mut factor = side.div_ceil(LONGEST_SIDE).max(1);
    loop {
        let is_ready = factor == 1 && !is_premultiplied;
        let small = (!is_ready)
            .then(|| shrink(pixels.as_chunks().0, width as usize, factor as usize, is_premultiplied));
        let mut png = Vec::new();
        // Only a picture with no pixels fails.
        if write_png(
            small.as_ref().unwrap_or(&pixels),
            [width.div_ceil(factor), height.div_ceil(factor)],
            None,
            &mut png,
        )
        .is_err()
        {
            return Ok(None);
        }
        let size = png.len().next_multiple_of(3) as u64;
        if size <= room {
            return Ok(Some(Picture { png: BASE64_STANDARD.encode(png), width, height, shrunk: factor > 1 }));
        } else if factor >= side {
            return Ok(None);
        }
        factor = ((f64::from(factor) * (size as f64 / room as f64).sqrt()) as u32).clamp(factor + 1, side);
    }
}

/// Averages each square of pixels, weighing colours by their alpha, to straight alpha.
fn shrink(pixels: &[[u8; 4]], width: usize, factor: usize, is_premultiplied: bool) -> Vec<u8> {
    let mut small = Vec::new();
    for band in pixels.chunks((width * factor).max(1)) {
        let mut sums = vec![([0_u64; 3], 0_u64, 0_u64); width.div_ceil(factor)];
        for row in band.chunks(width.max(1)) {
            for (run, (colour, alpha, count)) in row.chunks(factor).zip(&mut sums) {
                for pixel in run {
                    let weight = if is_premultiplied { 255 } else { u64::from(pixel[3]) };
                    colour.iter_mut().zip(pixel).for_each(|(sum, &value)| *sum += u64::from(value) * weight);
                    (*alpha, *count) = (*alpha + u64::from(pixel[3]), *count + 1);
                }
            }
        }
        for (colour, alpha, count) in sums {
            small.extend(colour.map(|sum| (sum / alpha.max(1)).min(255) as u8));
            small.push((alpha / count.max(1)) as u8);
        }
    }
    small
}

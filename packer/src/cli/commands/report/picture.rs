//! Pixels as small PNG files inside the page.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, html};

use crate::cli::commands::pixels::write_png;

pub fn data_url(rgba: &[u8], (width, height): (u32, u32)) -> String {
    let mut png = Vec::new();
    // Only a picture with no pixels fails, and it is shown as nothing.
    let _ = write_png(rgba, width, height, &mut png);
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
}

/// Shrunk by a whole factor to at most `side`. Small pictures are shown enlarged, with sharp pixels.
pub fn thumbnail(rgba: &[u8], (width, height): (u32, u32), is_premultiplied: bool, side: u32) -> Markup {
    let factor = width.max(height).div_ceil(side).max(1);
    let size = (width.div_ceil(factor), height.div_ceil(factor));
    let zoom = (side / size.0.max(size.1).max(1)).clamp(1, 6);
    let small = shrink(rgba.as_chunks().0, width as usize, factor as usize, is_premultiplied);
    html! { img.sharp[zoom > 1] src=(data_url(&small, size)) width=(size.0 * zoom) height=(size.1 * zoom) loading="lazy" alt=""; }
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

//! What the `image` crate passes over in silence: further frames, a missing end, and alpha that a BMP doesn't declare.

use std::io::Cursor;

use image::ImageFormat;

use super::contain;
use crate::diagnostic::{Diagnostic, RESTORE, damaged, truncated};

/// Adds a warning if something in the file may be left out.
pub fn count_frames(
    format: ImageFormat,
    bytes: &[u8],
    warnings: &mut Vec<Diagnostic>,
) -> Result<u32, Diagnostic> {
    match format {
        ImageFormat::Gif => gif_frames(bytes, warnings),
        ImageFormat::WebP => webp_frames(bytes),
        ImageFormat::Bmp => {
            warnings.extend(undeclared_alpha(bytes));
            Ok(1)
        }
        _ => Ok(1),
    }
}

fn gif_frames(bytes: &[u8], warnings: &mut Vec<Diagnostic>) -> Result<u32, Diagnostic> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let Ok(mut decoder) = options.read_info(bytes) else { return Ok(1) };
    let screen = u64::from(decoder.width()) * u64::from(decoder.height());
    let (mut count, mut drawn) = (0, 0);
    loop {
        match decoder.next_frame_info() {
            Ok(Some(frame)) => {
                count += 1;
                drawn += u64::from(frame.width) * u64::from(frame.height);
            }
            Ok(None) => return Ok(count),
            Err(_) => break,
        }
        // The decoder sets memory aside for a frame's own size, which the picture's limits don't cover.
        if drawn > (screen * u64::from(count)).max(1 << 24) {
            return Err(damaged("a frame is far larger than the picture"));
        }
    }
    if count > 1 {
        let warning = Diagnostic::warning("it lacks its end, so its last frames may be missing");
        warnings.push(warning.with_help(RESTORE));
    }
    Ok(count)
}

fn webp_frames(bytes: &[u8]) -> Result<u32, Diagnostic> {
    // A lossy picture that is cut short would otherwise decode to noise.
    let stated = bytes.get(4..).and_then(<[u8]>::first_chunk).map_or(0, |&size| u32::from_le_bytes(size));
    if (bytes.len() as u64) < u64::from(stated) + 8 {
        return Err(truncated("its pixels"));
    }
    let decoder = contain::panics(|| image_webp::WebPDecoder::new(Cursor::new(bytes)))?;
    Ok(decoder.map_or(1, |decoder| decoder.num_frames()))
}

/// In a plain BMP of 32 bits the fourth byte is padding, but some programs keep alpha there.
fn undeclared_alpha(bytes: &[u8]) -> Option<Diagnostic> {
    let number = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let (pixels_at, planes_and_bits, compression) = (number(10)?, number(26)?, number(30)?);
    let mut fourths = bytes.get(pixels_at as usize..)?.as_chunks::<4>().0.iter().map(|pixel| pixel[3]);
    let first = fourths.next().filter(|_| planes_and_bits >> 16 == 32 && compression == 0)?;
    let warning =
        Diagnostic::warning("it seems to have alpha that its header doesn't declare, so it is packed opaque");
    fourths
        .any(|fourth| fourth != first)
        .then(|| warning.with_help("export it as PNG to keep its transparency"))
}

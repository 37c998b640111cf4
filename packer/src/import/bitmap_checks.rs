//! What the `image` crate passes over in silence: further frames, a missing end, and alpha that a BMP doesn't declare.

use image::ImageFormat;

use crate::diagnostic::{Diagnostic, damaged, truncated};

/// Gives a warning if something in the file is left out.
pub fn check(format: ImageFormat, bytes: &[u8]) -> Result<Option<Diagnostic>, Diagnostic> {
    let is_animated = match format {
        ImageFormat::Gif => gif_is_animated(bytes)?,
        ImageFormat::WebP => webp_is_animated(bytes)?,
        ImageFormat::Bmp => return Ok(undeclared_alpha(bytes)),
        _ => false,
    };
    let warning = Diagnostic::warning("it is animated, and only its first frame is packed");
    Ok(is_animated.then(|| warning.with_help("export its frames side by side in one picture")))
}

fn gif_is_animated(bytes: &[u8]) -> Result<bool, Diagnostic> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let Ok(mut decoder) = options.read_info(bytes) else { return Ok(false) };
    let screen = (u64::from(decoder.width()), u64::from(decoder.height()));
    // The decoder sets memory aside for the frame's own size, which the picture's limits don't cover.
    if let Ok(Some(first)) = decoder.next_frame_info()
        && u64::from(first.width) * u64::from(first.height) > (screen.0 * screen.1).max(1 << 24)
    {
        return Err(damaged("its first frame is far larger than the picture"));
    }
    Ok(matches!(decoder.next_frame_info(), Ok(Some(_))))
}

fn webp_is_animated(bytes: &[u8]) -> Result<bool, Diagnostic> {
    const ANIMATION: u8 = 2;
    // A lossy picture that is cut short would otherwise decode to noise.
    let stated = bytes.get(4..).and_then(<[u8]>::first_chunk).map_or(0, |&size| u32::from_le_bytes(size));
    if (bytes.len() as u64) < u64::from(stated) + 8 {
        return Err(truncated("its pixels"));
    }
    Ok(matches!(bytes.get(12..21), Some([b'V', b'P', b'8', b'X', .., flags]) if flags & ANIMATION != 0))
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

use std::io::{self, Cursor};

use image::ImageDecoder;
use image::codecs::jpeg::JpegDecoder;
use image::metadata::Orientation;

use super::{BYTES_PER_PIXEL, Picture, widen, zeroed};
use crate::Diagnostic;
use crate::error::Failure;
use crate::sniff::{damaged, truncated};

const START_OF_SCAN: u8 = 0xda;
const END_OF_IMAGE: u8 = 0xd9;

pub fn inspect(bytes: &[u8], warnings: &mut Vec<Diagnostic>) -> Result<Picture, Diagnostic> {
    let picture = walk_markers(bytes)?;
    if open(bytes)?.orientation().is_ok_and(|orientation| orientation != Orientation::NoTransforms) {
        let warning = Diagnostic::warning(
            "its Exif data says to show it turned, but pixels are packed as they are stored",
        );
        warnings.push(warning.with_help("turn the picture itself in an editor, and export it again"));
    }
    Ok(picture)
}

pub fn decode(
    bytes: &[u8],
    picture: Picture,
    each_row: &mut dyn FnMut(&[u8]) -> io::Result<()>,
) -> Result<(), Failure> {
    let decoder = open(bytes)?;
    if decoder.dimensions() != (picture.width, picture.height) {
        return Err(damaged("it gives two different sizes").into());
    }
    let (width, channels) = (picture.width as usize, usize::from(decoder.color_type().channel_count()));
    let mut samples = zeroed(decoder.total_bytes())?;
    decoder.read_image(&mut samples).map_err(undecodable)?;
    let mut rgba = vec![0; width * BYTES_PER_PIXEL];
    for row in samples.chunks_exact(width * channels) {
        widen(row, channels, &mut rgba);
        each_row(&rgba)?;
    }
    Ok(())
}

fn open(bytes: &[u8]) -> Result<JpegDecoder<Cursor<&[u8]>>, Diagnostic> {
    JpegDecoder::new(Cursor::new(bytes)).map_err(undecodable)
}

fn undecodable(error: image::ImageError) -> Diagnostic {
    Diagnostic::error(format!("this JPEG does not decode ({})", error.to_string().trim()))
        .with_help("export it again as an 8-bit baseline or progressive JPEG, or as PNG")
}

/// Finds the size and the end marker. The decoder would paint a cut-off picture grey and say nothing.
fn walk_markers(mut rest: &[u8]) -> Result<Picture, Diagnostic> {
    let (mut picture, mut has_scan) = (None, false);
    // Within a scan, 0xff is followed by a zero or a restart marker. Start-of-image has no length either.
    let is_marker = |pair: &[u8]| pair[0] == 0xff && !matches!(pair[1], 0 | 1 | 0xd0..=0xd8 | 0xff);
    while let Some(at) = rest.windows(2).position(is_marker) {
        let (marker, segment) = (rest[at + 1], &rest[at + 2..]);
        match (marker, segment) {
            (END_OF_IMAGE, _) => {
                return picture.filter(|_| has_scan).ok_or_else(|| damaged("it holds no picture"));
            }
            (START_OF_SCAN, _) => has_scan = true,
            (0xc0..=0xc3 | 0xc5..=0xc7 | 0xc9..=0xcb | 0xcd..=0xcf, &[_, _, _, h0, h1, w0, w1, ..])
                if picture.is_none() =>
            {
                picture = Some(Picture::new(
                    u16::from_be_bytes([w0, w1]).into(),
                    u16::from_be_bytes([h0, h1]).into(),
                    false,
                )?);
            }
            _ => {}
        }
        let length = segment.first_chunk().map(|&length| usize::from(u16::from_be_bytes(length)));
        rest = length.and_then(|length| segment.get(length..)).unwrap_or_default();
    }
    Err(truncated(if has_scan { "its pixel data" } else { "its header" }))
}

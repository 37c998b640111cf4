//! PNG and JPEG to RGBA8.

mod edges;
mod jpeg;
mod png_chunks;
mod png_pixels;

use std::io::Write;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use crate::config::Settings;
use crate::error::Failure;
use crate::scan::Source;
use crate::sniff::Media;
use crate::source_reader::{changed_during_build, read_sized};
use crate::{Diagnostic, limits};

pub const BYTES_PER_PIXEL: usize = 4;

/// What a picture's headers say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// Whether its decoder gives one row at a time, and so needs little memory.
    comes_in_rows: bool,
}

impl Picture {
    fn new(width: u32, height: u32, comes_in_rows: bool) -> Result<Self, Diagnostic> {
        use limits::{MAX_TEXTURE_PIXELS, MAX_TEXTURE_SIDE};
        if width == 0 || height == 0 {
            return Err(crate::sniff::damaged(format!("its size is {width}×{height}")));
        }
        if width.max(height) > MAX_TEXTURE_SIDE || u64::from(width) * u64::from(height) > MAX_TEXTURE_PIXELS {
            let limit =
                format!("{MAX_TEXTURE_SIDE} pixels a side and {0}×{0} in all", MAX_TEXTURE_PIXELS.isqrt());
            let error =
                Diagnostic::error(format!("the picture is {width}×{height}, over the limit of {limit}"));
            return Err(error.with_help("scale it down, or cut it into tiles"));
        }
        Ok(Self { width, height, comes_in_rows })
    }

    pub fn size(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height) * BYTES_PER_PIXEL as u64
    }

    /// About the most that decoding it holds.
    pub fn working_memory(&self, source: &Source) -> u64 {
        let whole_copies = if self.comes_in_rows { 0 } else { 2 } + if source.settings.bleed { 2 } else { 0 };
        source.stamp.size * 2 + self.size() * whole_copies
    }
}

/// Checks all that can be checked without decoding.
pub fn inspect(
    bytes: &[u8],
    settings: &Settings,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Picture, Diagnostic> {
    match media(bytes, settings)? {
        Media::Jpeg => jpeg::inspect(bytes, warnings),
        _ => png_chunks::read(bytes, warnings).map(|png| png.picture),
    }
}

/// Writes the pixels, with the settings applied. `hash` is the file's, from when it was inspected.
pub fn decode(source: &Source, hash: u128, picture: Picture, out: &mut dyn Write) -> Result<(), Failure> {
    let (bytes, settings) =
        (&read_sized(&source.path, source.stamp.size, limits::MAX_TEXTURE_FILE)?, &source.settings);
    if xxh3_128(bytes) != hash {
        return Err(changed_during_build().into());
    }
    let rows = |each: &mut dyn FnMut(&[u8]) -> std::io::Result<()>| match media(bytes, settings)? {
        Media::Jpeg => jpeg::decode(bytes, picture, each),
        _ => png_pixels::decode(&png_chunks::read(bytes, &mut Vec::new())?, each),
    };
    // Premultiplying would blacken whatever bleeding had spread.
    if settings.premultiply {
        let mut scratch = Vec::new();
        rows(&mut |row| {
            row.clone_into(&mut scratch);
            edges::premultiply(&mut scratch);
            out.write_all(&scratch)
        })
    } else if settings.bleed {
        let mut pixels = with_capacity(picture.size())?;
        rows(&mut |row| pixels.write_all(row))?;
        edges::bleed(&mut pixels, picture.width as usize);
        Ok(out.write_all(&pixels)?)
    } else {
        rows(&mut |row| out.write_all(row))
    }
}

fn media(bytes: &[u8], settings: &Settings) -> Result<Media, Diagnostic> {
    match Media::of(bytes) {
        Some(found) if found.is_picture() && settings.media.is_none_or(|promised| promised == found) => {
            Ok(found)
        }
        _ => Err(settings.media.unwrap_or(Media::Png).mismatch(bytes)),
    }
}

/// Running out of memory for a whole picture is an error, not an abort.
pub fn with_capacity(len: u64) -> Result<Vec<u8>, Diagnostic> {
    let mut buffer = Vec::new();
    buffer
        .try_reserve_exact(len as usize)
        .map_err(|error| Diagnostic::io("hold its pixels", &error.into()))?;
    Ok(buffer)
}

pub fn zeroed(len: u64) -> Result<Vec<u8>, Diagnostic> {
    let mut buffer = with_capacity(len)?;
    buffer.resize(len as usize, 0);
    Ok(buffer)
}

/// Widens 8-bit grey, grey and alpha, or RGB to RGBA.
fn widen(samples: &[u8], channels: usize, rgba: &mut [u8]) {
    fn map<const N: usize>(samples: &[u8], rgba: &mut [u8], pixel: impl Fn([u8; N]) -> [u8; 4]) {
        rgba.as_chunks_mut()
            .0
            .iter_mut()
            .zip(samples.as_chunks().0)
            .for_each(|(out, &from)| *out = pixel(from));
    }
    match channels {
        1 => map(samples, rgba, |[grey]| [grey, grey, grey, 255]),
        2 => map(samples, rgba, |[grey, alpha]| [grey, grey, grey, alpha]),
        3 => map(samples, rgba, |[red, green, blue]| [red, green, blue, 255]),
        _ => map(samples, rgba, |pixel| pixel),
    }
}

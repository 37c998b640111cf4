//! What the importers of pictures share. They write RGBA8 with straight alpha, in whole rows from the top.

use serde::{Deserialize, Serialize};
use zerocopy::FromZeros;

use crate::diagnostic::{Diagnostic, damaged};
use crate::limits::{MAX_TEXTURE_PIXELS, MAX_TEXTURE_SIDE};

pub const BYTES_PER_PIXEL: usize = 4;

/// What a picture's headers say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// Whether its decoder gives one row at a time, and so needs little memory.
    pub comes_in_rows: bool,
    /// What its importer holds besides, such as the whole of a sheet.
    pub extra_memory: u64,
}

/// What goes on an atlas page of a picture. The survey works it out.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cutout {
    /// The x, y, width and height of that part.
    pub kept: [u32; 4],
    /// Equal for equal parts, whatever was trimmed off them.
    pub key: u128,
}

impl Picture {
    /// Fails past the limits.
    pub fn new(width: u32, height: u32, comes_in_rows: bool) -> Result<Self, Diagnostic> {
        if width == 0 || height == 0 {
            return Err(damaged(format!("its size is {width}×{height}")));
        }
        if width.max(height) > MAX_TEXTURE_SIDE || u64::from(width) * u64::from(height) > MAX_TEXTURE_PIXELS {
            let limit =
                format!("{MAX_TEXTURE_SIDE} pixels a side and {0}×{0} in all", MAX_TEXTURE_PIXELS.isqrt());
            let error =
                Diagnostic::error(format!("the picture is {width}×{height}, over the limit of {limit}"));
            return Err(error.with_help("scale it down, or cut it into tiles"));
        }
        Ok(Self { width, height, comes_in_rows, extra_memory: 0 })
    }

    pub fn sides(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    pub fn size(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height) * BYTES_PER_PIXEL as u64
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

/// The system hands out the memory only as it is written, so a small file that claims a huge size costs little.
pub fn zeroed(len: u64) -> Result<Vec<u8>, Diagnostic> {
    u8::new_vec_zeroed(len as usize)
        .map_err(|_| Diagnostic::io("hold its pixels", &std::io::ErrorKind::OutOfMemory.into()))
}

/// Widens 8-bit grey, grey and alpha, or RGB to RGBA.
pub fn widen(samples: &[u8], channels: usize, rgba: &mut [u8]) {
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

//! A finished picture or page to the mip levels that a GPU takes.

use std::io::Write;

use pack_runtime::PixelFormat;
use pack_runtime::format::Chain;

use super::{blocks, edges, resize};
use crate::config::{PictureSettings, Resize, Storage};
use crate::diagnostic::{Diagnostic, Failure};
use crate::import::picture::BYTES_PER_PIXEL;
use crate::workers::Meter;

/// Refuses what can't be stored as the rules ask.
pub fn check(settings: &PictureSettings) -> Result<(), Diagnostic> {
    let error = match settings.format {
        PixelFormat::Astc if cfg!(not(feature = "astc")) => {
            Diagnostic::error("`format = \"astc\"` needs the packer's cargo feature `astc`, and this one was compiled without it")
                .with_help("compile it with `--features astc`, which needs a C++ compiler, or choose another format")
        }
        PixelFormat::Bc1 | PixelFormat::Bc7 if cfg!(not(feature = "blocks")) => {
            crate::diagnostic::needs_feature("its rule's `format`", "blocks")
        }
        PixelFormat::Bc1 if settings.bleed && !settings.premultiply => {
            Diagnostic::error("`bleed` can't go with `format = \"bc1\"`, in which every clear pixel is black")
                .with_help("use `premultiply = true` instead of `bleed`, or `format = \"bc7\"`")
        }
        _ => return Ok(()),
    };
    Err(settings.format_rule.blame(error))
}

/// `pixels` are the first level's, already premultiplied if the settings say so.
pub fn write(
    mut pixels: Vec<u8>,
    size: [u32; 2],
    settings: &PictureSettings,
    meter: &Meter,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let mut chain = settings.storage().chain(size);
    // Filtering needs straight colours. So does BC1, whose all-or-nothing alpha premultiplies them by itself.
    let is_made_straight = settings.premultiply && !settings.storage().is_plain();
    if is_made_straight {
        edges::unpremultiply(&mut pixels);
    }
    while chain.levels > 0 {
        let next = match chain.levels {
            1 => Vec::new(),
            _ => {
                resize::resize(&pixels, Resize { from: chain.size, to: chain.rest().size }, settings.filter)?
            }
        };
        if is_made_straight && chain.format != PixelFormat::Bc1 {
            edges::premultiply(&mut pixels);
        }
        match chain.format {
            PixelFormat::Rgba8 => out.write_all(&pixels)?,
            _ => out.write_all(&blocks::encode(&pixels, chain, meter)?)?,
        }
        (pixels, chain) = (next, chain.rest());
    }
    Ok(())
}

/// What [`write()`] tells its meter.
pub fn weight(size: [u32; 2], storage: Storage) -> u64 {
    let decoded = Chain { format: PixelFormat::Rgba8, ..storage.chain(size) };
    decoded.total_bytes() / BYTES_PER_PIXEL as u64 * blocks::cost(storage.format)
}

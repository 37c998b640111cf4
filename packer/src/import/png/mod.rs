//! PNG, whatever is wrong with its metadata.

mod chunks;
mod pixels;

use std::io::Write;

#[cfg(feature = "pictures")]
use image::metadata::Orientation;

#[cfg(feature = "pictures")]
use super::animated::{self, Animated, AnimatedFormat};
use super::importer::{Format, Importer};
use super::input::Input;
use super::product::{Form, Product};
#[cfg(feature = "pictures")]
use super::turned;
use crate::config::SourceKind;
use crate::diagnostic::{Diagnostic, Failure};
use crate::limits::MAX_TEXTURE_FILE;

pub const PNG: Format = Format {
    name: "PNG",
    kind: SourceKind::Texture,
    extensions: &["png", "apng"],
    signatures: &[b"\x89PNG"],
    importer: &Png,
};

struct Png;

impl Importer for Png {
    fn version(&self) -> u32 {
        2
    }

    fn inspect(&self, input: &mut Input) -> Result<Vec<Product>, Diagnostic> {
        let bytes = input.whole(MAX_TEXTURE_FILE, 2)?;
        let png = chunks::read(&bytes, &mut input.diagnostics)?;
        #[cfg(feature = "pictures")]
        if png.frame_count > 1 || png.exif.is_some() {
            let animated = Animated { format: AnimatedFormat::Png, frame_count: png.frame_count };
            if let Some(products) = animated.products(&bytes, png.picture, input)? {
                return Ok(products);
            }
            return Ok(vec![turned::product(png.picture, png.exif.and_then(Orientation::from_exif_chunk))]);
        }
        #[cfg(not(feature = "pictures"))]
        if png.frame_count > 1 && input.source.settings.takes_own_frames() || png.exif.is_some_and(may_turn) {
            return Err(crate::diagnostic::needs_feature("an animated or turned PNG", "pictures"));
        }
        Ok(vec![Product::new(Form::Picture(png.picture))])
    }

    fn write(&self, input: &mut Input, product: &Product, out: &mut dyn Write) -> Result<(), Failure> {
        #[cfg(feature = "pictures")]
        if product.name.is_some() {
            return animated::write_frame(input, product, out);
        }
        let bytes = input.whole(MAX_TEXTURE_FILE, 2)?;
        let png = chunks::read(&bytes, &mut input.diagnostics)?;
        let decode = |out: &mut dyn Write| pixels::decode(&png, &mut |row| out.write_all(row));
        #[cfg(feature = "pictures")]
        if product.is_turned {
            return turned::write(png.picture, png.exif.and_then(Orientation::from_exif_chunk), out, decode);
        }
        decode(out)
    }
}

/// Whether it has an orientation other than upright, in either byte order.
#[cfg(not(feature = "pictures"))]
fn may_turn(exif: &[u8]) -> bool {
    exif.windows(10).any(|entry| {
        matches!(entry, [0x12, 1, 3, 0, 1, 0, 0, 0, 2..=8, 0] | [1, 0x12, 0, 3, 0, 0, 0, 1, 0, 2..=8])
    })
}

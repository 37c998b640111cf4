//! PNG, whatever is wrong with its metadata.

mod chunks;
mod pixels;

use std::io::Write;

use super::animated::{self, Animated, AnimatedFormat};
use super::importer::{Format, Importer};
use super::input::Input;
use super::product::Product;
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
        let animated = Animated { format: AnimatedFormat::Png, frame_count: png.frame_count };
        if let Some(products) = animated.products(&bytes, png.picture, input)? {
            return Ok(products);
        }
        let mut product = turned::product(png.picture, png.orientation);
        // The first version left such a picture opaque.
        product.corrected_in =
            product.corrected_in.or((png.is_key_masked && pixels::has_transparency(&png)).then_some(2));
        Ok(vec![product])
    }

    fn write(&self, input: &mut Input, product: &Product, out: &mut dyn Write) -> Result<(), Failure> {
        if product.name.is_some() {
            return animated::write_frame(input, product, out);
        }
        let bytes = input.whole(MAX_TEXTURE_FILE, 2)?;
        let png = chunks::read(&bytes, &mut input.diagnostics)?;
        turned::write(png.picture, png.orientation, out, |out| {
            pixels::decode(&png, &mut |row| out.write_all(row))
        })
    }
}

//! PNG, whatever is wrong with its metadata.

mod chunks;
mod pixels;

use std::io::Write;

use super::importer::{Format, Importer};
use super::input::Input;
use super::product::{Form, Product};
use crate::config::SourceKind;
use crate::diagnostic::{Diagnostic, Failure};
use crate::limits::MAX_TEXTURE_FILE;

pub const PNG: Format = Format {
    name: "PNG",
    kind: SourceKind::Texture,
    extensions: &["png"],
    edition: 1,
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
        let mut product = Product::new(Form::Picture(png.picture));
        // The first version left such a picture opaque.
        product.corrected_in = (png.is_key_masked && pixels::has_transparency(&png)).then_some(2);
        Ok(vec![product])
    }

    fn write(&self, input: &mut Input, _: &Product, out: &mut dyn Write) -> Result<(), Failure> {
        let bytes = input.whole(MAX_TEXTURE_FILE, 2)?;
        pixels::decode(&chunks::read(&bytes, &mut input.diagnostics)?, &mut |row| out.write_all(row))
    }
}

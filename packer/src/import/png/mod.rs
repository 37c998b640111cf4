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
        1
    }

    fn inspect(&self, input: &mut Input) -> Result<Vec<Product>, Diagnostic> {
        let bytes = input.whole(MAX_TEXTURE_FILE, 2)?;
        Ok(vec![Product::new(Form::Picture(chunks::read(&bytes, &mut input.diagnostics)?.picture))])
    }

    fn write(&self, input: &mut Input, _: &Product, out: &mut dyn Write) -> Result<(), Failure> {
        let bytes = input.whole(MAX_TEXTURE_FILE, 2)?;
        pixels::decode(&chunks::read(&bytes, &mut input.diagnostics)?, &mut |row| out.write_all(row))
    }
}

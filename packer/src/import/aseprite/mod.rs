//! Aseprite's own files, flattened as Aseprite exports them.

mod blend;
mod cel;
mod cost;
mod document;
mod draw;
mod marks;
mod palette;
mod parse;

use std::io::Write;

use document::Document;

use super::importer::Importer;
use super::input::{Input, Opened};
use super::product::Product;
use crate::diagnostic::{Diagnostic, Failure};
use crate::limits::MAX_TEXTURE_FILE;

pub struct Aseprite;

impl Importer for Aseprite {
    fn version(&self) -> u32 {
        2
    }

    fn inspect(&self, input: &mut Input) -> Result<Vec<Product>, Diagnostic> {
        let document = parse::read(&input.whole(MAX_TEXTURE_FILE, 4)?, &mut input.diagnostics)?;
        document.sheet.products(input.source, document.canvas)
    }

    fn write(&self, input: &mut Input, product: &Product, out: &mut dyn Write) -> Result<(), Failure> {
        let document = parse::read(&input.whole(MAX_TEXTURE_FILE, 4)?, &mut input.diagnostics)?;
        input.keep_open(document).write(product, out)
    }
}

impl Opened for Document {
    fn write(&self, product: &Product, out: &mut dyn Write) -> Result<(), Failure> {
        Ok(out.write_all(&draw::frame(self, product.notes::<u32>()? as usize)?)?)
    }
}

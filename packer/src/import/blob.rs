//! Any file, packed as it is.

use std::io::Write;

use super::importer::{Format, Importer};
use super::input::Input;
use super::product::{Form, Product};
use crate::config::SourceKind;
use crate::diagnostic::{Diagnostic, Failure};
use crate::source::CHUNK;

pub const BLOB: Format =
    Format { name: "blob", kind: SourceKind::Blob, extensions: &[], signatures: &[], importer: &Blob };

struct Blob;

impl Importer for Blob {
    fn version(&self) -> u32 {
        1
    }

    fn inspect(&self, input: &mut Input) -> Result<Vec<Product>, Diagnostic> {
        if !input.source.settings.is_kind_given {
            super::data::check_syntax(input)?;
            #[cfg(feature = "text")]
            super::data::check_text(input)?;
        }
        Ok(vec![Product::new(Form::Blob { size: input.reader.size() })])
    }

    fn write(&self, input: &mut Input, _: &Product, out: &mut dyn Write) -> Result<(), Failure> {
        while let chunk @ [_, ..] = input.reader.consume(CHUNK)? {
            out.write_all(chunk)?;
        }
        Ok(())
    }
}

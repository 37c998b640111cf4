//! Grid levels: the native notation, Sokoban collections and the editor's files.

mod encode;
mod file;
pub mod ids;
mod loose;
pub mod named;
pub mod owned;

use std::io::Write;

pub use file::LevelFile;
pub use file::encoded_level;
pub use loose::LooseLevels;

use super::importer::{Format, Importer};
use super::input::Input;
use super::product::{Form, Product};
use crate::config::SourceKind;
use crate::diagnostic::{Diagnostic, Failure};
use crate::limits::MAX_TEXT_FILE;

pub const NATIVE: Format = Format {
    name: "levels",
    kind: SourceKind::Levels,
    extensions: &["lvl"],
    signatures: &[],
    importer: &Levels,
};

pub const SOKOBAN: Format =
    Format { name: "Sokoban", kind: SourceKind::Sokoban, extensions: &["xsb", "sok"], ..NATIVE };
pub const SOKOBAN_XML: Format = Format { name: "Sokoban XML", extensions: &["slc"], ..SOKOBAN };
pub const EDITOR: Format = Format { name: "editor", kind: SourceKind::Editor, extensions: &[], ..NATIVE };

struct Levels;

impl Importer for Levels {
    fn version(&self) -> u32 {
        2
    }

    fn inspect(&self, input: &mut Input) -> Result<Vec<Product>, Diagnostic> {
        const PARSED_BYTES_PER_BYTE: u64 = 32;
        let mut file = LevelFile::parse(input.source, &input.whole(MAX_TEXT_FILE, PARSED_BYTES_PER_BYTE)?)?;
        let levels = file.encode_and_check(&input.source.name);
        input.references.extend(file.references());
        input.diagnostics.append(&mut file.diagnostics);
        let notes =
            file.levels.iter().map(|parsed| encode::note(parsed, &input.source.settings.levels.dialect));
        let product = |((name, level), note)| Product::new(Form::Ready(level)).named(name).with_note(note);
        Ok(levels.into_iter().zip(notes).map(product).collect())
    }

    fn write(&self, _: &mut Input, _: &Product, _: &mut dyn Write) -> Result<(), Failure> {
        Ok(())
    }
}

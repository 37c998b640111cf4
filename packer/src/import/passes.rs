//! Takes a source through its importer's two passes, with the checks that all formats share.

use std::io::Write;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::formats::identify;
use super::input::{Dependency, Input, Scratch, Surroundings};
use super::product::{Form, Product};
use super::source::Source;
use crate::diagnostic::{Diagnostic, Failure};
use crate::source::SourceReader;

/// What the first pass found in one source.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Imported {
    pub size: u64,
    pub hash: u128,
    /// A hash of the format's name and its importer's version.
    pub importer: u64,
    pub products: Vec<Product>,
    pub dependencies: Vec<Dependency>,
    /// Errors here are those of a level file that still has levels to check against the others.
    #[serde(with = "crate::diagnostic::stored")]
    pub diagnostics: Vec<Diagnostic>,
}

/// One product, with all that is needed to write it.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub source: &'a Source,
    pub imported: &'a Imported,
    pub product: &'a Product,
}

/// The first pass.
pub fn inspect(
    source: &Source,
    scratch: &mut Scratch,
    around: &Surroundings,
) -> Result<Imported, Diagnostic> {
    let reader = SourceReader::open(&source.path, source.stamp.size)?;
    inspect_input(Input::new(source, reader, scratch, Some(around)))
}

pub fn inspect_input(mut input: Input) -> Result<Imported, Diagnostic> {
    let Source { path, settings, .. } = input.source;
    let format = identify(&mut input.reader, settings)?;
    let products = format.importer.inspect(&mut input)?;
    for product in &products {
        if let Form::Sound(sound) = &product.form {
            sound.check(format.name, settings)?;
        }
    }
    Ok(Imported {
        size: input.reader.size(),
        hash: input.reader.finish()?,
        importer: xxh3_64(format!("{} {}", format.name, format.importer.version()).as_bytes()),
        products,
        dependencies: input.dependencies,
        diagnostics: input.diagnostics.into_iter().map(|diagnostic| diagnostic.in_file(path)).collect(),
    })
}

pub fn write_input(mut input: Input, product: &Product, out: &mut dyn Write) -> Result<(), Failure> {
    let outcome = identify(&mut input.reader, &input.source.settings)
        .map_err(Failure::from)
        .and_then(|format| format.importer.write(&mut input, product, out));
    // A change is the real cause of whatever else went wrong.
    if !matches!(outcome, Err(Failure::Output(_))) {
        input.reader.finish()?;
    }
    outcome
}

impl<'a> Origin<'a> {
    pub fn name(&self) -> &'a str {
        self.product.name.as_deref().unwrap_or(&self.source.name)
    }

    /// The second pass.
    pub fn write(&self, scratch: &mut Scratch, out: &mut dyn Write) -> Result<(), Failure> {
        let reader = SourceReader::open(&self.source.path, self.imported.size)?.expecting(self.imported.hash);
        write_input(Input::new(self.source, reader, scratch, None), self.product, out)
    }
}

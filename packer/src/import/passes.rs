//! Takes a source through its importer's two passes, with the checks that all formats share.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::convert::Converted;
use super::dependencies::Dependencies;
use super::exported::Exported;
use super::formats::{by_extension, identify};
use super::grid::Grid;
use super::importer::{Format, Importer};
use super::input::{Input, Scratch};
use super::links::Linked;
use super::product::{Form, Product};
use super::reference::Reference;
use super::source::Source;
use super::surroundings::Surroundings;
use crate::config::{PictureSettings, Settings, SourceKind};
use crate::diagnostic::{Diagnostic, Failure, changed_during_build, damaged, unreadable};
use crate::source::{SourceReader, names};

/// What the first pass found in one source.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Imported {
    /// Of the bytes that the importer read: the source's, or its converter's result.
    pub size: u64,
    pub hash: u128,
    pub converted: Option<Converted>,
    /// The [identity](Format::identity) of the format that it turned out to be in.
    pub importer: u64,
    pub products: Vec<Product>,
    pub dependencies: Dependencies,
    pub references: Vec<Reference>,
    /// The state file holds each of these once.
    #[serde(skip)]
    pub linked: Vec<Arc<Linked>>,
    /// Errors here are those of a level file that still has levels to check against the others.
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
    let mut read = |path: &Path, size| {
        inspect_input(Input::new(source, SourceReader::open(path, size)?, scratch, Some(around)))
    };
    let Some(tool) = &source.tool else { return read(&source.path, source.stamp.size) };
    let (hash, converted) =
        tool.convert(&source.path, source.stamp.size, &source.settings.extension, around)?;
    let result = tool.result_path(hash);
    let size = result.metadata().map_err(unreadable)?.len();
    let mut imported = read(&result, size).map_err(|error| tool.about_result(error))?;
    imported.diagnostics = imported.diagnostics.into_iter().map(|it| tool.about_result(it)).collect();
    Ok(Imported { converted: Some(converted), ..imported })
}

pub fn inspect_input(mut input: Input) -> Result<Imported, Diagnostic> {
    let Source { path, settings, .. } = input.source;
    let format = format_of(&mut input)?;
    let products = with_importer(format, settings, |importer| importer.inspect(&mut input))?;
    if settings.kind == SourceKind::Sheet
        && !products.iter().any(|it| it.form.kind() == pack_runtime::Kind::Sheet)
    {
        let error =
            Diagnostic::error("this picture is to be a sheet, but no rule gives the size of its frames");
        return Err(error.with_help("add one like `grid = [16, 16]` to the rule that has `kind = \"sheet\"`"));
    }
    Ok(Imported {
        size: input.reader.size(),
        hash: input.reader.finish()?,
        importer: format.identity(),
        converted: None,
        products,
        dependencies: input.dependencies,
        references: input.references,
        linked: input.linked,
        diagnostics: input.diagnostics.into_iter().map(|diagnostic| diagnostic.in_file(path)).collect(),
    })
}

pub fn write_input(mut input: Input, product: &Product, out: &mut dyn Write) -> Result<(), Failure> {
    let outcome = format_of(&mut input).map_err(Failure::from).and_then(|format| {
        with_importer(format, &input.source.settings, |importer| importer.write(&mut input, product, out))
    });
    // A change is the real cause of whatever else went wrong.
    if !matches!(outcome, Err(Failure::Output(_))) {
        input.reader.finish()?;
    }
    outcome
}

fn format_of(input: &mut Input) -> Result<&'static Format, Diagnostic> {
    const EXPORTED: Format = Format {
        name: "exported JSON",
        kind: SourceKind::Sheet,
        extensions: &[],
        signatures: &[],
        importer: &Exported(decode_picture),
    };
    if input.source.settings.is_export() { Ok(&EXPORTED) } else { identify(input) }
}

fn with_importer<T>(format: &Format, settings: &Settings, work: impl FnOnce(&dyn Importer) -> T) -> T {
    let is_cut = settings.grid.cell.is_some() && format.kind == SourceKind::Texture;
    if is_cut { work(&Grid(format.importer)) } else { work(format.importer) }
}

impl<'a> Origin<'a> {
    pub fn all(source: &'a Source, imported: &'a Imported) -> impl Iterator<Item = Self> + Clone {
        imported.products.iter().map(move |product| Self { source, imported, product })
    }

    pub fn name(&self) -> &'a str {
        self.product.name.as_deref().unwrap_or(&self.source.name)
    }

    /// Its source's, with what its own file says where no rule does.
    pub fn picture_settings(&self) -> PictureSettings {
        let (ruled, own) = (&self.source.settings.picture, self.product);
        PictureSettings {
            pivot: ruled.pivot.or(own.pivot),
            nine_slice: ruled.nine_slice.or(own.nine_slice),
            ..ruled.clone()
        }
    }

    /// The second pass.
    pub fn write(&self, scratch: &mut Scratch, out: &mut dyn Write) -> Result<(), Failure> {
        match &*self.source.settings.picture.clear_colors {
            [] => self.write_as_it_is(scratch, out),
            colors => self.write_as_it_is(scratch, &mut Clearing { out, colors, rows: Vec::new() }),
        }
    }

    fn write_as_it_is(&self, scratch: &mut Scratch, out: &mut dyn Write) -> Result<(), Failure> {
        let Self { source, imported, product } = *self;
        let outcome = match &scratch.opened {
            Some(((path, hash), opened)) if *hash == imported.hash && *path == source.path => {
                opened.write(product, out)
            }
            _ => {
                scratch.opened = None;
                let path = source
                    .tool
                    .as_ref()
                    .map_or_else(|| source.path.clone(), |tool| tool.result_path(imported.hash));
                let reader = SourceReader::open(&path, imported.size)?.expecting(imported.hash);
                write_input(Input::new(source, reader, scratch, None), product, out)
            }
        };
        match (outcome, &source.tool) {
            (Err(Failure::Source(error)), Some(tool)) => Err(tool.about_result(error).into()),
            (outcome, _) => outcome,
        }
    }
}

/// Makes the pixels of some colours clear.
struct Clearing<'a> {
    out: &'a mut dyn Write,
    colors: &'a [[u8; 3]],
    rows: Vec<u8>,
}

impl Write for Clearing<'_> {
    fn write(&mut self, rows: &[u8]) -> io::Result<usize> {
        rows.clone_into(&mut self.rows);
        let is_listed = |pixel: &&mut [u8; 4]| self.colors.iter().any(|color| pixel.starts_with(color));
        self.rows.as_chunks_mut().0.iter_mut().filter(is_listed).for_each(|pixel| *pixel = [0; 4]);
        self.out.write_all(&self.rows).map(|()| rows.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// That of a picture that another source links to, or of its first frame.
pub fn picture_size(name: &str, path: PathBuf) -> Option<[u32; 2]> {
    let Form::Picture(picture) = inspect_picture(name, path)?.1.products.first()?.form else { return None };
    Some(picture.sides())
}

/// The pixels of such a picture, which had this hash.
fn decode_picture(name: &str, path: PathBuf, hash: u128) -> Result<Vec<u8>, Failure> {
    let found = inspect_picture(name, path).filter(|(_, imported)| imported.hash == hash);
    let ((source, imported), mut pixels) = (&found.ok_or_else(changed_during_build)?, Vec::new());
    match (Origin { source, imported, product: &imported.products[0] })
        .write(&mut Scratch::default(), &mut pixels)
    {
        Err(Failure::Source(error)) => Err(error.in_file(&source.path).into()),
        outcome => outcome.map(|()| pixels),
    }
}

/// For a picture that a font is cut from.
pub fn decode_whole_picture(extension: &str, bytes: &[u8]) -> Result<([u32; 2], Vec<u8>), Diagnostic> {
    let settings = Settings {
        kind: SourceKind::Texture,
        is_kind_given: true,
        extension: extension.to_owned(),
        ..Settings::default()
    };
    let (source, mut scratch, mut pixels) =
        (Source::new(String::new(), PathBuf::new(), settings), Scratch::default(), Vec::new());
    let reader = || SourceReader::new(bytes, bytes.len() as u64);
    let imported = inspect_input(Input::new(&source, reader(), &mut scratch, None))?;
    let Some(product @ Product { form: Form::Picture(picture), .. }) = imported.products.first() else {
        return Err(changed_during_build());
    };
    if picture.size() > crate::limits::MAX_GLYPH_PIXELS * 4 {
        return Err(Diagnostic::error("the picture is too large for a font").with_help("crop it"));
    }
    write_input(Input::new(&source, reader(), &mut scratch, None), product, &mut pixels)
        .map_err(Failure::about_source)?;
    let is_whole = pixels.len() as u64 == picture.size();
    is_whole
        .then_some((picture.sides(), pixels))
        .ok_or_else(|| damaged("it decodes to another size than its header gives"))
}

fn inspect_picture(name: &str, path: PathBuf) -> Option<(Source, Imported)> {
    let extension = names::extension(name);
    let kind = by_extension(&extension).map_or(SourceKind::Texture, |format| format.kind);
    let source = Source::new(
        name.to_owned(),
        path,
        Settings { kind, is_kind_given: true, extension, ..Settings::default() },
    );
    let reader =
        SourceReader::open(&source.path, source.path.metadata().ok().filter(|it| it.is_file())?.len())
            .ok()?;
    let imported = inspect_input(Input::new(&source, reader, &mut Scratch::default(), None)).ok()?;
    Some((source, imported))
}

//! Where outputs may go. Every command asks here before it writes a file that the user named.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use pack_runtime::format::MAGIC;

use crate::diagnostic::Diagnostic;
use crate::import::formats;
use crate::source::names;
use crate::source::paths::{folder_of, resolve};

/// How a report starts.
const PAGE_START: &[u8] = b"<!DOCTYPE html>";

/// The real places of a command's inputs, and of the outputs that it has named so far.
#[derive(Default)]
pub struct Guard {
    /// Each with what to call it.
    inputs: Vec<(PathBuf, &'static str)>,
    outputs: Vec<PathBuf>,
}

impl Guard {
    /// An input that is a folder stands for all that is in it.
    pub fn reading(mut self, role: &'static str, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.inputs.extend(inputs.into_iter().map(|input| (resolve(input.as_ref()), role)));
        self
    }

    /// For a pack or a page, which is never JSON as an editor's level is.
    pub fn allow_pack_or_page(&mut self, output: &Path) -> Result<(), Diagnostic> {
        self.allow_product(output)?;
        if names::extension(&output.to_string_lossy()) == "json" { refuse_replacing(output) } else { Ok(()) }
    }

    /// For a file that the packer generates, which may not take the place of a source.
    pub fn allow_product(&mut self, output: &Path) -> Result<(), Diagnostic> {
        self.allow(output)?;
        refuse_special(output)?;
        let (extension, place) = (names::extension(&output.to_string_lossy()), resolve(output));
        if formats::by_extension(&extension).is_some() || extension == "toml" {
            refuse_replacing(output)?;
        }
        if self.outputs.contains(&place) {
            let error = Diagnostic::error("this output is also another output");
            return Err(error.with_help("give each a name of its own").in_file(output));
        }
        self.outputs.push(place);
        Ok(())
    }

    /// For any output. One among the sources would be taken for a source, and would wake `watch` for ever.
    pub fn allow(&self, output: &Path) -> Result<(), Diagnostic> {
        let places = [resolve(output), resolve(folder_of(output))];
        let Some((input, role)) =
            self.inputs.iter().find(|(input, _)| places.iter().any(|place| place.starts_with(input)))
        else {
            return Ok(());
        };
        let error = if input.is_dir() {
            Diagnostic::error(format!("the output is inside the source folder {}", input.display()))
                .with_help("write it beside that folder, or anywhere else outside it")
        } else {
            Diagnostic::error(format!("this output is also {role}"))
                .with_help(format!("give it a name of its own, or it would replace {role}"))
        };
        Err(error.in_file(output))
    }
}

/// For an output whose extension is one that sources have.
pub fn refuse_replacing(output: &Path) -> Result<(), Diagnostic> {
    if is_replaceable(output) {
        return Ok(());
    }
    let extension = names::extension(&output.to_string_lossy());
    let error =
        Diagnostic::error(format!("this output would replace a .{extension} file, which may be a source"));
    Err(error
        .with_help("give it another name, such as one that ends with .mton for a pack or .html for a report")
        .in_file(output))
}

/// Whether the file is missing, empty, or a pack or a report whatever its name.
fn is_replaceable(path: &Path) -> bool {
    let mut head = Vec::new();
    let read = File::open(path).and_then(|file| file.take(PAGE_START.len() as u64).read_to_end(&mut head));
    !path.exists() || read.is_ok() && (head.is_empty() || head.starts_with(&MAGIC) || head == PAGE_START)
}

/// Renaming over a folder would fail late, and over a device would do harm.
pub fn refuse_special(output: &Path) -> Result<(), Diagnostic> {
    let names_folder =
        output.file_name().is_none() || output.to_string_lossy().ends_with(std::path::is_separator);
    if names_folder || output.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(Diagnostic::error("the output is a folder or a device")
            .with_help("give a file's name")
            .in_file(output));
    }
    Ok(())
}

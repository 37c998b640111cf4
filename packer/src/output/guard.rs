//! Where outputs may go. Every command asks here before it writes a file that the user named.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use pack_runtime::format::MAGIC;

use super::depfile;
use crate::diagnostic::Diagnostic;
use crate::source::names;
use crate::source::paths::{folder_of, resolve};

/// What the packer writes under a name that the user gives. Each replaces only an earlier one of its kind.
#[derive(Clone, Copy)]
pub enum Generated {
    Pack,
    /// A file whose name is the pack's with a suffix, and so is the packer's own.
    BesidePack,
    Code,
    Depfile,
    Report,
    Save,
}

impl Generated {
    /// Whether this file is one, given its start.
    fn is(self, path: &Path, start: &[u8]) -> bool {
        let text = String::from_utf8_lossy(start);
        match self {
            // One that is damaged may have lost its signature.
            Self::Pack => start.starts_with(&MAGIC) || names::extension(&path.to_string_lossy()) == "mton",
            Self::BesidePack => true,
            Self::Code => {
                text.lines().next().is_some_and(|line| line.contains(" Written by `packer build --emit-"))
            }
            Self::Depfile => depfile::is_generated(&text),
            Self::Report => text.contains("<title>Pack report</title>"),
            Self::Save => start.starts_with(b"\x89LBP"),
        }
    }

    fn check_replaces(self, path: &Path) -> Result<(), Diagnostic> {
        const ENOUGH_TO_TELL: u64 = 4096;
        let mut start = Vec::new();
        let read = File::open(path).and_then(|file| file.take(ENOUGH_TO_TELL).read_to_end(&mut start));
        if !path.exists() || read.is_ok_and(|len| len == 0) || self.is(path, &start) {
            return Ok(());
        }
        let error = Diagnostic::error(
            "this output would replace a file that the packer did not write for that purpose",
        );
        Err(error
            .with_help("give the output another name, or delete that file if you don't need it")
            .in_file(path))
    }
}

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

    /// For a file that the packer generates.
    pub fn allow_product(&mut self, output: &Path, generated: Generated) -> Result<(), Diagnostic> {
        self.allow(output)?;
        refuse_special(output)?;
        let place = resolve(output);
        if self.outputs.contains(&place) {
            let error = Diagnostic::error("this output is also another output");
            return Err(error.with_help("give each a name of its own").in_file(output));
        }
        self.outputs.push(place);
        generated.check_replaces(output)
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

//! A program that `run` names, as it is found on this machine.

use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_128;

use super::inputs;
use crate::config::Converter;
use crate::diagnostic::Diagnostic;
use crate::source::Tracker;
use crate::source::walk::Found;

/// Raise this when a program would be started in another way.
const VERSION: u32 = 1;

#[derive(Debug)]
pub struct Installed {
    /// Absolute.
    pub program: PathBuf,
    /// The program first. Each is relative to the source folder, or absolute.
    pub files: Vec<PathBuf>,
    /// Of all that decides a result, but for the source. The program's place is no part of it.
    pub fingerprint: u128,
}

impl Installed {
    /// `listing` is every file of the source folder.
    pub fn find(
        converter: &Converter,
        listing: &[Found],
        folder: &Path,
        tracker: &Tracker,
    ) -> Result<Self, Diagnostic> {
        let Converter { program: name, arguments, output, place, .. } = converter;
        let root = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        let program = inputs::find_program(name, &root).map_err(|error| place.blame(error))?;
        let used =
            inputs::find_used(converter, listing, &root, folder).map_err(|error| place.blame(error))?;
        let files: Vec<_> =
            [program.strip_prefix(&root).unwrap_or(&program).to_owned()].into_iter().chain(used).collect();
        let hashes: Vec<_> = files.iter().map(|file| tracker.depend_on(file)).collect();
        let used: Vec<_> = files[1..].iter().map(|file| file.display().to_string()).collect();
        let described = postcard::to_stdvec(&(VERSION, name, arguments, output, used, hashes));
        Ok(Self { program, files, fingerprint: xxh3_128(&described.expect("these are plain data")) })
    }
}

//! One converter, with the files that decide its results.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::installed::Installed;
use super::program::{Ending, Launch, OUT, SCRIPT_HELP};
use crate::cache::{Cache, Results};
use crate::config::Converter;
use crate::diagnostic::{Diagnostic, changed_during_build};
use crate::import::surroundings::Surroundings;
use crate::source::walk::Found;
use crate::source::{SourceReader, Stamp, hash_file, names, sniff};

/// Looking at every used file after every run would take quadratic time, so runs share a look.
const FILES_PER_RUN: usize = 16;

#[derive(Debug)]
pub struct Tool {
    converter: Arc<Converter>,
    pub installed: Installed,
    results: Results,
    /// The key and the hash of each result since the last look at the used files.
    unconfirmed: Mutex<Vec<[u128; 2]>>,
}

/// Where the bytes that an importer read came from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Converted {
    pub key: u128,
    pub source_hash: u128,
}

impl Tool {
    /// `listing` is every file of the source folder.
    pub fn find(
        converter: &Arc<Converter>,
        listing: &[Found],
        around: &Surroundings,
    ) -> Result<Self, Diagnostic> {
        let Converter { program: name, place, .. } = &**converter;
        let Some(results) = around.results else {
            let error =
                Diagnostic::error(format!("the rule for `{}` would start the program `{name}`", place.glob));
            return Err(
                place.blame(error.with_help("if you trust this folder, allow that with `--allow-run`"))
            );
        };
        let installed = Installed::find(converter, listing, around.root, around.tracker)?;
        Ok(Self {
            converter: Arc::clone(converter),
            installed,
            results: results.clone(),
            unconfirmed: Mutex::default(),
        })
    }

    pub fn result_path(&self, hash: u128) -> PathBuf {
        self.results.path(hash)
    }

    /// Says that a diagnostic is about the result, not the source.
    pub fn about_result(&self, diagnostic: Diagnostic) -> Diagnostic {
        let diagnostic = diagnostic.prefixed(&format!("in what `{}` made of it: ", self.converter.program));
        if diagnostic.position().is_some() || !diagnostic.is_error() || diagnostic.is_from_system() {
            return diagnostic;
        }
        diagnostic.with_help("check that the rule's arguments make what its `output` says")
    }

    /// Gives the hash of the result. The program runs only if neither this pack's results nor the cache have it.
    pub fn convert(
        &self,
        source: &Path,
        size: u64,
        extension: &str,
        around: &Surroundings,
    ) -> Result<(u128, Converted), Diagnostic> {
        let input = source.strip_prefix(around.root).unwrap_or(source);
        let mut reader = SourceReader::open(source, size)?;
        level_tools::source::refuse_lfs_pointer(reader.peek(sniff::HEAD)?)?;
        let source_hash = reader.finish()?;

        let description = format!(
            "{}\0{}\0{source_hash}",
            self.installed.fingerprint,
            names::asset_name(around.root, source)
        );
        let key = xxh3_128(description.as_bytes());
        let converted = Converted { key, source_hash };
        if let Some(hash) = self.results.find(key) {
            around.cache.filter(|cache| !cache.has(key)).inspect(|cache| self.share(cache, key, hash));
            return Ok((hash, converted));
        }
        let unwritable = |error| self.unwritable(&error);
        let workshop = self.results.workshop().map_err(unwritable)?;
        let output = workshop.path().join("out").with_extension(extension);
        let is_cached = take_from_cache(key, &output, around).map_err(unwritable)?;
        if !is_cached {
            self.run(input, &output, source_hash, around)
                .map_err(|error| self.check_used(around).err().unwrap_or(error))?;
        }
        let hash = self.results.keep(&output).map_err(unwritable)?;
        if is_cached {
            self.results.file_under(key, hash).map_err(unwritable)?;
        } else {
            let mut unconfirmed = self.unconfirmed.lock().unwrap_or_else(PoisonError::into_inner);
            unconfirmed.push([key, hash]);
            if unconfirmed.len() * FILES_PER_RUN >= self.installed.files.len() {
                self.confirm(&mut unconfirmed, around).inspect_err(|_| _ = unconfirmed.pop())?;
            }
        }
        Ok((hash, converted))
    }

    /// Call it after the last conversion. If it fails, no result may be used or remembered.
    pub fn finish(&self, around: &Surroundings) -> Result<(), Diagnostic> {
        let mut unconfirmed = self.unconfirmed.lock().unwrap_or_else(PoisonError::into_inner);
        if unconfirmed.is_empty() { Ok(()) } else { self.confirm(&mut unconfirmed, around) }
    }

    /// A result made of other bytes than its key's would spoil every later build.
    fn confirm(&self, results: &mut Vec<[u128; 2]>, around: &Surroundings) -> Result<(), Diagnostic> {
        self.check_used(around)?;
        for &[key, hash] in &*results {
            self.results.file_under(key, hash).map_err(|error| self.unwritable(&error))?;
            around.cache.inspect(|cache| self.share(cache, key, hash));
        }
        results.clear();
        Ok(())
    }

    fn check_used(&self, around: &Surroundings) -> Result<(), Diagnostic> {
        let Some(file) = self.installed.files.iter().find(|file| !around.tracker.is_unchanged(file)) else {
            return Ok(());
        };
        let message =
            format!("{}, which `{}` uses, changed during the build", file.display(), self.converter.program);
        Err(Diagnostic::error(message)
            .with_help("build again; if the program itself writes to that file, end its name with .log"))
    }

    fn share(&self, cache: &Cache, key: u128, hash: u128) {
        cache.put(key, |out| io::copy(&mut File::open(self.results.path(hash))?, out).map(drop));
    }

    fn unwritable(&self, error: &io::Error) -> Diagnostic {
        Diagnostic::io(&format!("keep its result in {}", self.results.folder().display()), error)
    }

    fn run(
        &self,
        input: &Path,
        output: &Path,
        source_hash: u128,
        around: &Surroundings,
    ) -> Result<(), Diagnostic> {
        let Converter { program: name, arguments, place, .. } = &*self.converter;
        let (log, source) = (&output.with_file_name("printed"), around.root.join(input));
        let launch =
            Launch { program: &self.installed.program, arguments, folder: around.root, input, output, log };
        let stamp = Stamp::at(&source);
        let has_new_bytes = || hash_file(&source) != Some(source_hash);
        let ending = launch.run(around.workers, &|| {
            self.check_used(around).is_err() || Stamp::at(&source) != stamp && has_new_bytes()
        });

        if has_new_bytes() {
            return Err(changed_during_build().with_help(format!(
                "build again; if `{name}` itself changes `{{in}}`, have it write to `{OUT}` instead"
            )));
        }
        let error = match ending {
            Ok(Ending::Exited(status)) if !status.success() => {
                Diagnostic::error(format!("`{name}` failed on it ({status})"))
                    .with_help("mend the file, or the rule's arguments")
            }
            Ok(Ending::Exited(_)) if launch.has_result() => return Ok(()),
            Ok(Ending::Exited(_)) => {
                Diagnostic::error(format!("`{name}` wrote no file at `{OUT}`, and gave no result"))
                    .with_help(format!("give it `{OUT}` as an argument, or have it print its result"))
            }
            Ok(Ending::Stopped) => {
                around.workers.has_stopped_a_program.store(around.workers.should_stop_programs(), Relaxed);
                return Err(Diagnostic::error(format!("`{name}` was stopped before it had finished"))
                    .with_help("build again"));
            }
            Ok(Ending::WantedTerminal) => {
                Diagnostic::error(format!("`{name}` waits for an answer on the terminal"))
                    .with_help("give it an argument that keeps it from asking")
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Diagnostic::io(&format!("start `{name}`"), &error).with_help(SCRIPT_HELP)
            }
            Err(error) => Diagnostic::io(&format!("start `{name}`"), &error),
        };
        let printed = launch.printed().unwrap_or_default();
        Err(place.blame(error.quoting(printed.split(['\n', '\r']).filter(|line| !line.trim().is_empty()))))
    }
}

fn take_from_cache(key: u128, output: &Path, around: &Surroundings) -> io::Result<bool> {
    let Some(cache) = around.cache.filter(|cache| cache.has(key)) else { return Ok(false) };
    let is_found = cache.get(key, &mut File::create(output)?)?;
    if !is_found {
        std::fs::remove_file(output)?;
    }
    Ok(is_found)
}

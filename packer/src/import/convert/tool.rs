//! One converter, with the files that decide its results.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::program::{Launch, OUT};
use crate::cache::Results;
use crate::config::Converter;
use crate::diagnostic::{Diagnostic, changed_during_build};
use crate::import::dependencies::Dependencies;
use crate::import::surroundings::Surroundings;
use crate::source::walk::Found;
use crate::source::{SourceReader, hash_file, names, sniff};

/// Raise this when a program would be started in another way.
const VERSION: u32 = 1;

/// An argument outside the source folder counts as an input only if it is a script. It may be a log otherwise.
const SCRIPTS: [&str; 13] =
    ["sh", "bash", "py", "js", "mjs", "ts", "rb", "pl", "lua", "ps1", "bat", "jar", "awk"];

#[derive(Debug)]
pub struct Tool {
    converter: Arc<Converter>,
    /// Absolute.
    program: PathBuf,
    /// The program first. Each is relative to the source folder, or absolute.
    files: Vec<PathBuf>,
    results: Results,
}

/// Where the bytes that an importer read came from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Converted {
    pub key: u128,
    pub source_hash: u128,
    pub dependencies: Dependencies,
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
        let root = std::path::absolute(around.root).unwrap_or_else(|_| around.root.to_owned());
        let program = which::which_in(name, std::env::var_os("PATH"), &root).map_err(|_| {
            let error =
                Diagnostic::io(&format!("start `{name}`"), &io::Error::other("there is no such program"));
            place.blame(
                error.with_help("install it, or give its path from the source folder and make it executable"),
            )
        })?;
        let program = std::path::absolute(&program).unwrap_or(program);

        let mut used = BTreeSet::from_iter(converter.used_paths.iter().map(|path| without_dots(path)));
        if let Some(missing) = used.iter().find(|path| !root.join(path).is_file()) {
            let error = Diagnostic::io(
                &format!("read {}, which the rule `uses`", missing.display()),
                &io::Error::other("there is no such file"),
            );
            return Err(place.blame(error.with_help("give its path from the source folder")));
        }
        let matching =
            listing.iter().filter(|file| converter.used_globs.iter().any(|glob| glob.matches(&file.name)));
        used.extend(matching.filter_map(|file| file.path.strip_prefix(around.root).ok()).map(Path::to_owned));
        for word in
            converter.arguments.iter().map(|word| word.split_once('=').map_or(&**word, |(_, value)| value))
        {
            let path = without_dots(Path::new(word));
            let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
            if (is_inside || SCRIPTS.contains(&&*names::extension(word))) && root.join(&path).is_file() {
                used.insert(path);
            }
        }
        let files =
            [program.strip_prefix(&root).unwrap_or(&program).to_owned()].into_iter().chain(used).collect();
        Ok(Self { converter: Arc::clone(converter), program, files, results: results.clone() })
    }

    /// All that decides a result, but for the contents of files. The program's place is no part of it.
    pub fn description(&self) -> String {
        let Converter { program, arguments, output, .. } = &*self.converter;
        let mut text =
            format!("run {VERSION} {}\0{program}\0{}", output.as_deref().unwrap_or(""), arguments.len());
        text.extend(arguments.iter().map(|argument| format!("\0{argument}")));
        text.extend(self.files[1..].iter().map(|file| format!("\0{}", file.display())));
        text
    }

    pub fn program(&self) -> &Path {
        &self.program
    }

    pub fn result_path(&self, hash: u128) -> PathBuf {
        self.results.path(hash)
    }

    /// Says that a diagnostic is about the result, not the source.
    pub fn about_result(&self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.prefixed(&format!("in what `{}` made of it: ", self.converter.program))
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
        let mut dependencies = Dependencies::default();
        self.files.iter().for_each(|file| dependencies.add(file, around.tracker));
        let mut reader = SourceReader::open(source, size)?;
        sniff::refuse_lfs_pointer(reader.peek(sniff::HEAD)?)?;
        let source_hash = reader.finish()?;

        let mut description =
            format!("{}\0{}\0{source_hash}", self.description(), names::asset_name(around.root, source));
        description.extend(dependencies.hashes().map(|hash| format!(" {hash}")));
        let key = xxh3_128(description.as_bytes());
        let unwritable = |error| {
            Diagnostic::io(&format!("keep its result in {}", self.results.folder().display()), &error)
        };
        let (hash, is_new) = match self.results.find(key) {
            Some(hash) => (hash, false),
            None => {
                let workshop = self.results.workshop().map_err(unwritable)?;
                let output = workshop.path().join("out").with_extension(extension);
                let is_cached = take_from_cache(key, &output, around).map_err(unwritable)?;
                if !is_cached {
                    self.run(input, &output, around)?;
                    // A result made of other bytes than its key's would spoil every later build.
                    if hash_file(source) != Some(source_hash) {
                        return Err(changed_during_build());
                    }
                    if let Some(file) = self.files.iter().find(|file| !around.tracker.is_unchanged(file)) {
                        let error = Diagnostic::error(format!(
                            "{}, which its converter uses, changed during the build",
                            file.display()
                        ));
                        return Err(error.with_help("build again; if the program writes to that file, move it out of the source folder"));
                    }
                }
                (self.results.keep(key, &output).map_err(unwritable)?, !is_cached)
            }
        };
        if let Some(cache) = around.cache.filter(|cache| is_new || !cache.has(key)) {
            cache.put(key, |out| io::copy(&mut File::open(self.results.path(hash))?, out).map(drop));
        }
        Ok((hash, Converted { key, source_hash, dependencies }))
    }

    fn run(&self, input: &Path, output: &Path, around: &Surroundings) -> Result<(), Diagnostic> {
        let Converter { program: name, arguments, place, .. } = &*self.converter;
        let log = &output.with_file_name("printed");
        let launch = Launch { program: &self.program, arguments, folder: around.root, input, output, log };
        let error = match launch.run(around.workers) {
            Ok(Some(status)) if status.success() && output.is_file() => return Ok(()),
            Ok(Some(status)) if status.success() => {
                Diagnostic::error(format!("`{name}` wrote no file at `{OUT}`")).with_help(format!(
                    "check the rule's arguments; without `{OUT}`, what it prints is taken instead"
                ))
            }
            Ok(Some(status)) => Diagnostic::error(format!("`{name}` failed on it ({status})"))
                .with_help("mend the file, or the rule's arguments"),
            Ok(None) => {
                return Err(Diagnostic::error(format!("`{name}` was interrupted")).with_help("build again"));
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

fn without_dots(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != Component::CurDir).collect()
}

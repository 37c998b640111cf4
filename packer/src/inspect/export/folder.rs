//! Writes files below one folder and nowhere else, whatever names a pack holds.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufWriter, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use crate::diagnostic::{Diagnostic, Failure, counted};
use crate::inspect::said::Said;
use crate::output::guard::Guard;
use crate::source::hash_file;
use crate::source::names::{self, fold_case, without_extension};
use crate::source::paths::folder_of;

pub struct Folder<'a> {
    root: &'a Path,
    /// With their case folded: every name in the pack, and every name made up since.
    taken: HashSet<String>,
    guard: Guard,
    overwrite: bool,
    is_disk_full: bool,
    written: usize,
    pub errors: Vec<Diagnostic>,
}

impl<'a> Folder<'a> {
    pub fn create<'n>(
        root: &'a Path,
        names: impl Iterator<Item = &'n str>,
        guard: Guard,
        overwrite: bool,
    ) -> Result<Self, Diagnostic> {
        fs::create_dir_all(root).map_err(|error| Diagnostic::io("make the folder", &error).in_file(root))?;
        let taken = names
            .flat_map(|name| [name, name.rsplit_once('#').map_or(name, |(file, _)| file)])
            .map(fold_case)
            .collect();
        Ok(Self { root, taken, guard, overwrite, is_disk_full: false, written: 0, errors: Vec::new() })
    }

    /// Gives the file `extension` if its name has another. A failure is noted, and the rest go on unless the disk is full.
    pub fn write(
        &mut self,
        name: &str,
        extension: Option<&str>,
        fill: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
    ) {
        if self.is_disk_full {
            return;
        }
        let name = match extension.filter(|&extension| names::extension(name) != extension) {
            Some(extension) => self.unused_name(name, extension),
            None => name.to_owned(),
        };
        let error = match self.safe_path(&name).and_then(|path| self.write_to(&path, fill)) {
            Ok(()) => return self.written += 1,
            Err(Failure::Source(error)) => error,
            Err(Failure::Output(error)) => {
                self.is_disk_full = matches!(
                    error.kind(),
                    ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge
                );
                Diagnostic::io(
                    if self.is_disk_full { "write it, or the files after it" } else { "write it" },
                    &error,
                )
            }
        };
        self.errors.push(error.in_file(&self.root.join(name.trim_start_matches('/'))));
    }

    pub fn finish(self) -> Said {
        let results = format!("extracted {} to {}\n", counted(self.written, "file"), self.root.display());
        Said { results, diagnostics: self.errors }
    }

    /// `a.ogg` becomes `a.wav`, or `a.ogg.wav` if the pack has an `a.wav` too.
    fn unused_name(&mut self, name: &str, extension: &str) -> String {
        // A sheet and its frames keep their whole names, so that they stay together and apart from other pictures.
        let is_of_sheet = extension == "json" || names::extension(name).contains('#');
        let mut candidate =
            format!("{}.{extension}", if is_of_sheet { name } else { without_extension(name) });
        let mut longer = name.to_owned();
        while !self.taken.insert(fold_case(&candidate)) {
            longer = format!("{longer}.{extension}");
            candidate.clone_from(&longer);
        }
        candidate
    }

    fn safe_path(&self, name: &str) -> Result<PathBuf, Failure> {
        if !name.split('/').all(is_plain) {
            let error =
                Diagnostic::error(format!("the name {name:?} is not a safe path, so it was not extracted"));
            return Err(error.with_help("read it with `packer cat`").into());
        }
        let mut path = self.root.to_owned();
        for part in name.split('/') {
            if !path.is_dir() {
                fs::create_dir(&path)?;
            }
            path.push(part);
            if path.is_symlink() {
                let error = Diagnostic::error(format!(
                    "{} is a link, which could lead outside the folder",
                    path.display()
                ));
                return Err(error.with_help("extract into an empty folder").into());
            }
        }
        Ok(path)
    }

    fn write_to(
        &self,
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.guard.allow(path)?;
        let folder = folder_of(path);
        let mut out =
            BufWriter::new(tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?);
        fill(&mut out)?;
        let file = out.into_inner().map_err(std::io::IntoInnerError::into_error)?;
        if !self.overwrite
            && path.exists()
            && (!path.is_file() || hash_file(path).is_none_or(|old| Some(old) != hash_file(file.path())))
        {
            let error = Diagnostic::error("a different file is already there, and was kept");
            return Err(error.with_help("extract into an empty folder, or replace it with `--force`").into());
        }
        Ok(file.persist(path).map(drop).map_err(|refusal| refusal.error)?)
    }
}

/// Whether this names one entry of a folder. The packer never writes a hidden name, so `.git` is refused too.
fn is_plain(part: &str) -> bool {
    let is_one_entry = Path::new(part).components().eq([Component::Normal(part.as_ref())]);
    let is_special =
        part.starts_with('.') || part.contains('\0') || cfg!(windows) && is_special_on_windows(part);
    is_one_entry && !is_special
}

fn is_special_on_windows(part: &str) -> bool {
    let stem = part.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let is_port = (stem.starts_with("COM") || stem.starts_with("LPT"))
        && stem.chars().count() == 4
        && stem.ends_with(char::is_numeric);
    is_port
        || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&&*stem)
        || part.contains(':')
        || part.ends_with(['.', ' '])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn devices_streams_and_trimmed_names_are_special_on_windows() {
        assert!(
            ["nul.png", "COM1", "a.png:stream", "folder ", "name."].into_iter().all(is_special_on_windows)
        );
        assert!(!["null.png", "comb.png", "a b.png"].into_iter().any(is_special_on_windows));
    }
}

//! `--cache`: costly results in a folder that any number of builds may use at once.
//!
//! There are no locks and no index, since a synced folder would keep neither. An entry appears by a rename,
//! and is trusted only by its own checksum. Whatever goes wrong here costs only time.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use walkdir::WalkDir;

use super::entry;
use crate::diagnostic::Diagnostic;
use crate::source::paths::folder_of;

pub const DEFAULT_LIMIT: u64 = 4 << 30;

/// Nothing outside this folder is ever removed. Its number is that of the entries' layout.
const OWN_FOLDER: &str = "mton-1";
const UNFINISHED: &str = ".partial";

/// An entry's time says when it was last used, to within this, so that reading seldom means writing.
const HOUR: Duration = Duration::from_secs(3600);

pub struct Cache {
    folder: PathBuf,
    limit: u64,
    /// Under `--force`, entries are replaced and never read.
    is_trusted: bool,
    has_grown: AtomicBool,
    trouble: Mutex<Option<io::Error>>,
}

impl Cache {
    pub fn new(folder: &Path, limit: u64, is_trusted: bool) -> Self {
        let (has_grown, trouble) = Default::default();
        Self { folder: folder.join(OWN_FOLDER), limit, is_trusted, has_grown, trouble }
    }

    pub fn has(&self, key: u128) -> bool {
        self.is_trusted && self.path(key).is_file()
    }

    /// False if there is no sound entry, in which case `out` may have been given rubbish. An error is `out`'s.
    pub fn get(&self, key: u128, out: &mut dyn Write) -> io::Result<bool> {
        let path = self.path(key);
        let Some(file) = self.has(key).then(|| File::open(&path).ok()).flatten() else { return Ok(false) };
        if file.metadata().is_ok_and(|metadata| age(&metadata) > HOUR) {
            let _ = File::options().write(true).open(&path).and_then(|it| touch(&it));
        }
        entry::read(key, &file, out)
    }

    pub fn put(&self, key: u128, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        let path = self.path(key);
        let write = || {
            fs::create_dir_all(folder_of(&path))?;
            // Made as any other file is, so that the rest of a team may read it.
            let file = tempfile::Builder::new()
                .suffix(UNFINISHED)
                .make_in(folder_of(&path), |path| File::create_new(path))?;
            let mut out = BufWriter::new(file);
            entry::write(key, &mut out, fill)?;
            out.into_inner()?.persist(&path)?;
            Ok(())
        };
        match write() {
            Ok(()) => self.has_grown.store(true, Relaxed),
            // Windows won't replace an entry that another build is reading.
            Err(_) if path.is_file() => {}
            Err(error) => *self.trouble.lock().unwrap_or_else(PoisonError::into_inner) = Some(error),
        }
    }

    /// Brings the cache back within its limit, and gives a warning if it could not be written to.
    pub fn tidy(&self) -> Option<Diagnostic> {
        if self.has_grown.swap(false, Relaxed) {
            self.remove_least_used();
        }
        let error = self.trouble.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        let warning = Diagnostic::warning(format!("cannot add to the cache: {error}"));
        Some(
            warning
                .with_help("check its path, its permissions and the space on its disk")
                .in_file(folder_of(&self.folder)),
        )
    }

    fn remove_least_used(&self) {
        let mut entries = Vec::new();
        for file in WalkDir::new(&self.folder).min_depth(2).max_depth(2).into_iter().flatten() {
            let Some(metadata) = file.metadata().ok().filter(fs::Metadata::is_file) else { continue };
            if !file.file_name().to_string_lossy().ends_with(UNFINISHED) {
                entries.push((metadata.modified().ok(), metadata.len(), file.into_path()));
            } else if age(&metadata) > HOUR {
                let _ = fs::remove_file(file.path());
            }
        }
        entries.sort_unstable();
        let mut room = self.limit;
        for (_, size, path) in entries.into_iter().rev() {
            if size > room {
                let _ = fs::remove_file(path);
            }
            // One entry that could never fit must not push out all the others.
            if size <= self.limit {
                room = room.saturating_sub(size);
            }
        }
    }

    fn path(&self, key: u128) -> PathBuf {
        self.folder.join(format!("{:x}", key >> 124)).join(format!("{key:032x}"))
    }
}

fn age(metadata: &fs::Metadata) -> Duration {
    metadata.modified().ok().and_then(|time| time.elapsed().ok()).unwrap_or_default()
}

/// Only a file's owner may give it a chosen time, but whoever may write to it may give it the present one.
#[cfg(unix)]
fn touch(file: &File) -> io::Result<()> {
    let now = rustix::fs::Timespec { tv_sec: 0, tv_nsec: rustix::fs::UTIME_NOW };
    Ok(rustix::fs::futimens(file, &rustix::fs::Timestamps { last_access: now, last_modification: now })?)
}

#[cfg(not(unix))]
fn touch(file: &File) -> io::Result<()> {
    file.set_modified(std::time::SystemTime::now())
}

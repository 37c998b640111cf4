//! The folder of saves: its files' names, and durable steps built from single file operations.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::storage::{Lock, Storage};
use crate::container::{self, Head, MAX_FILE_BYTES, PREFIX_BYTES};
use crate::{Error, Header, Result};

pub(super) const SAVE: &str = "sav";
pub(super) const BACKUP: &str = "bak";
pub(super) const TEMPORARY: &str = "tmp";
pub(super) const LOCK: &str = "lock";

/// Half a second in all, for a virus scanner or an indexer to let go of a file.
const RETRY_WAITS_MS: [u64; 7] = [1, 4, 10, 25, 60, 130, 270];

#[derive(Clone, Debug)]
pub(super) struct Folder {
    pub path: PathBuf,
    pub storage: Arc<dyn Storage>,
}

impl Folder {
    pub fn file(&self, slot: u32, extension: &str) -> PathBuf {
        self.path.join(format!("slot-{slot}.{extension}"))
    }

    /// The slots that have a file with one of these extensions.
    pub fn slot_numbers(&self, extensions: &[&str]) -> Result<BTreeSet<u32>> {
        let names = if_found(self.storage.list(self.openable_path()))
            .map_err(|e| Error::io("list the saves", &self.path, &e))?;
        let number = |name: &String| {
            let (digits, extension) = name.strip_prefix("slot-")?.split_once('.')?;
            let number: u32 = digits.parse().ok()?;
            (extensions.contains(&extension) && number.to_string() == digits).then_some(number)
        };
        Ok(names.iter().flatten().filter_map(number).collect())
    }

    /// `None` only if the file is not there.
    pub fn read(&self, path: &Path) -> Result<Option<Vec<u8>>> {
        let length = if_found(self.storage.length(path)).map_err(|e| Error::io("read", path, &e))?;
        let Some(length) = length else { return Ok(None) };
        container::check_size(length.try_into().unwrap_or(usize::MAX)).map_err(|e| e.in_file(path))?;
        self.read_start(path, MAX_FILE_BYTES)
    }

    /// Enough of a file to parse its head, or to tell why that fails.
    pub fn read_head(&self, path: &Path) -> Result<Option<Vec<u8>>> {
        let mut limit = PREFIX_BYTES;
        loop {
            let Some(start) = self.read_start(path, limit)? else { return Ok(None) };
            // Between two reads, another process may put a file with a longer head in its place.
            match container::head_length(&start) {
                Ok(length) if length > limit => limit = length,
                _ => return Ok(Some(start)),
            }
        }
    }

    /// `None` if the file is not there, or its head is not sound.
    pub fn header(&self, slot: u32, extension: &str) -> Result<Option<Header>> {
        let start = self.read_head(&self.file(slot, extension))?;
        Ok(start.and_then(|start| Some(Head::read(&start).ok()?.header)))
    }

    fn read_start(&self, path: &Path, limit: usize) -> Result<Option<Vec<u8>>> {
        if_found(retry(|| self.storage.read(path, limit))).map_err(|e| Error::io("read", path, &e))
    }

    /// Takes the slot's lock, creating the folder if need be. `None` if someone else holds it.
    pub fn lock(&self, slot: u32) -> Result<Option<Box<dyn Lock>>> {
        let path = self.file(slot, LOCK);
        // The lock file is made last, so it shows that the folder was not left half made.
        if if_found(self.storage.length(&path)).map_err(|e| Error::io("lock the slot", &path, &e))?.is_none()
        {
            self.create().map_err(|e| Error::io("create the folder", &self.path, &e))?;
        }
        self.storage.lock(&path).map_err(|e| Error::io("lock the slot", &path, &e))
    }

    /// Creates the folder and its parents, so that they too outlast a power cut.
    fn create(&self) -> io::Result<()> {
        let from_the_inside: Vec<&Path> = self.path.ancestors().map(or_current).collect();
        for pair in from_the_inside.windows(2).rev() {
            self.storage.create_folder(pair[0])?;
            self.storage.sync_folder(pair[1])?;
        }
        Ok(())
    }

    /// Puts `bytes` safely on the disk under the slot's temporary name, and gives that name.
    pub fn stage(&self, slot: u32, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.file(slot, TEMPORARY);
        self.remove(&path)?;
        let written =
            retry(|| self.storage.write(&path, bytes)).and_then(|()| retry(|| self.storage.sync_file(&path)));
        if let Err(error) = written {
            // Give back the space of half a file; the first error is the one to report.
            let _ = self.storage.remove(&path);
            return Err(Error::io("write", &path, &error));
        }
        Ok(path)
    }

    /// Stores a copy as `slot-N.LABEL.kept`, or `slot-N.LABEL-2.kept` and so on if that is taken.
    pub fn keep_aside(&self, slot: u32, label: &str, bytes: &[u8]) -> Result<()> {
        let mut path = self.file(slot, &format!("{label}.kept"));
        for attempt in 2u64.. {
            match self.read(&path)? {
                Some(kept) if kept == bytes => break,
                Some(_) => path = self.file(slot, &format!("{label}-{attempt}.kept")),
                None => {
                    self.rename(&self.stage(slot, bytes)?, &path)?;
                    break;
                }
            }
        }
        self.sync()
    }

    pub fn rename(&self, from: &Path, to: &Path) -> Result<()> {
        retry(|| self.storage.rename(from, to)).map_err(|e| Error::io("replace the file", to, &e))
    }

    pub fn remove(&self, path: &Path) -> Result<()> {
        if_found(retry(|| self.storage.remove(path))).map(drop).map_err(|e| Error::io("delete", path, &e))
    }

    pub fn sync(&self) -> Result<()> {
        (self.storage.sync_folder(self.openable_path()))
            .map_err(|e| Error::io("sync the folder", &self.path, &e))
    }

    fn openable_path(&self) -> &Path {
        or_current(&self.path)
    }
}

/// The empty path joins like `.`, but the system does not open it.
fn or_current(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

/// Windows denies access to a file for as long as another program has it open.
fn retry<T>(mut operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const SHARING_OR_LOCK_VIOLATION: [Option<i32>; 2] = [Some(32), Some(33)];
    let may_pass = |error: &io::Error| {
        error.kind() == io::ErrorKind::PermissionDenied
            || (cfg!(windows) && SHARING_OR_LOCK_VIOLATION.contains(&error.raw_os_error()))
    };
    for wait in RETRY_WAITS_MS {
        match operation() {
            Err(error) if may_pass(&error) => std::thread::sleep(Duration::from_millis(wait)),
            result => return result,
        }
    }
    operation()
}

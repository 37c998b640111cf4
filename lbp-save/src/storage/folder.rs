//! A folder on a disk as a [`Storage`]: durable steps built from single file operations.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{FileSystem, Storage, StorageLock};
use crate::Error;
use crate::container::{self, MAX_FILE_BYTES};
use crate::durable::retry;

/// The extension under which a slot's files are written, before they get their names.
pub(crate) const TEMPORARY: &str = "tmp";

pub(crate) struct Folder {
    pub path: PathBuf,
    pub system: Arc<dyn FileSystem>,
}

impl Storage for Folder {
    fn list(&self) -> io::Result<Vec<String>> {
        let names = if_found(self.system.list(or_current(&self.path)));
        Ok(names.map_err(cannot("list the saves", &self.path))?.unwrap_or_default())
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let path = self.path.join(name);
        let length = if_found(self.system.length(&path)).map_err(cannot("read", &path))?;
        let Some(length) = length else { return Ok(None) };
        container::check_size(length.try_into().unwrap_or(usize::MAX)).map_err(io::Error::other)?;
        self.read_start(name, MAX_FILE_BYTES)
    }

    fn read_start(&self, name: &str, length: usize) -> io::Result<Option<Vec<u8>>> {
        let path = self.path.join(name);
        if_found(retry(|| self.system.read(&path, length))).map_err(cannot("read", &path))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.rename(&self.stage(name, bytes)?, name)?;
        self.sync()
    }

    fn write_with_backup(&self, name: &str, bytes: &[u8], backup: &str) -> io::Result<()> {
        let staged = self.stage(name, bytes)?;
        self.rename(&self.path.join(name), backup)?;
        self.rename(&staged, name)?;
        self.sync()
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.unlink(&self.path.join(name))?;
        self.sync()
    }

    /// Also creates the folder if need be, as every write comes after a lock.
    fn lock(&self, name: &str) -> io::Result<Option<StorageLock>> {
        let path = self.path.join(name);
        // The lock file is made last, so it shows that the folder was not left half made.
        if if_found(self.system.length(&path)).map_err(cannot("lock the slot", &path))?.is_none() {
            self.create().map_err(cannot("create the folder", &self.path))?;
        }
        self.system.lock(&path).map_err(cannot("lock the slot", &path))
    }
}

impl Folder {
    /// Creates the folder and its parents, so that they too outlast a power cut.
    fn create(&self) -> io::Result<()> {
        let from_the_inside: Vec<&Path> = self.path.ancestors().map(or_current).collect();
        for pair in from_the_inside.windows(2).rev() {
            self.system.create_folder(pair[0])?;
            self.system.sync_folder(pair[1])?;
        }
        Ok(())
    }

    /// Puts `bytes` safely on the disk under the slot's temporary name, and gives that path.
    fn stage(&self, name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
        let slot = name.split_once('.').map_or(name, |(slot, _)| slot);
        let path = self.path.join(format!("{slot}.{TEMPORARY}"));
        self.unlink(&path)?;
        let written =
            retry(|| self.system.write(&path, bytes)).and_then(|()| retry(|| self.system.sync_file(&path)));
        if let Err(error) = written {
            // Give back the space of half a file; the first error is the one to report.
            let _ = self.system.remove(&path);
            return Err(cannot("write", &path)(error));
        }
        Ok(path)
    }

    fn rename(&self, from: &Path, name: &str) -> io::Result<()> {
        let to = self.path.join(name);
        retry(|| self.system.rename(from, &to)).map_err(cannot("replace the file", &to))
    }

    fn unlink(&self, path: &Path) -> io::Result<()> {
        if_found(retry(|| self.system.remove(path))).map(drop).map_err(cannot("delete", path))
    }

    fn sync(&self) -> io::Result<()> {
        self.system.sync_folder(or_current(&self.path)).map_err(cannot("sync the folder", &self.path))
    }
}

/// Sends a finished [`Error`] through the trait, since only the folder knows which step failed.
fn cannot(action: &str, path: &Path) -> impl FnOnce(io::Error) -> io::Error {
    move |cause| io::Error::new(cause.kind(), Error::io(action, path, &cause))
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

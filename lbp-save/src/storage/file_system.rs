//! Every file operation of a folder, behind a trait so that tests can cut the power between them.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use super::StorageLock;
use crate::durable::{is_unsupported, sync};

pub(crate) trait FileSystem: Send + Sync {
    /// Creates one folder, whose parent exists, unless it is there already.
    fn create_folder(&self, path: &Path) -> io::Result<()>;
    /// The names in a folder.
    fn list(&self, folder: &Path) -> io::Result<Vec<String>>;
    fn length(&self, path: &Path) -> io::Result<u64>;
    /// The first `limit` bytes of a file.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;
    /// Creates a file that is not there yet.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;
    fn sync_file(&self, path: &Path) -> io::Result<()>;
    /// Replaces `to`, atomically, if it exists.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    fn remove(&self, path: &Path) -> io::Result<()>;
    fn sync_folder(&self, folder: &Path) -> io::Result<()>;
    /// `None` if someone else holds the lock.
    fn lock(&self, path: &Path) -> io::Result<Option<StorageLock>>;
}

pub(crate) struct Disk;

impl FileSystem for Disk {
    fn create_folder(&self, path: &Path) -> io::Result<()> {
        match fs::create_dir(path) {
            Err(_) if path.is_dir() => Ok(()),
            result => result,
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let name = |entry: fs::DirEntry| entry.file_name().to_string_lossy().into_owned();
        fs::read_dir(folder)?.map(|entry| entry.map(name)).collect()
    }

    fn length(&self, path: &Path) -> io::Result<u64> {
        let metadata = fs::metadata(path)?;
        // Opening a named pipe would wait for ever.
        if metadata.is_file() { Ok(metadata.len()) } else { Err(io::Error::other("it is not a file")) }
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(self.length(path)?.min(limit as u64) as usize);
        File::open(path)?.take(limit as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        File::create_new(path)?.write_all(bytes)
    }

    // Windows flushes only a handle that may write.
    fn sync_file(&self, path: &Path) -> io::Result<()> {
        sync(&File::options().write(true).open(path)?, File::sync_all)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn sync_folder(&self, folder: &Path) -> io::Result<()> {
        match open_folder(folder).and_then(|folder| sync(&folder, File::sync_all)) {
            Err(error) if cannot_sync_folders(&error) => Ok(()),
            result => result,
        }
    }

    fn lock(&self, path: &Path) -> io::Result<Option<StorageLock>> {
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            // Where there are no locks, the check for a changed file is the only guard.
            Err(TryLockError::Error(error)) if !is_unsupported(&error) => Err(error),
            _ => Ok(Some(Box::new(FileLock(file)))),
        }
    }
}

#[cfg(windows)]
fn open_folder(folder: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_FLAG_BACKUP_SEMANTICS: u32 = 0x0200_0000;
    File::options().write(true).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(folder)
}

#[cfg(not(windows))]
fn open_folder(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// Some file systems cannot sync a folder, and Windows does not promise that any can.
/// A player there must still be able to save.
fn cannot_sync_folders(error: &io::Error) -> bool {
    use ErrorKind::{InvalidInput, PermissionDenied, ReadOnlyFilesystem};
    cfg!(windows)
        || matches!(error.kind(), InvalidInput | PermissionDenied | ReadOnlyFilesystem)
        || is_unsupported(error)
}

struct FileLock(File);

impl Drop for FileLock {
    // Closing is not enough: Windows may release late, and a forked child shares the lock.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

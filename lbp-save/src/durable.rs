//! Syncing, locking and renaming on file systems that can't do all that is asked. The packer uses this too.

use std::fs::File;
use std::io;
use std::time::Duration;

#[cfg(unix)]
use rustix::io::Errno;

/// Half a second in all, for a virus scanner or an indexer to let go of a file.
const RETRY_WAITS_MS: [u64; 7] = [1, 4, 10, 25, 60, 130, 270];

/// Syncs with `how`, which is `File::sync_all` or `File::sync_data`.
///
/// On macOS both ask for `F_FULLFSYNC`. Network shares, exFAT and FUSE refuse that, each in its own way,
/// and get a plain `fsync` instead.
pub fn sync(file: &File, how: fn(&File) -> io::Result<()>) -> io::Result<()> {
    match how(file) {
        #[cfg(unix)]
        Err(error)
            if is_unsupported(&error)
                || matches!(Errno::from_io_error(&error), Some(Errno::NOTTY | Errno::INVAL)) =>
        {
            Ok(rustix::fs::fsync(file)?)
        }
        outcome => outcome,
    }
}

/// Whether the file system lacks what was asked of it, such as locks.
pub fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    if let Some(Errno::NOTSUP | Errno::NOLCK) = Errno::from_io_error(error) {
        return true;
    }
    error.kind() == io::ErrorKind::Unsupported
}

/// Windows denies access to a file for as long as another program has it open.
pub fn is_denied(error: &io::Error) -> bool {
    const SHARING_OR_LOCK_VIOLATION: [Option<i32>; 2] = [Some(32), Some(33)];
    error.kind() == io::ErrorKind::PermissionDenied
        || cfg!(windows) && SHARING_OR_LOCK_VIOLATION.contains(&error.raw_os_error())
}

/// Tries again for a moment while access [is denied](is_denied).
pub fn retry<T>(mut operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for wait in RETRY_WAITS_MS {
        match operation() {
            Err(error) if is_denied(&error) => std::thread::sleep(Duration::from_millis(wait)),
            result => return result,
        }
    }
    operation()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_refused_full_flush_gives_way_to_a_plain_one_but_a_failed_one_does_not() {
        let file = tempfile::tempfile().unwrap();
        sync(&file, |_| Err(Errno::NOTSUP.into())).unwrap();
        sync(&file, |_| Err(Errno::NOTTY.into())).unwrap();
        sync(&file, |_| Err(Errno::INVAL.into())).unwrap();
        assert!(sync(&file, |_| Err(Errno::IO.into())).is_err());
        assert!(sync(&file, |_| Err(Errno::NOSPC.into())).is_err());
    }
}

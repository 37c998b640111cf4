//! Syncing and locking on file systems that can't do all that is asked. The packer uses this too.

use std::fs::File;
use std::io;

#[cfg(unix)]
use rustix::io::Errno;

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

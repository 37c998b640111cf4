//! Reads a whole file, within a limit.

use std::path::Path;

use bytesize::ByteSize;

use super::Diagnostic;

/// Reads a file that was named by the user, not found by a scan.
pub fn read_named(path: &Path, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    let read = || {
        let metadata = path.metadata().map_err(unreadable)?;
        if !metadata.is_file() {
            return Err(Diagnostic::error("this is not a regular file").with_help("give a file's path"));
        }
        check_file_size(metadata.len(), limit)?;
        let bytes = std::fs::read(path).map_err(unreadable)?;
        refuse_lfs_pointer(&bytes).map(|()| bytes)
    };
    read().map_err(|error| error.in_file(path))
}

/// Fails if a file is over the limit for its kind.
pub fn check_file_size(size: u64, limit: u64) -> Result<(), Diagnostic> {
    if size > limit {
        let error = Diagnostic::error(format!("the file is {} for its kind", over_limit(size, limit)));
        return Err(error.with_help("check that it is the right file, or split it"));
    }
    Ok(())
}

/// Such as "3.0 GiB, over the limit of 2.0 GiB". It is in bytes where the rounded sizes would look the same.
pub fn over_limit(size: u64, limit: u64) -> String {
    let rounded = [size, limit].map(|bytes| ByteSize(bytes).to_string());
    if rounded[0] == rounded[1] {
        format!("{} over the limit of {}", counted((size - limit) as usize, "byte"), rounded[1])
    } else {
        format!("{}, over the limit of {}", rounded[0], rounded[1])
    }
}

/// Such as "1 level" or "2 levels".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The error for a file that the system will not give.
pub fn unreadable(error: std::io::Error) -> Diagnostic {
    Diagnostic::io("read it", &error)
}

/// Fails if a file starts as the stand-in that Git LFS leaves for it does.
pub fn refuse_lfs_pointer(head: &[u8]) -> Result<(), Diagnostic> {
    if head.starts_with(b"version https://git-lfs.") {
        let error = Diagnostic::error("this is a Git LFS pointer, not the file itself");
        return Err(error.with_help("install Git LFS and run `git lfs pull`"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_never_looks_equal_to_the_limit_that_it_is_over() {
        assert_eq!(over_limit(3 << 30, 2 << 30), "3.0 GiB, over the limit of 2.0 GiB");
        assert_eq!(over_limit((2 << 30) + 1, 2 << 30), "1 byte over the limit of 2.0 GiB");
    }
}

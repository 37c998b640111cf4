//! Reads a source and hashes it on the way, so that a change between two passes is caught.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use bytesize::ByteSize;
use xxhash_rust::xxh3::Xxh3Default;

use crate::{Diagnostic, sniff};

pub const CHUNK: usize = 128 * 1024;

pub struct SourceReader<'a> {
    input: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    start: usize,
    position: u64,
    is_exhausted: bool,
    hasher: Xxh3Default,
}

impl<'a> SourceReader<'a> {
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        Ok(Self::new(File::open(path).map_err(unreadable)?))
    }

    pub fn new(input: impl Read + 'a) -> Self {
        let (buffer, hasher) = Default::default();
        Self { input: Box::new(input), buffer, start: 0, position: 0, is_exhausted: false, hasher }
    }

    /// The next `len` bytes, or fewer at the end of the file.
    pub fn peek(&mut self, len: usize) -> Result<&[u8], Diagnostic> {
        if self.buffer.len() - self.start < len && !self.is_exhausted {
            self.buffer.drain(..std::mem::take(&mut self.start));
            let (kept, wanted) = (self.buffer.len(), len.max(CHUNK));
            self.buffer.reserve(wanted);
            let read =
                (&mut self.input).take(wanted as u64).read_to_end(&mut self.buffer).map_err(unreadable)?;
            self.hasher.update(&self.buffer[kept..]);
            self.is_exhausted = read < wanted;
        }
        let rest = &self.buffer[self.start..];
        Ok(&rest[..len.min(rest.len())])
    }

    /// As `peek`, and moves past them.
    pub fn take(&mut self, len: usize) -> Result<&[u8], Diagnostic> {
        let len = self.peek(len)?.len();
        self.start += len;
        self.position += len as u64;
        Ok(&self.buffer[self.start - len..self.start])
    }

    /// Returns how many bytes there were to skip.
    pub fn skip(&mut self, len: u64) -> Result<u64, Diagnostic> {
        let start = self.position;
        while !self.take((len - (self.position - start)).min(CHUNK as u64) as usize)?.is_empty() {}
        Ok(self.position - start)
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    /// Reads the rest, and returns the whole file's hash, unless its size is no longer `size`.
    pub fn finish(&mut self, size: u64) -> Result<u128, Diagnostic> {
        self.skip(size.saturating_sub(self.position) + 1)?;
        if self.position == size { Ok(self.hasher.digest128()) } else { Err(changed_during_build()) }
    }
}

/// Reads a whole file whose size is known, unless that is over `limit` or no longer true.
pub fn read_sized(path: &Path, size: u64, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    if size > limit {
        let sizes = format!("{}, over the limit of {} for its kind", ByteSize(size), ByteSize(limit));
        return Err(Diagnostic::error(format!("the file is {sizes}"))
            .with_help("check that it is the right file, or split it"));
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size as usize + 1).map_err(|error| unreadable(error.into()))?;
    File::open(path).and_then(|file| file.take(size + 1).read_to_end(&mut bytes)).map_err(unreadable)?;
    sniff::refuse_lfs_pointer(&bytes)?;
    if bytes.len() as u64 == size { Ok(bytes) } else { Err(changed_during_build()) }
}

/// Reads a file that was named by the user, not found by a scan.
pub fn read_named(path: &Path, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    let read = || match path.metadata().map_err(unreadable)? {
        metadata if metadata.is_file() => read_sized(path, metadata.len(), limit),
        _ => Err(Diagnostic::error("this is not a regular file").with_help("give a file's path")),
    };
    read().map_err(|error| error.in_file(path))
}

pub fn changed_during_build() -> Diagnostic {
    Diagnostic::error("the file changed during the build").with_help("build again once it has been saved")
}

pub fn unreadable(error: io::Error) -> Diagnostic {
    Diagnostic::io("read it", &error)
}

//! Reads a source and hashes it on the way, so that a change between two passes is caught.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use xxhash_rust::xxh3::Xxh3Default;

use crate::diagnostic::{Diagnostic, changed_during_build, unreadable};

pub const CHUNK: usize = 128 * 1024;

pub struct SourceReader<'a> {
    input: Box<dyn Read + 'a>,
    size: u64,
    expected_hash: Option<u128>,
    buffer: Vec<u8>,
    start: usize,
    position: u64,
    is_exhausted: bool,
    hasher: Xxh3Default,
}

impl<'a> SourceReader<'a> {
    /// `size` is what the file's metadata said.
    pub fn open(path: &Path, size: u64) -> Result<Self, Diagnostic> {
        Ok(Self::new(File::open(path).map_err(unreadable)?, size))
    }

    pub fn new(input: impl Read + 'a, size: u64) -> Self {
        let (input, buffer, hasher) = (Box::new(input), Vec::new(), Xxh3Default::new());
        Self { input, size, expected_hash: None, buffer, start: 0, position: 0, is_exhausted: false, hasher }
    }

    /// Makes [`finish`](Self::finish) fail unless the bytes are those of an earlier pass.
    pub fn expecting(self, hash: u128) -> Self {
        Self { expected_hash: Some(hash), ..self }
    }

    /// The next `len` bytes, or fewer at the end of the file.
    pub fn peek(&mut self, len: usize) -> Result<&[u8], Diagnostic> {
        if self.buffer.len() - self.start < len && !self.is_exhausted {
            self.buffer.drain(..std::mem::take(&mut self.start));
            let kept = self.buffer.len();
            // One byte more than the size shows whether the file has grown.
            let unread = (self.size + 1).saturating_sub(self.position + kept as u64);
            let wanted = unread.min(len.max(CHUNK) as u64);
            self.buffer.try_reserve_exact(wanted as usize).map_err(|error| unreadable(error.into()))?;
            let read = (&mut self.input).take(wanted).read_to_end(&mut self.buffer).map_err(unreadable)?;
            self.hasher.update(&self.buffer[kept..]);
            self.is_exhausted = (read as u64) < wanted || wanted == unread;
        }
        let rest = &self.buffer[self.start..];
        Ok(&rest[..len.min(rest.len())])
    }

    /// As `peek`, and moves past them.
    pub fn consume(&mut self, len: usize) -> Result<&[u8], Diagnostic> {
        let len = self.peek(len)?.len();
        self.start += len;
        self.position += len as u64;
        Ok(&self.buffer[self.start - len..self.start])
    }

    /// Returns how many bytes there were to skip.
    pub fn skip(&mut self, len: u64) -> Result<u64, Diagnostic> {
        let start = self.position;
        while !self.consume((len - (self.position - start)).min(CHUNK as u64) as usize)?.is_empty() {}
        Ok(self.position - start)
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    /// Reads the rest, and returns the whole file's hash, unless the file has changed.
    pub fn finish(&mut self) -> Result<u128, Diagnostic> {
        self.skip(self.size.saturating_sub(self.position) + 1)?;
        let hash = self.hasher.digest128();
        if self.position != self.size || self.expected_hash.is_some_and(|expected| expected != hash) {
            return Err(changed_during_build());
        }
        Ok(hash)
    }

    /// All that is left, unless the file is over `limit` or has changed.
    pub fn whole(&mut self, limit: u64) -> Result<Vec<u8>, Diagnostic> {
        level_tools::source::check_file_size(self.size, limit)?;
        self.position += self.peek(self.size as usize + 1)?.len() as u64;
        let mut bytes = std::mem::take(&mut self.buffer);
        bytes.drain(..std::mem::take(&mut self.start));
        self.finish().map(|_| bytes)
    }
}

impl Read for SourceReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.consume(buffer.len()).map_err(|error| io::Error::other(error.message()))?;
        buffer[..bytes.len()].copy_from_slice(bytes);
        Ok(bytes.len())
    }
}

/// `None` if it isn't a file that can be read.
pub fn hash_file(path: &Path) -> Option<u128> {
    let metadata = path.metadata().ok().filter(std::fs::Metadata::is_file)?;
    SourceReader::open(path, metadata.len()).ok()?.finish().ok()
}

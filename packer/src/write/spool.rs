//! A temporary file for payloads whose sizes aren't known until they are made. They wait here, in pieces,
//! and go into the pack in the plan's order.

use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::positioned::{read_at, write_all_at};
use super::sink::BUFFER;
use crate::workers::stopped;

pub struct Spool {
    file: File,
    end: AtomicU64,
}

/// One payload's places in the spool.
#[derive(Default)]
pub struct Pieces(Vec<Range<u64>>);

pub struct Spooler<'a> {
    pub spool: &'a Spool,
    should_stop: &'a dyn Fn() -> bool,
    buffer: Vec<u8>,
    pieces: Pieces,
}

impl Spool {
    pub fn new(folder: &Path) -> io::Result<Self> {
        Ok(Self { file: tempfile::tempfile_in(folder)?, end: AtomicU64::new(0) })
    }

    pub fn copy(&self, pieces: &Pieces, out: &mut dyn Write) -> io::Result<()> {
        let mut buffer = vec![0; pieces.size().min(BUFFER as u64) as usize];
        for Range { mut start, end } in pieces.0.iter().cloned() {
            while start < end {
                let wanted = buffer.len().min((end - start) as usize);
                let read = read_at(&self.file, &mut buffer[..wanted], start)?;
                if read == 0 {
                    return Err(io::ErrorKind::UnexpectedEof.into());
                }
                out.write_all(&buffer[..read])?;
                start += read as u64;
            }
        }
        Ok(())
    }
}

impl Pieces {
    pub fn size(&self) -> u64 {
        self.0.iter().map(|piece| piece.end - piece.start).sum()
    }
}

impl<'a> Spooler<'a> {
    pub fn new(spool: &'a Spool, should_stop: &'a dyn Fn() -> bool) -> Self {
        Self { spool, should_stop, buffer: Vec::new(), pieces: Pieces::default() }
    }

    /// What was written since the last call.
    pub fn finish(&mut self) -> io::Result<Pieces> {
        self.flush().map(|()| std::mem::take(&mut self.pieces))
    }

    /// Drops what was written since the last [`finish`](Self::finish).
    pub fn restart(&mut self) {
        self.buffer.clear();
        self.pieces.0.clear();
    }
}

impl Write for Spooler<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = bytes.len().min(BUFFER - self.buffer.len());
        self.buffer.extend_from_slice(&bytes[..taken]);
        if self.buffer.len() == BUFFER {
            self.flush()?;
        }
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        if (self.should_stop)() {
            return Err(stopped());
        }
        let size = self.buffer.len() as u64;
        let start = self.spool.end.fetch_add(size, Relaxed);
        write_all_at(&self.spool.file, &self.buffer, start)?;
        self.pieces.0.push(start..start + size);
        self.buffer.clear();
        Ok(())
    }
}

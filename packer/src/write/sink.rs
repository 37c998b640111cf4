//! Buffered writes to chosen places in a file that other threads write to as well.

use std::fs::File;
use std::io::{self, Write};

use pack_runtime::format::ALIGNMENT;

use super::direct::Direct;
use super::positioned::write_all_at;
use super::writeback::Writeback;
use crate::workers::stopped;

/// Small enough to stay in the processor's cache.
pub const BUFFER: usize = 512 * 1024;

/// Where and how a payload ended up.
#[derive(Clone, Copy, Default)]
pub struct Stored {
    pub offset: u64,
    pub size: u64,
    pub crc: u32,
    pub encoding: u8,
}

pub struct Sink<'a> {
    file: &'a File,
    should_stop: &'a dyn Fn() -> bool,
    writeback: &'a Writeback,
    direct: Option<&'a Direct>,
    buffer: Vec<u8>,
    buffer_offset: u64,
    payload_offset: u64,
    /// Of the payload's bytes before `buffer[checked..]`. CRCs are fastest over long runs.
    crc: crc32fast::Hasher,
    checked: usize,
}

impl<'a> Sink<'a> {
    pub fn new(
        file: &'a File,
        should_stop: &'a dyn Fn() -> bool,
        writeback: &'a Writeback,
        direct: Option<&'a Direct>,
    ) -> Self {
        let (buffer, crc) = Default::default();
        Self {
            file,
            should_stop,
            writeback,
            direct,
            buffer,
            buffer_offset: 0,
            payload_offset: 0,
            crc,
            checked: 0,
        }
    }

    /// Starts a payload. One that follows the last shares its write.
    pub fn begin(&mut self, offset: u64) -> io::Result<()> {
        if !self.buffer.is_empty() && offset == self.end().next_multiple_of(ALIGNMENT) {
            self.buffer.resize((offset - self.buffer_offset) as usize, 0);
        } else {
            self.flush()?;
            self.buffer_offset = offset;
        }
        (self.payload_offset, self.checked) = (offset, self.buffer.len());
        self.crc.reset();
        Ok(())
    }

    /// The place and CRC of the payload so far.
    pub fn stored(&mut self, encoding: u8) -> Stored {
        self.update_crc();
        let (offset, crc) = (self.payload_offset, self.crc.clone().finalize());
        Stored { offset, size: self.end() - offset, crc, encoding }
    }

    fn end(&self) -> u64 {
        self.buffer_offset + self.buffer.len() as u64
    }

    fn update_crc(&mut self) {
        self.crc.update(&self.buffer[std::mem::replace(&mut self.checked, self.buffer.len())..]);
    }
}

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Writes end on multiples of the buffer's size, so the system gets whole pages.
        let room = BUFFER - (self.end() % BUFFER as u64) as usize;
        if self.buffer.capacity() == 0 {
            self.buffer.reserve(BUFFER);
        }
        self.buffer.extend_from_slice(&bytes[..bytes.len().min(room)]);
        if bytes.len() >= room || self.buffer.len() >= BUFFER {
            self.flush()?;
        }
        Ok(bytes.len().min(room))
    }

    fn flush(&mut self) -> io::Result<()> {
        if (self.should_stop)() {
            return Err(stopped());
        }
        self.update_crc();
        match self.direct {
            _ if self.buffer.is_empty() => {}
            Some(direct) => direct.write(&self.buffer, self.buffer_offset)?,
            None => {
                write_all_at(self.file, &self.buffer, self.buffer_offset)?;
                self.writeback.note(self.buffer.len() as u64);
            }
        }
        (self.buffer_offset, self.checked) = (self.end(), 0);
        self.buffer.clear();
        Ok(())
    }
}

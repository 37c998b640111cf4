//! One file of the cache: a result, and then a checksum of its key and its bytes.

use std::fs::File;
use std::io::{self, Read, Write};

use xxhash_rust::xxh3::Xxh3Default;

use crate::source::CHUNK;

const CHECKSUM: usize = 16;

pub fn write(
    key: u128,
    out: &mut dyn Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut checked = Checked::new(key, out);
    fill(&mut checked)?;
    checked.out.write_all(&checked.checksum())
}

/// False if the entry is damaged or can't be read, in which case `out` has been given rubbish. An error is `out`'s.
pub fn read(key: u128, mut file: &File, out: &mut dyn Write) -> io::Result<bool> {
    let size = file.metadata().ok().and_then(|metadata| metadata.len().checked_sub(CHECKSUM as u64));
    let Some(mut left) = size else { return Ok(false) };
    let (mut checked, mut buffer) = (Checked::new(key, out), vec![0; left.min(CHUNK as u64) as usize]);
    while left > 0 {
        let part = &mut buffer[..left.min(CHUNK as u64) as usize];
        if file.read_exact(part).is_err() {
            return Ok(false);
        }
        checked.write_all(part)?;
        left -= part.len() as u64;
    }
    let mut stated = [0; CHECKSUM];
    Ok(file.read_exact(&mut stated).is_ok() && stated == checked.checksum())
}

struct Checked<'a> {
    out: &'a mut dyn Write,
    hasher: Xxh3Default,
}

impl<'a> Checked<'a> {
    fn new(key: u128, out: &'a mut dyn Write) -> Self {
        let mut hasher = Xxh3Default::new();
        hasher.update(&key.to_le_bytes());
        Self { out, hasher }
    }

    fn checksum(&self) -> [u8; CHECKSUM] {
        self.hasher.digest128().to_le_bytes()
    }
}

impl Write for Checked<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.hasher.update(bytes);
        self.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

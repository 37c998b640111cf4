//! Makes one payload: copied from an earlier pack, or decoded and perhaps compressed.

use std::io::{self, Write};

use pack_runtime::format::encoding;

use super::sink::{Sink, Stored};
use super::spool::{Pieces, Spooler};
use crate::cache::Earlier;
use crate::diagnostic::{Failure, damaged};
use crate::import::{Form, Scratch};
use crate::plan::{Payload, Recipe};
use crate::process::compress::Compressor;
use crate::process::{atlas, picture};
use crate::workers::MemoryBudget;

pub struct Producer<'a> {
    pub scratch: &'a mut Scratch,
    pub earlier: &'a Earlier<'a>,
    pub memory: &'a MemoryBudget,
}

#[derive(Default)]
pub struct Produced {
    /// Of a payload that is still in the spool, only the encoding is known.
    pub stored: Stored,
    pub spooled: Option<Pieces>,
    pub was_decoded: bool,
}

impl Producer<'_> {
    pub fn rehearse(&mut self, payload: &Payload) -> Result<(), Failure> {
        // A page's sprites were decoded when they were surveyed.
        if self.earlier.has(payload.key) || payload.path().is_none() {
            return Ok(());
        }
        self.make(payload, &mut io::sink())
    }

    /// For a payload whose size is known.
    pub fn place(&mut self, payload: &Payload, sink: &mut Sink, offset: u64) -> Result<Produced, Failure> {
        sink.begin(offset)?;
        let earlier =
            self.earlier.payload(payload.key).filter(|(bytes, _)| bytes.len() as u64 == payload.size);
        match earlier {
            Some((bytes, _)) => sink.write_all(bytes)?,
            None => self.make(payload, sink)?,
        }
        let was_decoded = earlier.is_none() && !matches!(payload.recipe, Recipe::Ready(_));
        Ok(Produced { stored: sink.stored(payload.plain_encoding()), spooled: None, was_decoded })
    }

    /// For a payload whose size is not.
    pub fn spool(&mut self, payload: &Payload, spooler: &mut Spooler) -> Result<Produced, Failure> {
        spooler.restart();
        let produced = |pieces, encoding, was_decoded| Produced {
            stored: Stored { encoding, ..Stored::default() },
            spooled: Some(pieces),
            was_decoded,
        };
        if let Some((bytes, encoding)) =
            self.earlier.payload(payload.key).filter(|(bytes, _)| bytes.len() as u64 <= payload.size)
        {
            spooler.write_all(bytes)?;
            return Ok(produced(spooler.finish()?, encoding, false));
        }
        let mut compressor: Compressor = std::mem::take(self.scratch.get());
        compressor.compress(payload.size, spooler, |out| self.make(payload, out))?;
        *self.scratch.get() = compressor;
        let compressed = spooler.finish()?;
        if compressed.size() < payload.size {
            return Ok(produced(compressed, encoding::ZSTD, true));
        }
        self.make(payload, spooler)?;
        Ok(produced(spooler.finish()?, payload.plain_encoding(), true))
    }

    /// Writes exactly `payload.size` bytes, or fails.
    fn make(&mut self, payload: &Payload, out: &mut dyn Write) -> Result<(), Failure> {
        let _reservation = self.memory.reserve(payload.working_memory());
        let mut out = Measured { out, room: payload.size, has_overflowed: false };
        match &payload.recipe {
            Recipe::Ready(bytes) => out.write_all(bytes)?,
            Recipe::Page(page) => out.write_all(&atlas::compose(page, self.earlier, self.scratch)?)?,
            Recipe::Import(origin) => match origin.product.form {
                Form::Picture(picture) => picture::write(*origin, picture, self.scratch, &mut out)?,
                Form::Sound(_) | Form::Level(_) | Form::Blob { .. } => {
                    origin.write(self.scratch, &mut out)?
                }
            },
        }
        if out.room > 0 || out.has_overflowed {
            return Err(damaged("it decodes to another length than its headers give").into());
        }
        Ok(())
    }
}

/// Keeps a payload from running into its neighbour's place.
struct Measured<'a> {
    out: &'a mut dyn Write,
    room: u64,
    has_overflowed: bool,
}

impl Write for Measured<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.room.checked_sub(bytes.len() as u64) {
            Some(room) => self.room = self.out.write_all(bytes).map(|()| room)?,
            None => self.has_overflowed = true,
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

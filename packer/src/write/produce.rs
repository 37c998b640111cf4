//! Makes one payload: copied from an earlier pack or the cache, or decoded and perhaps compressed.

use std::io::{self, Write};

use pack_runtime::format::encoding;

use super::sink::{Sink, Stored};
use super::spool::{Pieces, Spooler};
use crate::cache::{Cache, Earlier};
use crate::config::Effort;
use crate::diagnostic::Failure;
use crate::import::Scratch;
use crate::plan::{Payload, Recipe, exactly};
use crate::process::compress::Compressor;
use crate::workers::{MemoryBudget, Meter};

pub struct Producer<'a> {
    pub scratch: &'a mut Scratch,
    pub earlier: &'a Earlier<'a>,
    pub cache: Option<&'a Cache>,
    pub memory: &'a MemoryBudget,
    pub meter: &'a Meter<'a>,
}

#[derive(Default)]
pub struct Produced {
    /// Its offset holds only if it is in place. Of one in the spool, only the encoding is known.
    pub stored: Stored,
    pub bytes: Whereabouts,
    pub was_decoded: bool,
}

#[derive(Default)]
pub enum Whereabouts {
    #[default]
    Placed,
    Spooled(Pieces),
    OldPack {
        offset: u64,
    },
}

impl Produced {
    fn in_spool(pieces: Pieces, encoding: u8, was_decoded: bool) -> Self {
        Self {
            stored: Stored { encoding, ..Stored::default() },
            bytes: Whereabouts::Spooled(pieces),
            was_decoded,
        }
    }
}

impl Producer<'_> {
    pub fn rehearse(&mut self, payload: &Payload) -> Result<(), Failure> {
        // A page's sprites were decoded when they were surveyed.
        if self.earlier.has(payload.key) || payload.path().is_none() {
            return Ok(());
        }
        match payload.recipe {
            // The survey has checked all that converting needs.
            Recipe::Import(origin) if payload.is_converted() => {
                let _reservation = self.memory.reserve(payload.working_memory());
                exactly(origin.product.size(), &mut io::sink(), |out| origin.write(self.scratch, out))
            }
            _ => self.make(payload, &mut io::sink()),
        }
    }

    /// For a payload that the old pack has, unless the cache still wants it.
    pub fn borrow(&self, payload: &Payload) -> Option<Produced> {
        let old = self.earlier.lent(payload.key).filter(|old| match payload.stored_size() {
            Some(size) => size == old.stored_size(),
            None => self.cache.is_none_or(|cache| cache.has(payload.cache_key())),
        })?;
        let stored =
            Stored { offset: 0, size: old.stored_size(), crc: old.crc32(), encoding: old.entry().encoding };
        Some(Produced { stored, bytes: Whereabouts::OldPack { offset: old.offset() }, was_decoded: false })
    }

    /// For a payload whose size is known.
    pub fn place(&mut self, payload: &Payload, sink: &mut Sink, offset: u64) -> Result<Produced, Failure> {
        sink.begin(offset)?;
        let was_decoded = self.copy_or_make(payload, sink)?;
        Ok(Produced {
            stored: sink.stored(payload.plain_encoding()),
            bytes: Whereabouts::Placed,
            was_decoded,
        })
    }

    /// For a payload whose size is not.
    pub fn spool(&mut self, payload: &Payload, spooler: &mut Spooler) -> Result<Produced, Failure> {
        let Some(effort) = payload.compress.filter(|_| !payload.is_converted()) else {
            return self.spool_converted(payload, spooler);
        };
        let (compressed, was_compressed) = match self.find_compressed(payload, spooler)? {
            Some(found) => (found, false),
            None => (self.compress(payload, effort, spooler)?, true),
        };
        let key = payload.cache_key();
        if let Some(cache) = self.cache.filter(|cache| was_compressed || !cache.has(key)) {
            cache.put(key, |out| spooler.spool.copy(&compressed, out));
        }
        let (pieces, encoding, was_decoded) = if compressed.size() > 0 {
            (compressed, payload.compressed_encoding(), was_compressed)
        } else {
            let was_decoded = self.copy_or_make(payload, spooler)?;
            (spooler.finish()?, payload.plain_encoding(), was_decoded)
        };
        Ok(Produced::in_spool(pieces, encoding, was_decoded))
    }

    /// These are too costly to make twice, so the cache holds them even where compression doesn't pay.
    fn spool_converted(&mut self, payload: &Payload, spooler: &mut Spooler) -> Result<Produced, Failure> {
        let key = payload.cache_key();
        spooler.restart();
        let is_found = match (self.earlier.payload(payload.key), self.cache) {
            (Some((bytes, _)), _) => spooler.write_all(bytes).map(|()| true)?,
            (None, Some(cache)) => cache.get(key, spooler)?,
            (None, None) => false,
        };
        if !is_found {
            spooler.restart();
            self.make(payload, spooler)?;
        }
        let mut pieces = spooler.finish()?;
        if let Some(effort) = payload.compress.filter(|_| !is_found) {
            let spool = spooler.spool;
            let compressor: &mut Compressor = self.scratch.get();
            compressor.compress(effort, payload.contents(), payload.size, spooler, |out| {
                Ok(spool.copy(&pieces, out)?)
            })?;
            pieces = std::cmp::min_by_key(pieces, spooler.finish()?, Pieces::size);
        }
        if let Some(cache) = self.cache.filter(|cache| !is_found || !cache.has(key)) {
            cache.put(key, |out| spooler.spool.copy(&pieces, out));
        }
        let is_compressed = payload.compress.is_some() && pieces.size() < payload.size;
        Ok(Produced::in_spool(
            pieces,
            if is_compressed { payload.compressed_encoding() } else { payload.plain_encoding() },
            !is_found,
        ))
    }

    /// As [`compress`](Self::compress) gave it before.
    fn find_compressed(&self, payload: &Payload, spooler: &mut Spooler) -> io::Result<Option<Pieces>> {
        spooler.restart();
        match (self.earlier.payload(payload.key), self.cache) {
            (Some((bytes, encoding::ZSTD | encoding::FILTERED)), _) => spooler.write_all(bytes)?,
            (Some(_), _) => {}
            (None, Some(cache)) if cache.get(payload.cache_key(), spooler)? => {}
            (None, _) => return Ok(None),
        }
        spooler.finish().map(Some)
    }

    /// Empty if compression doesn't pay.
    fn compress(
        &mut self,
        payload: &Payload,
        effort: Effort,
        spooler: &mut Spooler,
    ) -> Result<Pieces, Failure> {
        spooler.restart();
        let mut compressor: Compressor = std::mem::take(self.scratch.get());
        compressor
            .compress(effort, payload.contents(), payload.size, spooler, |out| self.make(payload, out))?;
        *self.scratch.get() = compressor;
        Ok(Some(spooler.finish()?).filter(|pieces| pieces.size() < payload.size).unwrap_or_default())
    }

    /// Writes the plain bytes, and tells whether they had to be decoded.
    fn copy_or_make(&mut self, payload: &Payload, out: &mut dyn Write) -> Result<bool, Failure> {
        match self.earlier.payload(payload.key) {
            Some((bytes, _)) if bytes.len() as u64 == payload.size => {
                Ok(out.write_all(bytes).map(|()| false)?)
            }
            _ => self.make(payload, out).map(|()| !matches!(payload.recipe, Recipe::Ready(_))),
        }
    }

    fn make(&mut self, payload: &Payload, out: &mut dyn Write) -> Result<(), Failure> {
        let _reservation = self.memory.reserve_helping(payload.working_memory());
        payload.make(self.earlier, self.scratch, self.meter, out)
    }
}

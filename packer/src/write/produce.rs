//! Makes one payload: copied from an earlier pack, or decoded and perhaps compressed.

use std::io::{self, Write};

use pack_runtime::format::encoding;
use zstd::stream::write::Encoder;
use zstd::zstd_safe::{self, CCtx, CParameter};

use super::sink::Sink;
use super::{Earlier, Stored};
use crate::error::Failure;
use crate::plan::{Payload, Recipe};
use crate::probe::{Contents, Probe};
use crate::scan::Source;
use crate::sniff::damaged;
use crate::sound::{self, Codecs};
use crate::source_reader::{CHUNK, SourceReader, changed_during_build};
use crate::workers::MemoryBudget;
use crate::{atlas, texture};

/// Fewer and longer matches than zstd's default gives, which unpack faster and take less room.
const ZSTD_SETTINGS: [CParameter; 2] = [CParameter::CompressionLevel(7), CParameter::MinMatch(6)];

/// What a thread keeps from one payload to the next.
#[derive(Default)]
pub struct Scratch {
    codecs: Codecs,
    zstd: Option<CCtx<'static>>,
}

pub struct Producer<'a> {
    pub scratch: &'a mut Scratch,
    pub earlier: &'a Earlier<'a>,
    pub memory: &'a MemoryBudget,
}

pub fn compressed_bound(size: u64) -> u64 {
    zstd_safe::compress_bound(size as usize) as u64 + 64
}

impl Producer<'_> {
    pub fn rehearse(&mut self, payload: &Payload) -> Result<(), Failure> {
        // A page's sprites were decoded when they were surveyed.
        if self.earlier.has(payload.key) || payload.path().is_none() {
            return Ok(());
        }
        self.make(payload, &mut io::sink())
    }

    pub(super) fn store(
        &mut self,
        payload: &Payload,
        sink: &mut Sink,
        offset: u64,
    ) -> Result<Stored, Failure> {
        sink.begin(offset)?;
        let fits = |(bytes, _): &(&[u8], u8)| {
            bytes.len() as u64 == payload.size || payload.compress && (bytes.len() as u64) < payload.size
        };
        if let Some((bytes, encoding)) = self.earlier.payload(payload.key).filter(fits) {
            sink.write_all(bytes)?;
            return Ok(Stored { encoding, ..sink.stored() });
        }
        let was_decoded = !matches!(payload.recipe, Recipe::Level(_));
        if payload.compress {
            self.compress(payload, sink)?;
            if sink.stored().size < payload.size {
                return Ok(Stored { encoding: encoding::ZSTD, was_decoded, ..sink.stored() });
            }
            sink.begin(offset)?;
        }
        self.make(payload, sink)?;
        Ok(Stored { encoding: payload.plain_encoding(), was_decoded, ..sink.stored() })
    }

    fn compress(&mut self, payload: &Payload, sink: &mut Sink) -> Result<(), Failure> {
        let mut context = self.scratch.zstd.take().unwrap_or_default();
        let mut encoder = Encoder::with_context(sink, &mut context);
        ZSTD_SETTINGS.into_iter().try_for_each(|setting| encoder.set_parameter(setting))?;
        encoder.set_pledged_src_size(Some(payload.size))?;
        self.make(payload, &mut encoder)?;
        encoder.finish()?;
        self.scratch.zstd = Some(context);
        Ok(())
    }

    /// Writes exactly `payload.size` bytes, or fails.
    fn make(&mut self, payload: &Payload, out: &mut dyn Write) -> Result<(), Failure> {
        let _reservation = self.memory.reserve(payload.working_memory());
        let mut out = Measured { out, room: payload.size, has_overflowed: false };
        match &payload.recipe {
            Recipe::Level(bytes) => out.write_all(bytes)?,
            Recipe::Page(page) => out.write_all(&atlas::compose(page, self.earlier)?)?,
            Recipe::File(source, Probe { contents: Contents::Texture(picture), hash, .. }) => {
                texture::decode(source, *hash, *picture, &mut out)?;
            }
            Recipe::File(source, probe) => self.stream_file(source, probe, &mut out)?,
        }
        if out.room > 0 || out.has_overflowed {
            return Err(damaged("it decodes to another length than its headers give").into());
        }
        Ok(())
    }

    fn stream_file(&mut self, source: &Source, probe: &Probe, out: &mut dyn Write) -> Result<(), Failure> {
        let mut reader = SourceReader::open(&source.path)?;
        let outcome = match &probe.contents {
            Contents::Sound(sound) => {
                sound::write(&mut reader, sound, &source.settings, &mut self.scratch.codecs, out)
            }
            _ => (0..probe.size.div_ceil(CHUNK as u64))
                .try_for_each(|_| Ok(out.write_all(reader.take(CHUNK)?)?)),
        };
        // A change is the real cause of whatever else went wrong.
        if !matches!(outcome, Err(Failure::Output(_))) && reader.finish(probe.size)? != probe.hash {
            return Err(changed_during_build().into());
        }
        outcome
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

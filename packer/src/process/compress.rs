//! Zstandard.

use std::io::Write;

use zstd::stream::write::Encoder;
use zstd::zstd_safe::{CCtx, CParameter};

use super::contents::Contents;
use super::filter::Filterer;
use crate::config::Effort;
use crate::diagnostic::Failure;

/// Fewer and longer matches than zstd's default gives, which unpack faster and take less room.
const QUICK: Tuning = Tuning { level: 7, min_match: 6 };
/// The highest level whose window every decoder takes. A `min_match` of 0 is the level's own.
const BEST: Tuning = Tuning { level: 19, min_match: 0 };

#[derive(Debug)]
struct Tuning {
    level: i32,
    min_match: u32,
}

/// A thread's working memory, kept from one payload to the next.
#[derive(Default)]
pub struct Compressor {
    context: Option<CCtx<'static>>,
    filterer: Filterer,
}

/// Flushing the encoder ends a block, which is no reason to write to the disk.
struct Unflushed<'a>(&'a mut dyn Write);

impl Write for Unflushed<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl Compressor {
    /// `fill` must write `size` bytes.
    pub fn compress(
        &mut self,
        effort: Effort,
        contents: Contents,
        size: u64,
        out: &mut dyn Write,
        fill: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        // Taken, so that a context that failed midway is never used again.
        let mut context = self.context.take().unwrap_or_default();
        let mut encoder = Encoder::with_context(Unflushed(out), &mut context);
        let tuning = match effort {
            Effort::Quick => QUICK,
            Effort::Best => BEST,
        };
        encoder.set_parameter(CParameter::CompressionLevel(tuning.level))?;
        encoder.set_parameter(CParameter::MinMatch(tuning.min_match))?;
        encoder.set_pledged_src_size(Some(size))?;
        let filters = if contents == Contents::Bytes {
            fill(&mut encoder).map(|()| Vec::new())?
        } else {
            let mut filtering = self.filterer.start(contents, effort, &mut encoder);
            fill(&mut filtering)?;
            filtering.finish()?
        };
        encoder.finish()?.write_all(&filters)?;
        self.context = Some(context);
        Ok(())
    }
}

/// All that decides the compressed bytes, but for the plain ones.
pub fn version() -> String {
    format!("zstd {} {QUICK:?} {BEST:?}", zstd::zstd_safe::version_number())
}

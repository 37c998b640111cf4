//! Zstandard.

use std::io::Write;

use zstd::stream::write::Encoder;
use zstd::zstd_safe::{CCtx, CParameter};

use crate::diagnostic::Failure;

/// Fewer and longer matches than zstd's default gives, which unpack faster and take less room.
const LEVEL: i32 = 7;
const MIN_MATCH: u32 = 6;

/// A thread's working memory, kept from one payload to the next.
#[derive(Default)]
pub struct Compressor(Option<CCtx<'static>>);

impl Compressor {
    /// `fill` must write `size` bytes.
    pub fn compress(
        &mut self,
        size: u64,
        out: &mut dyn Write,
        fill: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        // Taken, so that a context that failed midway is never used again.
        let mut context = self.0.take().unwrap_or_default();
        let mut encoder = Encoder::with_context(out, &mut context);
        encoder.set_parameter(CParameter::CompressionLevel(LEVEL))?;
        encoder.set_parameter(CParameter::MinMatch(MIN_MATCH))?;
        encoder.set_pledged_src_size(Some(size))?;
        fill(&mut encoder)?;
        encoder.finish()?;
        self.0 = Some(context);
        Ok(())
    }
}

/// All that decides the compressed bytes, but for the plain ones.
pub fn version() -> String {
    format!("zstd {} {LEVEL} {MIN_MATCH}", zstd::zstd_safe::version_number())
}

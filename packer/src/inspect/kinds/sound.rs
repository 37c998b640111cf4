use std::io::Write;

use pack_runtime::{Encoding, Pack, Sound};
use serde_json::{Value, json};

use crate::diagnostic::Failure;
use crate::inspect::pixels::PageCache;
use crate::inspect::subject::Inspect;
use crate::inspect::wav;

impl Inspect for Sound<'_> {
    fn summary(&self, _: &Pack) -> String {
        let seconds = self.frames() as f64 / f64::from(self.sample_rate());
        let looped = if self.loop_range().is_some() { ", loop" } else { "" };
        format!("{seconds:.2} s, {} ch, {} Hz{looped}", self.channels(), self.sample_rate())
    }

    fn listing(&self, _: &Pack) -> Value {
        let (loop_start, loop_end) = self.loop_range().map(|range| (range.start, range.end)).unzip();
        json!({
            "channels": self.channels(), "sample_rate": self.sample_rate(), "frames": self.frames(),
            "loop_start": loop_start, "loop_end": loop_end,
        })
    }

    fn write(&self, out: &mut dyn Write) -> Result<(), Failure> {
        wav::write_samples(*self, out)
    }

    fn write_stored(&self, _: &Pack, out: &mut dyn Write) -> Result<(), Failure> {
        match self.asset().encoding() {
            Encoding::Streamed => Ok(out.write_all(self.to_ogg()?.as_slice())?),
            _ => self.write(out),
        }
    }

    fn extension(&self) -> Option<&'static str> {
        Some("wav")
    }

    fn export(&self, _: &mut PageCache, out: &mut dyn Write) -> Result<(), Failure> {
        wav::write(*self, out)
    }
}

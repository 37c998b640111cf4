//! What the importers of sounds share. They write interleaved 16-bit samples, or packets for streaming.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// What is known of a sound before it is decoded, its exact length included.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sound {
    pub channels: u16,
    pub sample_rate: u32,
    pub frames: u64,
    pub loop_range: Option<Range<u64>>,
    /// The size of the payload, if the sound is kept as Vorbis.
    pub streamed_size: Option<u64>,
}

impl Sound {
    /// Of what the importer writes.
    pub fn stored_size(&self) -> u64 {
        self.streamed_size
            .unwrap_or(self.frames.saturating_mul(u64::from(self.channels) * size_of::<i16>() as u64))
    }
}

/// Rounds a sample that fills 32 bits to the nearest of 16.
pub fn narrow(wide: i32) -> i16 {
    (wide.saturating_add(0x8000) >> 16) as i16
}

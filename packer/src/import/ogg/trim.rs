//! Which of a link's decoded frames are the sound, going by granule positions as libvorbis does.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::packets::Audio;

/// The sound is the decoded frames before `end`, less those in `cut`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trim {
    pub cut: Range<u64>,
    pub end: u64,
}

#[derive(Default)]
pub struct Trimmer {
    trim: Trim,
    decoded: u64,
    /// How far granule positions run ahead of the decoded frames. A stream may start above zero.
    lead: Option<i128>,
}

impl Trimmer {
    pub fn add(&mut self, audio: &Audio) {
        let packet_start = self.decoded;
        self.decoded += audio.frames;
        self.trim.end = self.decoded;
        let Some(granule) = audio.granule.map(i128::from) else { return };
        let expected = i128::from(self.decoded) + self.lead.unwrap_or(0);
        // A position can take back only what its own packet gave.
        let surplus = (expected - granule).clamp(0, audio.frames.into()) as u64;
        if audio.ends_stream {
            self.trim.end -= surplus;
        } else if self.lead.is_none() && surplus > 0 {
            self.trim.cut = packet_start..packet_start + surplus;
        }
        self.lead = Some(granule - i128::from(self.decoded));
    }

    pub fn finish(self) -> Trim {
        self.trim
    }
}

impl Trim {
    pub fn frames(&self) -> u64 {
        self.end - (self.cut.end - self.cut.start)
    }

    /// The parts of these decoded frames to keep, counted from their start.
    pub fn kept(&self, decoded: Range<u64>) -> [Range<usize>; 2] {
        let within = |frame: u64| (frame.clamp(decoded.start, decoded.end) - decoded.start) as usize;
        [0..within(self.cut.start), within(self.cut.end)..within(self.end)]
    }
}

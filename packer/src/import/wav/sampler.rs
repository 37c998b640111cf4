//! The loop in a `smpl` chunk.

use std::ops::Range;

use super::fields::u32_at;
use crate::diagnostic::Diagnostic;
use crate::import::loops;

pub struct SamplerLoop {
    frames: Range<u64>,
    direction: u32,
}

impl SamplerLoop {
    /// The chunk's first loop, whose end is inclusive. Some editors write an empty one for none.
    pub fn read(chunk: &[u8]) -> Option<Self> {
        let (count, direction) = (u32_at(chunk, 28)?, u32_at(chunk, 40)?);
        let (start, last) = (u64::from(u32_at(chunk, 44)?), u64::from(u32_at(chunk, 48)?));
        (count > 0 && last > 0).then_some(Self { frames: start..last + 1, direction })
    }

    /// Editors keep the chunk unseen through a trim or a resampling, so a loop that doesn't fit is no error.
    pub fn range(self, frames: u64, warnings: &mut Vec<Diagnostic>) -> Option<Range<u64>> {
        let Some(range) = loops::fitted(&self.frames, frames, 1) else {
            let Range { start, end } = self.frames;
            let warning = Diagnostic::warning(format!(
                "its `smpl` chunk loops from frame {start} to {end}, in a sound of {frames}, so it is packed with no loop"
            ));
            warnings.push(warning.with_help("set the loop again in an audio editor, or remove it"));
            return None;
        };
        let direction = match self.direction {
            0 => return Some(range),
            1 => "back and forth (ping-pong)",
            2 => "backward",
            _ => "in some sampler's own way",
        };
        let warning =
            Diagnostic::warning(format!("its loop is set to play {direction}, but will play forward"));
        warnings.push(
            warning
                .with_help("write the loop out in an audio editor as it should sound, and loop it forward"),
        );
        Some(range)
    }
}

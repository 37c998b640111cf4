//! The loop in a `smpl` chunk. One that plays backward is written out, so that it can play forward.

use std::io::{self, Write};
use std::ops::Range;

use super::fields::u32_at;
use crate::diagnostic::Diagnostic;
use crate::import::loops;

pub struct SamplerLoop {
    frames: Range<u64>,
    direction: u32,
}

pub struct Unrolled {
    pub range: Range<u64>,
    /// These frames come again in reverse, after the one that follows them.
    pub mirrored: Range<u64>,
}

impl SamplerLoop {
    /// The chunk's first loop, whose end is inclusive. Some editors write an empty one for none.
    pub fn read(chunk: &[u8]) -> Option<Self> {
        let (count, direction) = (u32_at(chunk, 28)?, u32_at(chunk, 40)?);
        let (start, last) = (u64::from(u32_at(chunk, 44)?), u64::from(u32_at(chunk, 48)?));
        (count > 0 && last > 0).then_some(Self { frames: start..last + 1, direction })
    }

    /// Editors keep the chunk unseen through a trim or a resampling, so a loop that doesn't fit is no error.
    pub fn unrolled(self, frames: u64, warnings: &mut Vec<Diagnostic>) -> Option<Unrolled> {
        const PING_PONG: u32 = 1;
        const BACKWARD: u32 = 2;
        let Some(Range { start, end }) = loops::fitted(&self.frames, frames, 1) else {
            let Range { start, end } = self.frames;
            let warning = Diagnostic::warning(format!(
                "its `smpl` chunk loops from frame {start} to {end}, in a sound of {frames}, so it is packed with no loop"
            ));
            warnings.push(warning.with_help("set the loop again in an audio editor, or remove it"));
            return None;
        };
        let last = end - 1;
        if self.direction > BACKWARD {
            let warning = Diagnostic::warning(
                "its loop is set to play in some sampler's own way, but will play forward",
            );
            warnings.push(warning.with_help("write the loop out in an audio editor as it should sound"));
        }
        // A frame at which it turns round is played once.
        Some(match self.direction {
            PING_PONG if start < last => {
                Unrolled { range: start..last + (last - start), mirrored: start + 1..last }
            }
            BACKWARD => Unrolled { range: last..last + (end - start), mirrored: start..last },
            _ => Unrolled { range: start..end, mirrored: 0..0 },
        })
    }
}

/// Passes samples on, and adds the [mirrored](Unrolled::mirrored) ones.
pub struct Mirror<'a> {
    out: &'a mut dyn Write,
    frame_size: usize,
    /// In bytes, as is the next.
    mirrored: Range<u64>,
    written: u64,
    held: Vec<u8>,
}

impl<'a> Mirror<'a> {
    pub fn new(out: &'a mut dyn Write, frames: &Range<u64>, channels: u16) -> Self {
        let size = u64::from(channels) * size_of::<i16>() as u64;
        let mirrored = frames.start * size..frames.end * size;
        Self { out, frame_size: size as usize, mirrored, written: 0, held: Vec::new() }
    }
}

impl Write for Mirror<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let turn = self.mirrored.end + self.frame_size as u64;
        let within = |at: u64| at.saturating_sub(self.written).min(bytes.len() as u64) as usize;
        let bytes = if self.written < turn { &bytes[..within(turn)] } else { bytes };
        self.held.extend(&bytes[within(self.mirrored.start)..within(self.mirrored.end)]);
        self.out.write_all(bytes)?;
        self.written += bytes.len() as u64;
        if self.written == turn {
            let frames = std::mem::take(&mut self.held);
            self.out.write_all(&Vec::from_iter(frames.rchunks(self.frame_size).flatten().copied()))?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

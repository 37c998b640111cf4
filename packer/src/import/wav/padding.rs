//! Finds which end of its bytes a narrow sample fills. The format says the top, but ALSA and others use the bottom.

use crate::diagnostic::Diagnostic;
use crate::source::{CHUNK, SourceReader};

/// An integer sample with fewer bits than its bytes hold.
#[derive(Clone, Copy)]
pub struct PaddedSample {
    pub bytes: u8,
    pub bits: u8,
}

/// Where every sample in a file has room for the spare bits.
#[derive(Clone, Copy)]
pub struct Padding {
    pub sample: PaddedSample,
    pub fits_above: bool,
    pub fits_below: bool,
    pub is_silent: bool,
}

impl PaddedSample {
    pub fn spare_bits(self) -> u8 {
        self.bytes * 8 - self.bits
    }
}

impl Padding {
    /// Reads the next `len` bytes.
    pub fn find(reader: &mut SourceReader, len: u64, sample: PaddedSample) -> Result<Self, Diagnostic> {
        let (width, spare) = (usize::from(sample.bytes), sample.spare_bits());
        let ones = (1 << spare) - 1;
        let (mut all_bits, mut fits_above, mut left) = (0, true, len);
        while let piece @ [_, ..] = reader.consume(left.min((CHUNK / width * width) as u64) as usize)? {
            left -= piece.len() as u64;
            for bytes in piece.chunks_exact(width) {
                let value = bytes.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte));
                // Above a sample come zeros, or copies of its sign.
                fits_above &= value >> sample.bits == 0 || value >> (sample.bits - 1) == ones << 1 | 1;
                all_bits |= value;
            }
        }
        Ok(Self { sample, fits_above, fits_below: all_bits & ones == 0, is_silent: all_bits == 0 })
    }
}

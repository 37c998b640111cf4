//! Turns a WAV's data into 16-bit samples, a piece at a time.

use std::io::Write;

use audio_codec_algorithms::{decode_alaw, decode_ulaw};
use serde::{Deserialize, Serialize};
use zerocopy::IntoBytes;

use super::adpcm::Adpcm;
use crate::diagnostic::{Diagnostic, Failure};
use crate::import::sound::narrow;
use crate::import::speakers;
use crate::source::{CHUNK, SourceReader};

#[derive(Serialize, Deserialize)]
pub struct Layout {
    pub coding: Coding,
    pub channels: u16,
    pub frames: u64,
    /// Where the data lies in the file.
    pub start: u64,
    pub len: u64,
    pub is_reordered: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Coding {
    /// `shift` brings a sample to the top of its bytes.
    Integer {
        bytes: u8,
        shift: u8,
    },
    /// `scale` brings a sample to the range of 16 bits.
    Float {
        scale: f64,
    },
    Double,
    ALaw,
    MuLaw,
    Adpcm(Adpcm),
}

impl Coding {
    pub fn is_adpcm(&self) -> bool {
        matches!(self, Self::Adpcm(_))
    }

    /// The fewest bytes that decode on their own: a frame, or a block of ADPCM.
    pub fn block_len(&self, channels: u16) -> usize {
        let channels = usize::from(channels);
        match self {
            Self::Integer { bytes, .. } => channels * usize::from(*bytes),
            Self::Float { .. } => channels * 4,
            Self::Double => channels * 8,
            Self::ALaw | Self::MuLaw => channels,
            Self::Adpcm(adpcm) => adpcm.block_len,
        }
    }

    pub fn frames_in(&self, len: u64, channels: u16, stated_frames: Option<u32>) -> u64 {
        match self {
            Self::Adpcm(adpcm) => adpcm.frames_in(len, stated_frames),
            _ => len / self.block_len(channels) as u64,
        }
    }

    /// Rounds to the nearest 16-bit value, and clips.
    fn decode(&self, bytes: &[u8], samples: &mut Vec<i16>) -> Result<(), Diagnostic> {
        fn each<const N: usize>(bytes: &[u8], samples: &mut Vec<i16>, convert: impl Fn([u8; N]) -> i16) {
            samples.extend(bytes.as_chunks().0.iter().map(|&sample| convert(sample)));
        }
        let round = |float: f64| float.round() as i16;
        match *self {
            Self::Integer { bytes: 1, .. } => each(bytes, samples, |[byte]| (i16::from(byte) - 128) << 8),
            Self::Integer { bytes: 2, shift } => each(bytes, samples, |it| i16::from_le_bytes(it) << shift),
            Self::Integer { bytes: 3, shift } => each(bytes, samples, |[low, middle, high]| {
                narrow(i32::from_le_bytes([0, low, middle, high]) << shift)
            }),
            Self::Integer { shift, .. } => each(bytes, samples, |it| narrow(i32::from_le_bytes(it) << shift)),
            Self::Float { scale } => {
                each(bytes, samples, |it| round(f64::from(f32::from_le_bytes(it)) * scale))
            }
            Self::Double => each(bytes, samples, |it| round(f64::from_le_bytes(it) * 32768.0)),
            Self::ALaw => each(bytes, samples, |[byte]| decode_alaw(byte)),
            Self::MuLaw => each(bytes, samples, |[byte]| decode_ulaw(byte)),
            Self::Adpcm(ref adpcm) => adpcm.decode(bytes, samples)?,
        }
        Ok(())
    }
}

pub fn decode(reader: &mut SourceReader, layout: &Layout, out: &mut dyn Write) -> Result<(), Failure> {
    reader.skip(layout.start.saturating_sub(reader.position()))?;
    let block_len = layout.coding.block_len(layout.channels);
    let piece_len = (CHUNK / block_len * block_len) as u64;
    let (mut bytes_left, mut samples_left) = (layout.len, layout.frames * u64::from(layout.channels));
    let mut samples = Vec::new();
    while let piece @ [_, ..] = reader.consume(bytes_left.min(piece_len) as usize)? {
        bytes_left -= piece.len() as u64;
        samples.clear();
        layout.coding.decode(piece, &mut samples)?;
        samples.truncate(samples_left.min(samples.len() as u64) as usize);
        samples_left -= samples.len() as u64;
        if layout.is_reordered {
            speakers::to_vorbis_order(&mut samples, layout.channels);
        }
        out.write_all(samples.as_bytes())?;
    }
    Ok(())
}

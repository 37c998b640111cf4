//! The format chunk, whose fields may contradict each other.

use super::adpcm::Adpcm;
use super::fields::{u16_at, u32_at};
use super::padding::{PaddedSample, Padding};
use super::samples::Coding;
use crate::diagnostic::{Diagnostic, damaged};
use crate::limits::MAX_CHANNELS;

const INTEGER: u16 = 0x01;
const MICROSOFT_ADPCM: u16 = 0x02;
const FLOAT: u16 = 0x03;
const A_LAW: u16 = 0x06;
const MU_LAW: u16 = 0x07;
const IMA_ADPCM: u16 = 0x11;
const EXTENSIBLE: u16 = 0xfffe;

const EXPORT: &str = "export it as PCM or floating-point WAV, or as Ogg Vorbis";

pub struct SampleFormat {
    pub channels: u16,
    pub sample_rate: u32,
    tag: u16,
    byte_rate: u32,
    block_len: u16,
    bits: u16,
    /// How many of `bits` hold sound.
    valid_bits: u16,
    pub speaker_mask: u32,
    /// The coding's own fields.
    extra: Vec<u8>,
}

impl SampleFormat {
    pub fn read(chunk: &[u8]) -> Result<Self, Diagnostic> {
        let format = Self::read_fields(chunk).ok_or_else(|| damaged("its format chunk is too short"))?;
        if format.channels > MAX_CHANNELS {
            let message = format!("it has {} channels, over the limit of {MAX_CHANNELS}", format.channels);
            return Err(Diagnostic::error(message).with_help("mix it down"));
        }
        if format.channels == 0 || format.sample_rate == 0 {
            return Err(impossible());
        }
        Ok(format)
    }

    fn read_fields(chunk: &[u8]) -> Option<Self> {
        let bits = u16_at(chunk, 14)?;
        let mut format = Self {
            tag: u16_at(chunk, 0)?,
            channels: u16_at(chunk, 2)?,
            sample_rate: u32_at(chunk, 4)?,
            byte_rate: u32_at(chunk, 8)?,
            block_len: u16_at(chunk, 12)?,
            bits,
            valid_bits: bits,
            speaker_mask: 0,
            extra: chunk.get(18..).unwrap_or_default().to_vec(),
        };
        if format.tag == EXTENSIBLE {
            format.valid_bits = u16_at(chunk, 18).filter(|valid| (1..bits).contains(valid)).unwrap_or(bits);
            format.speaker_mask = u32_at(chunk, 20)?;
            format.tag = u16_at(chunk, 24)?;
            format.extra = chunk.get(40..).unwrap_or_default().to_vec();
        }
        Some(format)
    }

    /// A sample's bytes, going by its bits.
    fn least_bytes(&self) -> u16 {
        self.bits.div_ceil(8)
    }

    fn byte_rate_fits_bits(&self) -> bool {
        u64::from(self.byte_rate)
            == u64::from(self.sample_rate) * u64::from(self.channels) * u64::from(self.least_bytes())
    }

    /// Cool Edit stores floats under the tag for integers, and marks them so.
    fn is_cool_edit_float(&self) -> bool {
        self.extra == [1, 0] && matches!(self.bits, 24 | 32) && self.block_len == self.channels * 4
    }

    /// `Some` if samples may have bits to spare, so that only they can show how they are stored.
    pub fn padded_sample(&self) -> Option<PaddedSample> {
        let least = self.least_bytes();
        let is_believable = |&bytes: &u16| {
            bytes > least
                && self.block_len == bytes * self.channels
                && (least == 3 || !self.byte_rate_fits_bits())
        };
        let bytes = (2..=4).find(is_believable).unwrap_or(least);
        let is_padded = (2..=4).contains(&bytes) && (8..bytes * 8).contains(&self.valid_bits);
        (self.tag == INTEGER && is_padded && !self.is_cool_edit_float())
            .then_some(PaddedSample { bytes: bytes as u8, bits: self.valid_bits as u8 })
    }

    pub fn coding(
        &self,
        padding: Option<Padding>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Coding, Diagnostic> {
        let Self { channels, block_len, bits, .. } = *self;
        let coding = match (self.tag, bits) {
            (INTEGER, 24) if self.is_cool_edit_float() => Coding::Float { scale: 1.0 / 256.0 },
            (INTEGER, 32) if self.is_cool_edit_float() => Coding::Float { scale: 1.0 },
            (INTEGER, 1..=32) => self.integers(padding, warnings),
            (FLOAT, 32) => Coding::Float { scale: 32768.0 },
            (FLOAT, 64) => Coding::Double,
            (A_LAW, _) => Coding::ALaw,
            (MU_LAW, _) => Coding::MuLaw,
            (INTEGER | FLOAT, _) => return Err(impossible()),
            (MICROSOFT_ADPCM | IMA_ADPCM, _) if bits != 4 || channels > 2 => {
                return Err(compressed("ADPCM other than 4-bit mono or stereo"));
            }
            (MICROSOFT_ADPCM, _) => Coding::Adpcm(Adpcm::microsoft(channels, block_len, &self.extra)?),
            (IMA_ADPCM, _) => Coding::Adpcm(Adpcm::ima(channels, block_len, &self.extra)?),
            (0x31, _) => return Err(compressed("GSM")),
            (0x55, _) => return Err(compressed("MP3")),
            (0x674f..=0x6751 | 0x676f..=0x6771, _) => return Err(compressed("Vorbis")),
            (tag, _) => return Err(compressed(&format!("format {tag:#06x}"))),
        };
        let true_len = coding.block_len(channels);
        if true_len != usize::from(block_len) {
            let message = format!(
                "its header gives a block size of {block_len}, but its channels and bits make {true_len}, which is used"
            );
            warnings.push(Diagnostic::warning(message).with_help("listen to it, and export it again"));
        }
        Ok(coding)
    }

    fn integers(&self, padding: Option<Padding>, warnings: &mut Vec<Diagnostic>) -> Coding {
        let unpadded = Coding::Integer { bytes: self.least_bytes() as u8, shift: 0 };
        let Some(Padding { sample, fits_above, fits_below, is_silent }) = padding else {
            return unpadded;
        };
        // Samples may fit either way. A header that keeps to the format is then trusted to mean the top.
        let has_spare_byte = u16::from(sample.bytes) > self.least_bytes();
        if fits_above && !is_silent && (!fits_below || has_spare_byte) {
            let message = format!(
                "its {}-bit samples lie in the low end of {} bits, so they are raised to full volume",
                sample.bits,
                sample.bytes * 8
            );
            warnings.push(Diagnostic::warning(message).with_help("listen to it, and export it again"));
            Coding::Integer { bytes: sample.bytes, shift: sample.spare_bits() }
        } else if fits_below {
            Coding::Integer { bytes: sample.bytes, shift: 0 }
        } else if has_spare_byte && self.least_bytes() == 3 && !self.byte_rate_fits_bits() {
            let message =
                format!("its header says {} bits in every 32, but its samples use all 32", self.bits);
            warnings.push(Diagnostic::warning(message).with_help("listen to it, and export it again"));
            Coding::Integer { bytes: sample.bytes, shift: 0 }
        } else {
            unpadded
        }
    }
}

fn impossible() -> Diagnostic {
    damaged("its format chunk gives an impossible rate, channel count or sample size")
}

fn compressed(coding: &str) -> Diagnostic {
    Diagnostic::error(format!("this WAV is compressed, as {coding}")).with_help(EXPORT)
}

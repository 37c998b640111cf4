//! Microsoft's and IMA's ADPCM: blocks that open with each channel's state, then hold four bits a sample.

use audio_codec_algorithms::{AdpcmImaState, decode_adpcm_ima};
use serde::{Deserialize, Serialize};

use super::fields::{i16_at, u16_at};
use crate::diagnostic::{Diagnostic, damaged};

/// The weights of the last two samples, in 256ths, that every Microsoft file starts its table with.
const USUAL_PREDICTORS: [[i16; 2]; 7] =
    [[256, 0], [512, -256], [0, 0], [192, 64], [240, 0], [460, -208], [392, -232]];

/// How Microsoft's step changes after a code of each magnitude, in 256ths.
const STEP_CHANGES: [i64; 9] = [230, 230, 230, 230, 307, 409, 512, 614, 768];

const LAST_IMA_STEP: u8 = 88;

#[derive(Serialize, Deserialize)]
pub struct Adpcm {
    pub block_len: usize,
    channels: usize,
    frames_per_block: usize,
    kind: Kind,
}

#[derive(Serialize, Deserialize)]
enum Kind {
    Microsoft { predictors: Vec<[i16; 2]> },
    Ima,
}

impl Adpcm {
    /// `extra` is the end of the format chunk: the frames in a block, then a counted table of predictors.
    pub fn microsoft(channels: u16, block_len: u16, extra: &[u8]) -> Result<Self, Diagnostic> {
        let pair = |index: usize| Some([i16_at(extra, 4 + index * 4)?, i16_at(extra, 6 + index * 4)?]);
        let mut predictors: Vec<_> = (0..u16_at(extra, 2).unwrap_or(0).into()).map_while(pair).collect();
        predictors.extend(USUAL_PREDICTORS.iter().skip(predictors.len()));
        Self::new(Kind::Microsoft { predictors }, channels, block_len, extra)
    }

    pub fn ima(channels: u16, block_len: u16, extra: &[u8]) -> Result<Self, Diagnostic> {
        Self::new(Kind::Ima, channels, block_len, extra)
    }

    fn new(kind: Kind, channels: u16, block_len: u16, extra: &[u8]) -> Result<Self, Diagnostic> {
        let (block_len, channels) = (block_len.into(), channels.into());
        let mut adpcm = Self { block_len, channels, frames_per_block: usize::MAX, kind };
        let room = adpcm.frames_in_block(block_len);
        let stated = u16_at(extra, 0).filter(|&frames| frames > 0).map_or(room, usize::from);
        // A block may end with a little padding. Any more, and one of the two numbers is wrong.
        if room == 0 || stated > room || room - stated >= 8 {
            return Err(damaged(format!(
                "its ADPCM blocks of {block_len} bytes cannot hold just {stated} frames"
            )));
        }
        adpcm.frames_per_block = stated;
        Ok(adpcm)
    }

    /// The last block may be short, or filled out past the length that the `fact` chunk states.
    pub fn frames_in(&self, len: u64, stated_frames: Option<u32>) -> u64 {
        let (block_len, per_block) = (self.block_len as u64, self.frames_per_block as u64);
        let held = len / block_len * per_block + self.frames_in_block((len % block_len) as usize) as u64;
        let is_in_last_block = |&stated: &u64| stated <= held && stated > held.saturating_sub(per_block);
        stated_frames.map(u64::from).filter(is_in_last_block).unwrap_or(held)
    }

    fn state_len(&self) -> usize {
        match self.kind {
            Kind::Microsoft { .. } => 7 * self.channels,
            Kind::Ima => 4 * self.channels,
        }
    }

    fn frames_in_block(&self, len: usize) -> usize {
        let Some(codes_len) = len.checked_sub(self.state_len()) else { return 0 };
        let frames = match (&self.kind, self.channels) {
            (Kind::Microsoft { .. }, channels) => 2 + codes_len * 2 / channels,
            (Kind::Ima, 1) => 1 + codes_len * 2,
            (Kind::Ima, channels) => 1 + codes_len / (4 * channels) * 8,
        };
        frames.min(self.frames_per_block)
    }

    pub fn decode(&self, blocks: &[u8], samples: &mut Vec<i16>) -> Result<(), Diagnostic> {
        for block in blocks.chunks(self.block_len) {
            let Some((state, codes)) = block.split_at_checked(self.state_len()) else { break };
            let start = samples.len();
            samples.resize(start + self.frames_in_block(block.len()) * self.channels, 0);
            for channel in 0..self.channels {
                let block = Block { state, codes, channel, channels: self.channels };
                let out = samples[start + channel..].iter_mut().step_by(self.channels);
                match &self.kind {
                    Kind::Microsoft { predictors } => block.decode_microsoft(predictors, out),
                    Kind::Ima => block.decode_ima(out),
                }
                .ok_or_else(|| damaged("a block of its ADPCM samples does not decode"))?;
            }
        }
        Ok(())
    }
}

/// One channel's view of a block.
struct Block<'a> {
    state: &'a [u8],
    codes: &'a [u8],
    channel: usize,
    channels: usize,
}

impl Block<'_> {
    /// Channels take turns at each field of the state, and at each code.
    fn decode_microsoft<'a>(
        &self,
        predictors: &[[i16; 2]],
        mut out: impl Iterator<Item = &'a mut i16>,
    ) -> Option<()> {
        let Self { state, codes, channel, channels } = *self;
        let [last_weight, earlier_weight] = predictors.get(usize::from(state[channel]))?.map(i64::from);
        let field = |index: usize| i16_at(state, channels + (index * channels + channel) * 2);
        let (mut step, mut last, mut earlier) = (i64::from(field(0)?), field(1)?, field(2)?);
        [earlier, last].into_iter().zip(&mut out).for_each(|(sample, out)| *out = sample);

        let codes = codes.iter().flat_map(|&byte| [byte, byte << 4]).map(|high| high.cast_signed() >> 4);
        for (code, out) in codes.skip(channel).step_by(channels).zip(out) {
            let predicted = (i64::from(last) * last_weight + i64::from(earlier) * earlier_weight) / 256;
            *out = (predicted + i64::from(code) * step).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            (earlier, last) = (last, *out);
            step = (step * STEP_CHANGES[usize::from(code.unsigned_abs())] / 256).clamp(16, i32::MAX.into());
        }
        Some(())
    }

    /// Channels take turns at every four bytes.
    fn decode_ima<'a>(&self, mut out: impl Iterator<Item = &'a mut i16>) -> Option<()> {
        let Self { state, codes, channel, channels } = *self;
        let step_index = Some(state[channel * 4 + 2]).filter(|&index| index <= LAST_IMA_STEP)?;
        let mut state = AdpcmImaState { predictor: i16_at(state, channel * 4)?, step_index };
        *out.next()? = state.predictor;

        let bytes = codes.chunks(4).skip(channel).step_by(channels).flatten();
        for (code, out) in bytes.flat_map(|&byte| [byte & 15, byte >> 4]).zip(out) {
            *out = decode_adpcm_ima(code, &mut state);
        }
        Some(())
    }
}

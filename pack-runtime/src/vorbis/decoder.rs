use std::panic::{AssertUnwindSafe, catch_unwind};

use lewton::audio::{PreviousWindowRight, read_audio_packet_generic};
use lewton::header::{IdentHeader, SetupHeader, read_header_ident, read_header_setup};

use super::Headers;

/// lewton, made to start at the middle of its first packet as the specification says.
pub struct Decoder {
    headers: Headers,
    identification: IdentHeader,
    setup: SetupHeader,
    overlap: PreviousWindowRight,
}

impl Decoder {
    pub fn new(headers: Headers) -> Option<Self> {
        let identification = contained(|| read_header_ident(&headers.identification))?;
        let block_sizes = (identification.blocksize_0, identification.blocksize_1);
        let setup = contained(|| read_header_setup(&headers.setup, headers.channels, block_sizes))?;
        Some(Self { headers, identification, setup, overlap: PreviousWindowRight::new() })
    }

    pub fn headers(&self) -> &Headers {
        &self.headers
    }

    /// Forgets the last packet, so that the next is a first one.
    pub fn reset(&mut self) {
        self.overlap = PreviousWindowRight::new();
    }

    /// Appends the frames that follow those already given.
    pub fn decode(&mut self, packet: &[u8], samples: &mut Vec<i16>) -> Option<()> {
        self.headers.block(packet)?;
        let is_first = self.overlap.is_empty();
        let mut planes = self.planes(packet)?;
        let past_middle = if is_first { self.headers.frames_past_middle(packet) } else { 0 };
        if past_middle > 0 {
            // lewton drops all of a first packet, even this part. Decoded again, it is the output's tail.
            planes = self.planes(packet)?;
            planes.iter_mut().for_each(|plane| drop(plane.drain(..plane.len().saturating_sub(past_middle))));
        }
        append_interleaved(&planes, samples);
        Some(())
    }

    fn planes(&mut self, packet: &[u8]) -> Option<Vec<Vec<f32>>> {
        contained(|| read_audio_packet_generic(&self.identification, &self.setup, packet, &mut self.overlap))
    }
}

/// [`Headers`] refuses what is known to make a codec panic. This stops what isn't known.
pub fn contained<T, E>(call: impl FnOnce() -> Result<T, E>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(call)).ok()?.ok()
}

/// Rounds and clips one plane per channel to 16 bits, and appends them frame by frame.
pub fn append_interleaved(planes: &[impl AsRef<[f32]>], samples: &mut Vec<i16>) {
    let start = samples.len();
    samples.resize(start + planes.first().map_or(0, |plane| plane.as_ref().len()) * planes.len(), 0);
    let added = &mut samples[start..];
    // The common cases have loops of their own because those vectorise.
    match planes {
        [mono] => added.iter_mut().zip(mono.as_ref()).for_each(|(out, &sample)| *out = to_i16(sample)),
        [left, right] => {
            for (frame, (&left, &right)) in
                added.as_chunks_mut().0.iter_mut().zip(left.as_ref().iter().zip(right.as_ref()))
            {
                *frame = [to_i16(left), to_i16(right)];
            }
        }
        _ => {
            for (channel, plane) in planes.iter().enumerate() {
                let outs = added.iter_mut().skip(channel).step_by(planes.len());
                outs.zip(plane.as_ref()).for_each(|(out, &sample)| *out = to_i16(sample));
            }
        }
    }
}

#[inline]
fn to_i16(sample: f32) -> i16 {
    // Adding 1.5 × 2²³ leaves the rounded integer in the low bits; `round` would be a library call.
    const ROUNDER: f32 = 12_582_912.0;
    ((sample * 32768.0).clamp(-32768.0, 32767.0) + ROUNDER).to_bits() as i16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_round_to_nearest_and_clip() {
        let step = 1.0 / 32768.0;
        let inputs = [0.0, 0.4 * step, 0.6 * step, -1.6 * step, 1.0, -1.0, 7.0, f32::NEG_INFINITY];
        assert_eq!(inputs.map(to_i16), [0, 0, 1, -2, 32767, -32768, 32767, -32768]);
    }
}

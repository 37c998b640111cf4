//! From a sound's own channels to one or two.

use std::f32::consts::FRAC_1_SQRT_2;

/// For each new channel, the share of each old one. They add up to 1, so a mix never clips.
pub struct Mixer(Vec<Vec<f32>>);

/// How much of a speaker goes to the left and to the right, as in ITU-R BS.775.
type Speaker = [f32; 2];

const LEFT: Speaker = [1.0, 0.0];
const RIGHT: Speaker = [0.0, 1.0];
const CENTRE: Speaker = [FRAC_1_SQRT_2; 2];
const SURROUND_LEFT: Speaker = [FRAC_1_SQRT_2, 0.0];
const SURROUND_RIGHT: Speaker = [0.0, FRAC_1_SQRT_2];
const BEHIND: Speaker = [0.5; 2];
const SUBWOOFER: Speaker = [0.0; 2];

/// In Vorbis's order.
fn speakers(channels: u16) -> &'static [Speaker] {
    match channels {
        1 => &[CENTRE],
        2 => &[LEFT, RIGHT],
        3 => &[LEFT, CENTRE, RIGHT],
        4 => &[LEFT, RIGHT, SURROUND_LEFT, SURROUND_RIGHT],
        5 => &[LEFT, CENTRE, RIGHT, SURROUND_LEFT, SURROUND_RIGHT],
        6 => &[LEFT, CENTRE, RIGHT, SURROUND_LEFT, SURROUND_RIGHT, SUBWOOFER],
        7 => &[LEFT, CENTRE, RIGHT, SURROUND_LEFT, SURROUND_RIGHT, BEHIND, SUBWOOFER],
        _ => &[LEFT, CENTRE, RIGHT, SURROUND_LEFT, SURROUND_RIGHT, SURROUND_LEFT, SURROUND_RIGHT, SUBWOOFER],
    }
}

impl Mixer {
    /// `from` is at most 8, and `to` is 1, 2 or the same.
    pub fn new(from: u16, to: u16) -> Self {
        let shares = |channel: usize| {
            let share = |(at, speaker): (usize, &Speaker)| match to {
                _ if to == from => f32::from(at == channel),
                1 => speaker[0] + speaker[1],
                _ => speaker[channel],
            };
            let shares: Vec<f32> = speakers(from).iter().enumerate().map(share).collect();
            shares.iter().map(|share| share / shares.iter().sum::<f32>()).collect()
        };
        Self((0..to.into()).map(shares).collect())
    }

    /// From interleaved 16-bit samples to a plane for each new channel.
    pub fn mix(&self, bytes: &[u8]) -> Vec<Vec<f32>> {
        let plane = |shares: &Vec<f32>| {
            let mix = |frame: &[[u8; 2]]| {
                let parts = frame
                    .iter()
                    .zip(shares)
                    .map(|(&sample, share)| f32::from(i16::from_le_bytes(sample)) * share);
                parts.sum::<f32>() / 32768.0
            };
            bytes.as_chunks().0.chunks_exact(shares.len()).map(mix).collect()
        };
        self.0.iter().map(plane).collect()
    }
}

//! Keeps a resampled loop from clicking.
//!
//! The resampler hears what lies round the loop in the file, often silence, where a player hears the loop's other
//! end. And the loop's new length is rounded to whole frames. So the join is also resampled as it is played, and
//! each end of the loop fades into that.

use std::ops::Range;

use super::frames::Planes;
use super::resample::Resampler;
use crate::diagnostic::Failure;

/// In the new rate's frames. It is well within half a chunk, which is the reach of the resampler's filter.
const LONGEST_FADE: u64 = 256;

/// The source's frames near each end of its loop.
pub struct Ends {
    looped: Range<u64>,
    /// Where each is in the source, and its samples.
    parts: [(Range<u64>, Vec<Vec<f32>>); 2],
    position: u64,
}

pub struct Seam {
    looped: Range<u64>,
    fade: u64,
    /// The loop going round, and the frame of it at which it starts again.
    played: Vec<Vec<f32>>,
    join: u64,
    /// For each channel, how far the loop's last frame was moved. What follows the loop eases back from there.
    shifts: Vec<f32>,
    position: u64,
}

impl Ends {
    pub fn new(looped: Range<u64>, resampler: &Resampler) -> Self {
        let length = (2 * resampler.chunk_sizes()[0] as u64).min(looped.end - looped.start);
        let parts = [looped.start..looped.start + length, looped.end - length..looped.end];
        Self { looped, parts: parts.map(|part| (part, vec![Vec::new(); resampler.channels()])), position: 0 }
    }

    /// Takes the whole source, piece by piece.
    pub fn add(&mut self, planes: &Planes) {
        let piece = self.position..self.position + planes[0].len() as u64;
        for (part, kept) in &mut self.parts {
            let [start, end] =
                [part.start, part.end].map(|at| (at.clamp(piece.start, piece.end) - piece.start) as usize);
            kept.iter_mut().zip(planes).for_each(|(kept, plane)| kept.extend(&plane[start..end]));
        }
        self.position = piece.end;
    }

    /// The sample that is played this long after the join, or before it.
    fn played(&self, channel: usize, after: i64) -> f32 {
        let frame = self.looped.start + after.rem_euclid((self.looped.end - self.looped.start) as i64) as u64;
        let (part, kept) = &self.parts[usize::from(after < 0)];
        kept[channel][(frame - part.start) as usize]
    }
}

impl Seam {
    /// `looped` is in the new rate's frames.
    pub fn new(ends: &Ends, looped: Range<u64>, resampler: &Resampler) -> Result<Self, Failure> {
        // Three of the whole sound's own chunks, with the join in the second, so that both have the same phase.
        let [chunk, chunk_out] = resampler.chunk_sizes().map(|size| size as u64);
        let chunks_before = ends.looped.start / chunk;
        let first = -((chunk + ends.looped.start % chunk) as i64);
        let window =
            |channel| (first..).take(3 * chunk as usize).map(|after| ends.played(channel, after)).collect();
        let window: Vec<Vec<f32>> = (0..resampler.channels()).map(window).collect();

        let (mut again, mut played) = (resampler.again(3 * chunk_out)?, vec![Vec::new(); window.len()]);
        let mut keep = |planes: &mut Planes| {
            played.iter_mut().zip(planes).for_each(|(played, plane)| played.append(plane));
            Ok(())
        };
        again.add(&window, &mut keep)?;
        again.finish(&mut keep)?;
        let join = looped.start + chunk_out - chunks_before * chunk_out;
        let fade = LONGEST_FADE.min((looped.end - looped.start) / 2);
        Ok(Self { looped, fade, played, join, shifts: vec![0.0; window.len()], position: 0 })
    }

    /// Takes the whole resampled sound, piece by piece.
    pub fn mend(&mut self, planes: &mut Planes) {
        let (Range { start, end }, fade) = (self.looped.clone(), self.fade);
        // From 1 at the join to 0 at the fade's far end.
        let weight = |away: u64| 0.5 + 0.5 * (std::f32::consts::PI * away as f32 / fade as f32).cos();
        for ((plane, played), shift) in planes.iter_mut().zip(&self.played).zip(&mut self.shifts) {
            for (frame, sample) in (self.position..).zip(plane) {
                if (start..start + fade).contains(&frame) {
                    *sample +=
                        (played[(self.join + frame - start) as usize] - *sample) * weight(frame - start);
                } else if (end - fade..end).contains(&frame) {
                    *shift = (played[(self.join + frame - end) as usize] - *sample) * weight(end - 1 - frame);
                    *sample += *shift;
                } else if (end..end + fade).contains(&frame) {
                    *sample += *shift * weight(frame - end);
                }
            }
        }
        self.position += planes[0].len() as u64;
    }
}

//! Changes a sound's rate, with no delay and to an exact length.

use rubato::audioadapter_buffers::direct::SequentialSliceOfVecs;
use rubato::{Fft, FixedSync, Resampler as _, WindowFunction};

use super::frames::{Listener, Planes};
use crate::diagnostic::{Diagnostic, Failure};

/// The filter is one chunk long. With this many frames at the lower rate, it keeps about 97% of what that rate can hold.
const SHORTEST_CHUNK: usize = 1024;

pub struct Resampler {
    fft: Fft<f32>,
    rates: [u32; 2],
    /// Less than a chunk, between calls.
    waiting: Vec<Vec<f32>>,
    /// The frames still to be dropped from the start, and then those still to be given.
    delay: usize,
    owed: u64,
}

/// The frames that go in at a time, and those that come out for them.
pub fn chunk_sizes(rates: [u32; 2]) -> [usize; 2] {
    let [mut divisor, mut rest] = rates;
    while rest > 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    let [from, to] = rates.map(|rate| (rate / divisor) as usize);
    // Even, so that the delay of half a chunk is whole frames.
    let repeats = SHORTEST_CHUNK.div_ceil(from.min(to)).next_multiple_of(2);
    [from * repeats, to * repeats]
}

impl Resampler {
    /// It will give exactly `frames`.
    pub fn new(rates: [u32; 2], channels: u16, frames: u64) -> Result<Self, Diagnostic> {
        let ([from, to], [chunk, chunk_out]) = (rates.map(|rate| rate as usize), chunk_sizes(rates));
        let window = WindowFunction::BlackmanHarris2;
        let fft =
            Fft::new_custom(from, to, chunk, 1, channels.into(), window, FixedSync::Both).map_err(explain)?;
        Ok(Self {
            fft,
            rates,
            waiting: vec![Vec::new(); channels.into()],
            delay: chunk_out / 2,
            owed: frames,
        })
    }

    /// Another of the same kind, for another sound.
    pub fn again(&self, frames: u64) -> Result<Self, Diagnostic> {
        Self::new(self.rates, self.channels() as u16, frames)
    }

    pub fn channels(&self) -> usize {
        self.waiting.len()
    }

    pub fn chunk_sizes(&self) -> [usize; 2] {
        chunk_sizes(self.rates)
    }

    pub fn add(&mut self, planes: &Planes, each: Listener) -> Result<(), Failure> {
        self.waiting.iter_mut().zip(planes).for_each(|(waiting, plane)| waiting.extend(plane));
        let ([chunk, chunk_out], channels) = (self.chunk_sizes(), self.channels());
        while self.waiting[0].len() >= chunk {
            let mut resampled = vec![vec![0.0; chunk_out]; channels];
            let input = SequentialSliceOfVecs::new(&self.waiting, channels, chunk).map_err(explain)?;
            let mut output =
                SequentialSliceOfVecs::new_mut(&mut resampled, channels, chunk_out).map_err(explain)?;
            self.fft.process_into_buffer(&input, &mut output, None).map_err(explain)?;
            self.waiting.iter_mut().for_each(|waiting| drop(waiting.drain(..chunk)));

            let dropped = std::mem::take(&mut self.delay);
            let given = self.owed.min((chunk_out - dropped) as u64);
            for plane in &mut resampled {
                plane.drain(..dropped);
                plane.truncate(given as usize);
            }
            self.owed -= given;
            each(&mut resampled)?;
        }
        Ok(())
    }

    /// Follows the sound with silence until all of it has come out.
    pub fn finish(mut self, each: Listener) -> Result<(), Failure> {
        let silence = vec![vec![0.0; self.chunk_sizes()[0]]; self.channels()];
        while self.owed > 0 {
            self.add(&silence, each)?;
        }
        Ok(())
    }
}

fn explain(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot resample it: {error}")).with_help("export it at the rate that you want")
}

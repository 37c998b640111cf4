//! Chooses a filter for each band of a picture or a sound, and applies it on the way to the compressor.

use std::io::{self, Write};

use pack_runtime::format::filter::{BAND, PALETTE, PIXEL_DELTAS, PLAIN, SAMPLE_DELTAS};
use zstd::bulk::Compressor;

use super::contents::Contents;
use crate::config::Effort;

/// A quick choice is made on this many runs, spread over the band.
const RUNS: usize = 4;
const SHORTEST_RUN: usize = 512;
/// The runs together are this many times shorter than the band.
const SAMPLING: usize = 12;
/// A shorter plane isn't worth a block, and so a Huffman table, of its own.
const SHORTEST_BLOCK: usize = 16 * 1024;

/// Working memory, kept from one payload to the next.
#[derive(Default)]
pub struct Filterer {
    band: Vec<u8>,
    sample: Vec<u8>,
    filtered: Vec<u8>,
    trial: Vec<u8>,
    judge: Compressor<'static>,
}

/// Takes a payload's plain bytes.
pub struct Filtering<'a> {
    memory: &'a mut Filterer,
    contents: Contents,
    effort: Effort,
    out: &'a mut dyn Write,
    chosen: Vec<u8>,
}

impl Filterer {
    /// Flushing `out` must end a block.
    pub fn start<'a>(
        &'a mut self,
        contents: Contents,
        effort: Effort,
        out: &'a mut dyn Write,
    ) -> Filtering<'a> {
        self.band.clear();
        Filtering { memory: self, contents, effort, out, chosen: Vec::new() }
    }

    /// The filters that suit the band's sample, best first.
    fn rank(&mut self, contents: Contents, effort: Effort) -> io::Result<Vec<u8>> {
        let run = (self.band.len() / SAMPLING / RUNS).max(SHORTEST_RUN).next_multiple_of(4);
        let sample = if effort == Effort::Best || run * RUNS >= self.band.len() {
            &self.band
        } else {
            let starts = (0..RUNS).map(|part| (self.band.len() - run) / 4 * (2 * part + 1) / (2 * RUNS) * 4);
            self.sample.clear();
            starts.for_each(|start| self.sample.extend_from_slice(&self.band[start..start + run]));
            &self.sample
        };
        let candidates: &[u8] = match contents {
            Contents::Samples { .. } => &[PLAIN, SAMPLE_DELTAS],
            _ => &[PLAIN, PALETTE, PIXEL_DELTAS],
        };
        self.judge.set_compression_level(if effort == Effort::Best { 7 } else { 1 })?;
        self.trial.reserve(zstd::zstd_safe::compress_bound(sample.len()));
        let mut ranked = Vec::new();
        for &filter in candidates {
            let Some(planes) = apply(filter, contents, sample, &mut self.filtered) else { continue };
            // Each plane is judged by itself where it will be a block of its own in the pack.
            let parts = if self.band.len() / planes >= SHORTEST_BLOCK { planes } else { 1 };
            let mut size = 0;
            for part in self.filtered.chunks(sample.len().div_ceil(parts)) {
                size += self.judge.compress_to_buffer(part, &mut self.trial)?;
                self.trial.clear();
            }
            ranked.push((size, filter));
        }
        ranked.sort_unstable();
        Ok(ranked.into_iter().map(|(_, filter)| filter).collect())
    }
}

impl Filtering<'_> {
    /// Gives each band's filter.
    pub fn finish(mut self) -> io::Result<Vec<u8>> {
        if !self.memory.band.is_empty() {
            self.write_band()?;
        }
        Ok(self.chosen)
    }

    fn write_band(&mut self) -> io::Result<()> {
        let ranked = self.memory.rank(self.contents, self.effort)?;
        let Filterer { band, filtered, .. } = self.memory;
        // The whole band may have more colours than its sample.
        let applied = ranked
            .into_iter()
            .find_map(|filter| Some((filter, apply(filter, self.contents, band, filtered)?)));
        let (filter, planes) = applied.expect("any band can be plain");
        for plane in filtered.chunks(band.len().div_ceil(planes)) {
            self.out.write_all(plane)?;
            if planes > 1 && plane.len() >= SHORTEST_BLOCK {
                self.out.flush()?;
            }
        }
        self.chosen.push(filter);
        band.clear();
        Ok(())
    }
}

impl Write for Filtering<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = bytes.len().min(BAND - self.memory.band.len());
        self.memory.band.extend_from_slice(&bytes[..taken]);
        if self.memory.band.len() == BAND {
            self.write_band()?;
        }
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Gives the number of planes, or `None` if the filter doesn't suit these bytes.
fn apply(filter: u8, contents: Contents, band: &[u8], filtered: &mut Vec<u8>) -> Option<usize> {
    filtered.clear();
    filtered.extend_from_slice(band);
    match (filter, contents) {
        (PALETTE, _) => index_colors(band.as_chunks().0, filtered).map(|()| 1),
        (PIXEL_DELTAS, _) => {
            subtract_pixels(band.as_chunks().0, filtered);
            Some(4)
        }
        (SAMPLE_DELTAS, Contents::Samples { channels }) => {
            subtract_samples(band.as_chunks().0, channels.into(), filtered);
            Some(2)
        }
        _ => Some(1),
    }
}

fn index_colors(pixels: &[[u8; 4]], filtered: &mut [u8]) -> Option<()> {
    let (indexes, rest) = filtered.split_at_mut(pixels.len());
    let (mut known, mut last) = (foldhash::HashMap::default(), None);
    for (index, &pixel) in indexes.iter_mut().zip(pixels) {
        if last.is_none_or(|(color, _)| color != pixel) {
            let next = known.len();
            last = Some((pixel, u8::try_from(*known.entry(u32::from_le_bytes(pixel)).or_insert(next)).ok()?));
        }
        *index = last?.1;
    }
    rest.fill(0);
    let palette = rest.as_chunks_mut().0;
    known
        .into_iter()
        .try_for_each(|(color, index)| palette.get_mut(index).map(|entry| *entry = color.to_le_bytes()))
}

fn subtract_pixels(pixels: &[[u8; 4]], filtered: &mut [u8]) {
    for (channel, plane) in filtered.chunks_exact_mut(pixels.len().max(1)).take(4).enumerate() {
        let green_mask = if channel % 2 == 0 { u8::MAX } else { 0 };
        let value = |pixel: &[u8; 4]| {
            let whole = u32::from_le_bytes(*pixel);
            ((whole >> (channel * 8)) as u8).wrapping_sub((whole >> 8) as u8 & green_mask)
        };
        plane[0] = pixels.first().map_or(plane[0], value);
        for ((delta, before), pixel) in
            plane[1..].iter_mut().zip(pixels).zip(pixels.get(1..).unwrap_or_default())
        {
            *delta = value(pixel).wrapping_sub(value(before));
        }
    }
}

fn subtract_samples(samples: &[[u8; 2]], channels: usize, filtered: &mut [u8]) {
    let (low, high) = filtered.split_at_mut(samples.len());
    let earlier = |at: usize, frames: usize| {
        at.checked_sub(frames * channels).map_or(0, |at| i16::from_le_bytes(samples[at]))
    };
    for at in 0..samples.len() {
        let expected = earlier(at, 1).wrapping_mul(2).wrapping_sub(earlier(at, 2));
        let error = earlier(at, 0).wrapping_sub(expected);
        [low[at], high[at]] = ((error << 1) ^ (error >> 15)).to_le_bytes();
    }
}

//! Undoes the filters of [`format::filter`](crate::format::filter), in loops that the compiler can vectorise.

use crate::format::filter::{BAND, PALETTE, PIXEL_DELTAS, PLAIN, SAMPLE_DELTAS};

/// Gives the first filter that it doesn't know. `channels` is a sound's.
pub fn undo(filters: &[u8], bytes: &mut [u8], channels: usize) -> Result<(), u8> {
    let mut filtered = Vec::new();
    for (band, &filter) in bytes.chunks_mut(BAND).zip(filters).filter(|(_, filter)| **filter != PLAIN) {
        filtered.clear();
        filtered.extend_from_slice(band);
        match filter {
            PALETTE => look_up_colors(&filtered, band.as_chunks_mut().0),
            PIXEL_DELTAS => add_up_pixels(&filtered, band.as_chunks_mut().0),
            SAMPLE_DELTAS => add_up_samples(&filtered, band.as_chunks_mut().0, channels),
            unknown => return Err(unknown),
        }
    }
    Ok(())
}

fn look_up_colors(filtered: &[u8], pixels: &mut [[u8; 4]]) {
    let (indexes, colors) = filtered.split_at(pixels.len());
    let mut palette = [[0; 4]; 256];
    palette.iter_mut().zip(colors.as_chunks().0).for_each(|(entry, color)| *entry = *color);
    pixels.iter_mut().zip(indexes).for_each(|(pixel, &index)| *pixel = palette[usize::from(index)]);
}

fn add_up_pixels(filtered: &[u8], pixels: &mut [[u8; 4]]) {
    let count = pixels.len();
    let [red, green, blue, alpha] = [0, 1, 2, 3].map(|plane| &filtered[plane * count..][..count]);
    for (at, pixel) in pixels.iter_mut().enumerate() {
        *pixel = [red[at].wrapping_add(green[at]), green[at], blue[at].wrapping_add(green[at]), alpha[at]];
    }
    // Two channels to each sum, with room between them for a carry.
    const EVEN: u32 = 0x00ff_00ff;
    let (mut even, mut odd) = (0_u32, 0_u32);
    for pixel in pixels {
        let delta = u32::from_le_bytes(*pixel);
        even = (even + (delta & EVEN)) & EVEN;
        odd = odd.wrapping_add(delta & !EVEN) & !EVEN;
        *pixel = (even | odd).to_le_bytes();
    }
}

fn add_up_samples(filtered: &[u8], samples: &mut [[u8; 2]], channels: usize) {
    let (low, high) = filtered.split_at(samples.len());
    for channel in 0..channels {
        let (mut sample, mut slope) = (0_u16, 0_u16);
        for at in (channel..samples.len()).step_by(channels) {
            let zigzag = u16::from_le_bytes([low[at], high[at]]);
            slope = slope.wrapping_add((zigzag >> 1) ^ (zigzag & 1).wrapping_neg());
            sample = sample.wrapping_add(slope);
            samples[at] = sample.to_le_bytes();
        }
    }
}

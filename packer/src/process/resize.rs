//! Makes a picture of straight RGBA8 another size.

use std::ops::Range;
use std::sync::LazyLock;

use crate::config::{Filter, Resize};
use crate::diagnostic::Diagnostic;
use crate::import::picture::{BYTES_PER_PIXEL, with_capacity};

type Pixel = [u8; BYTES_PER_PIXEL];

/// Linear red, green and blue, each times alpha, and then alpha.
type Light = [f32; 4];

/// A clear pixel's weight. Its colour counts only where all are clear, which keeps what was bled there.
const FAINT: f32 = 1e-12;

/// Fine enough that every 8-bit value comes back as itself.
const STEPS: usize = 1 << 14;

static TO_LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|value| match value as f64 / 255.0 {
        dark if dark <= 0.04045 => (dark / 12.92) as f32,
        bright => ((bright + 0.055) / 1.055).powf(2.4) as f32,
    })
});

static TO_SRGB: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let encode = |step: usize| match step as f64 / STEPS as f64 {
        dark if dark <= 0.0031308 => dark * 12.92,
        bright => 1.055 * bright.powf(1.0 / 2.4) - 0.055,
    };
    (0..=STEPS).map(|step| (encode(step) * 255.0).round() as u8).collect()
});

pub fn resize(rgba: &[u8], resize: Resize, filter: Filter) -> Result<Vec<u8>, Diagnostic> {
    let mut out = with_capacity(u64::from(resize.to[0]) * u64::from(resize.to[1]) * BYTES_PER_PIXEL as u64)?;
    let rows: Vec<&[Pixel]> = rgba.as_chunks().0.chunks(resize.from[0] as usize).collect();
    match filter {
        Filter::Nearest => pick(&rows, resize, &mut out),
        Filter::Smooth => average(&rows, resize, &mut out),
    }
    Ok(out)
}

/// Each pixel is the one under its centre.
fn pick(rows: &[&[Pixel]], Resize { from, to }: Resize, out: &mut Vec<u8>) {
    let [columns, lines]: [Vec<usize>; 2] = [0, 1].map(|axis| {
        let (from, to) = (u64::from(from[axis]), u64::from(to[axis]));
        (0..to).map(|at| ((2 * at + 1) * from / (2 * to)) as usize).collect()
    });
    for y in lines {
        out.extend(columns.iter().flat_map(|&x| rows[y][x]));
    }
}

/// Each pixel is the mean of the area that it covers. Unlike a wider filter, that never rings, and never
/// mixes tiles or sprites whose edges fall between the new pixels.
fn average(rows: &[&[Pixel]], Resize { from, to }: Resize, out: &mut Vec<u8>) {
    let (to_linear, to_srgb) = (&*TO_LINEAR, &**TO_SRGB);
    let (columns, mut line) = (shares(from[0], to[0]), vec![Light::default(); from[0] as usize]);
    for (span, weights) in shares(from[1], to[1]) {
        line.fill(Light::default());
        for (row, weight) in rows[span].iter().zip(weights) {
            for (sum, &[red, green, blue, alpha]) in line.iter_mut().zip(*row) {
                let [red, green, blue] = [red, green, blue].map(|it| to_linear[usize::from(it)]);
                add(sum, [red, green, blue, 1.0], (f32::from(alpha) + FAINT) * weight);
            }
        }
        for (span, weights) in &columns {
            let mut sum = Light::default();
            line[span.clone()].iter().zip(weights).for_each(|(&light, &weight)| add(&mut sum, light, weight));
            let scale = STEPS as f32 / sum[3];
            let [red, green, blue] =
                [0, 1, 2].map(|at| to_srgb[((sum[at] * scale + 0.5) as usize).min(STEPS)]);
            out.extend([red, green, blue, (sum[3] + 0.5) as u8]);
        }
    }
}

fn add(sum: &mut Light, light: Light, weight: f32) {
    *sum = std::array::from_fn(|at| sum[at] + light[at] * weight);
}

/// Along one axis, for each new pixel: the old ones that it covers, and their weights.
fn shares(from: u32, to: u32) -> Vec<(Range<usize>, Vec<f32>)> {
    // In these units an old pixel is `2 × to` long and a new one `2 × from`, so every edge is a whole number.
    let (from, to) = (u64::from(from), u64::from(to));
    // A new pixel that is the smaller reaches as far as an old one, which interpolates linearly.
    let (old, reach) = (2 * to, from.max(to));
    let share = |at: u64| {
        let centre = (2 * at + 1) * from;
        let (start, end) = (centre.saturating_sub(reach), (centre + reach).min(from * old));
        let covered = start / old..end.div_ceil(old);
        let weight = |it: u64| (end.min((it + 1) * old) - start.max(it * old)) as f32 / (end - start) as f32;
        (covered.start as usize..covered.end as usize, covered.map(weight).collect())
    };
    (0..to).map(share).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_even_colour_stays_exactly_as_it_is() {
        for (value, to) in (0..=255).zip([[1, 1], [3, 2], [11, 9]].into_iter().cycle()) {
            let pixel = [value, 255 - value, value / 2, value];
            let resized = resize(&pixel.repeat(35), Resize { from: [7, 5], to }, Filter::Smooth).unwrap();
            assert_eq!(resized, pixel.repeat((to[0] * to[1]) as usize));
        }
    }

    #[test]
    fn a_pixel_that_is_cut_in_two_is_shared() {
        assert_eq!(shares(5, 2), [(0..3, vec![0.4, 0.4, 0.2]), (2..5, vec![0.2, 0.4, 0.4])]);
        assert_eq!(shares(2, 4)[..2], [(0..1, vec![1.0]), (0..2, vec![0.75, 0.25])]);
    }
}

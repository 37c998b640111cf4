use std::f64::consts::TAU;

use mton_packer::Build;
use mton_tests::media::{png, wav};
use mton_tests::{Project, assert_mentions};

pub type Pixel = [u8; 4];

pub const CLEAR: Pixel = [0; 4];
pub const BLACK: Pixel = [0, 0, 0, 255];
pub const WHITE: Pixel = [255; 4];
pub const RED: Pixel = [255, 0, 0, 255];

/// A project whose one rule gives every file these keys.
pub fn with_keys(keys: &str) -> Project {
    Project::with("pack.toml", rule(keys))
}

pub fn rule(keys: &str) -> String {
    format!("edition = 2\nrule = [{{ match = '**', {keys} }}]\n")
}

pub fn pixels(width: u32, height: u32, at: impl Fn(u32, u32) -> Pixel) -> Vec<u8> {
    (0..width * height).flat_map(|n| at(n % width, n / width)).collect()
}

pub fn picture(width: u32, height: u32, at: impl Fn(u32, u32) -> Pixel) -> Vec<u8> {
    png(width, height, &pixels(width, height, at))
}

/// Opaque, and smooth enough for any block format.
pub fn slope(x: u32, y: u32) -> Pixel {
    [(40 + x + y) as u8, (200 - (x + y) / 2) as u8, 90, 255]
}

pub fn worst_difference(a: &[u8], b: &[u8]) -> u8 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

pub fn wav_at(rate: u32, channels: u16, samples: &[i16]) -> Vec<u8> {
    let mut file = wav(channels, samples);
    file[24..32].copy_from_slice([rate, rate * 2 * u32::from(channels)].map(u32::to_le_bytes).as_flattened());
    file
}

/// A cosine, so that it starts as far from silence as it can.
pub fn tone(frames: usize, period: f64) -> Vec<i16> {
    (0..frames).map(|at| ((at as f64 * TAU / period).cos() * 16_000.0).round() as i16).collect()
}

/// Asserts that checking and building both fail, and mention each of these.
#[track_caller]
pub fn assert_refused(project: &Project, words: &[&str]) {
    let build = Build::new(project.path("src"));
    for outcome in [build.check(), build.write(project.path("game.mton"))] {
        assert_mentions(&outcome.unwrap_err().to_string(), words);
    }
}

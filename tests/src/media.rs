//! Small pictures and sounds, made on the spot.

use pack_runtime::{Pack, Sound};

pub fn noise(len: usize, seed: u64) -> Vec<u8> {
    let mut bytes = vec![0; len];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

pub fn png(width: u32, height: u32, rgba: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.write_header().unwrap().write_image_data(rgba).unwrap();
    file
}

/// The pixels of [`noisy_png`].
pub fn noisy_pixels(width: u32, height: u32, seed: u64) -> Vec<u8> {
    noise((width * height * 4) as usize, seed)
}

pub fn noisy_png(width: u32, height: u32, seed: u64) -> Vec<u8> {
    png(width, height, &noisy_pixels(width, height, seed))
}

pub fn plain_png(width: u32, height: u32, grey: u8) -> Vec<u8> {
    png(width, height, &vec![grey; (width * height * 4) as usize])
}

pub fn png_chunk(kind: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let checked = [kind, data].concat();
    [&(data.len() as u32).to_be_bytes()[..], &checked, &crc32fast::hash(&checked).to_be_bytes()].concat()
}

pub fn riff_chunk(id: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [id, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}

/// A WAV at 8 kHz whose format chunk is followed by `chunks`.
pub fn wav_of(tag: u16, channels: u16, bits: u16, chunks: &[Vec<u8>]) -> Vec<u8> {
    let frame = channels * bits / 8;
    let format = [tag, channels, 8000, 0, 8000_u16.wrapping_mul(frame), 0, frame, bits].map(u16::to_le_bytes);
    riff_chunk(
        b"RIFF",
        &[&b"WAVE"[..], &riff_chunk(b"fmt ", format.as_flattened()), &chunks.concat()].concat(),
    )
}

pub fn wav(channels: u16, samples: &[i16]) -> Vec<u8> {
    wav_of(1, channels, 16, &[riff_chunk(b"data", zerocopy::IntoBytes::as_bytes(samples))])
}

pub fn samples_of(bytes: &[u8]) -> Vec<i16> {
    bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect()
}

/// The whole sound, however it is stored.
pub fn read_all(sound: Sound) -> Vec<i16> {
    let mut samples = vec![0; (sound.frames() as usize + 1) * usize::from(sound.channels())];
    let filled = sound.stream().unwrap().read(&mut samples).unwrap();
    samples.truncate(filled);
    samples
}

#[track_caller]
pub fn assert_within_two(got: &[i16], wanted: &[i16], what: &str) {
    assert_eq!(got.len(), wanted.len(), "the length of {what}");
    let worst = got.iter().zip(wanted).map(|(got, wanted)| got.abs_diff(*wanted)).max().unwrap_or(0);
    assert!(worst <= 2, "a sample of {what} is off by {worst}");
}

pub fn pixels(pack: &Pack, name: &str) -> Vec<u8> {
    pack.texture(pack.find_texture(name).unwrap()).unwrap().unpack().unwrap()
}

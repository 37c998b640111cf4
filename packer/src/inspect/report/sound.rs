//! A sound's waveform, and as much of it to listen to as there is room for.

use std::io::Cursor;
use std::num::{NonZeroU8, NonZeroU32};

use base64::prelude::{BASE64_STANDARD, Engine};
use pack_runtime::{Encoding, Result, Sound};
use serde::Serialize;
use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisEncoderBuilder};

use crate::inspect::wav;

const COLUMNS: u64 = 200;
/// More than a WAV file's chunks take.
const WAV_HEADER: u64 = 200;
/// Encoding takes far longer than anything else that a report does.
const LONGEST_SAMPLE_SECONDS: u64 = 20;

#[derive(Serialize)]
pub struct Wave {
    /// Each column's lowest and highest sample, from -128 to 127.
    columns: Vec<[i8; 2]>,
    seconds: f64,
    looped_seconds: Option<[f64; 2]>,
}

#[derive(Serialize)]
pub struct Clip {
    /// As Base64.
    file: String,
    format: &'static str,
    /// Its length, unless it is the whole sound as the game gets it.
    sample_seconds: Option<f64>,
}

pub fn wave(sound: Sound) -> Result<Wave> {
    let (mut stream, channels) = (sound.stream()?, usize::from(sound.channels()));
    let frame_at =
        |column: u64| (u128::from(sound.frames()) * u128::from(column) / u128::from(COLUMNS)) as u64;
    let (mut columns, mut block) = (Vec::new(), Vec::new());
    for column in 0..COLUMNS {
        let (mut left, mut low, mut high) = (frame_at(column + 1) - frame_at(column), 0, 0);
        while left > 0 {
            let frames = left.min(4096);
            block.resize(frames as usize * channels, 0);
            stream.read(&mut block)?;
            (low, high) = block.iter().fold((low, high), |(low, high), &it| (it.min(low), it.max(high)));
            left -= frames;
        }
        columns.push([low, high].map(|sample| (sample >> 8) as i8));
    }
    let looped_seconds = sound.loop_range().map(|it| [it.start, it.end].map(|frame| seconds(sound, frame)));
    Ok(Wave { columns, seconds: seconds(sound, sound.frames()), looped_seconds })
}

pub fn whole_size(sound: Sound) -> Result<u64> {
    Ok(match sound.asset().encoding() {
        Encoding::Streamed => sound.to_ogg()?.as_ref().len() as u64 + 2,
        _ => sound.frames() * u64::from(sound.channels()) * 2 + WAV_HEADER,
    })
}

/// The whole sound if it fits, and otherwise its start.
pub fn clip(sound: Sound, room: u64) -> Result<Option<Clip>> {
    let clip = |file: &[u8], format, sample_seconds| Clip {
        file: BASE64_STANDARD.encode(file),
        format,
        sample_seconds,
    };
    let start_of = |ogg: &[u8]| {
        let (length, frames) = whole_pages(ogg, room / 3 * 3)?;
        Some(clip(&ogg[..length], "ogg", Some(seconds(sound, frames))))
    };
    Ok(match (sound.asset().encoding(), whole_size(sound)? <= room) {
        (Encoding::Streamed, true) => Some(clip(sound.to_ogg()?.as_ref(), "ogg", None)),
        (Encoding::Streamed, false) => start_of(sound.to_ogg()?.as_ref()),
        (_, true) => {
            let mut file = Vec::new();
            wav::write(sound, &mut file).ok().map(|()| clip(&file, "wav", None))
        }
        (_, false) => sample(sound, sound.samples()?, room).and_then(|ogg| start_of(&ogg)),
    })
}

fn seconds(sound: Sound, frames: u64) -> f64 {
    frames as f64 / f64::from(sound.sample_rate().max(1))
}

/// Its start, as mono Vorbis of low quality. `None` at a rate that Vorbis lacks.
fn sample(sound: Sound, samples: &[i16], room: u64) -> Option<Vec<u8>> {
    const FEWEST_BYTES_A_SECOND: u64 = 4000;
    let (rate, channels) = (NonZeroU32::new(sound.sample_rate())?, usize::from(sound.channels()));
    let length = room.div_ceil(FEWEST_BYTES_A_SECOND).min(LONGEST_SAMPLE_SECONDS) * u64::from(rate.get());
    let mix = |frame: &[i16]| frame.iter().map(|&it| f32::from(it)).sum::<f32>() / (32768 * channels) as f32;
    let mono: Vec<f32> = samples.chunks(channels).take(length as usize).map(mix).collect();
    let mut builder = VorbisEncoderBuilder::new_with_serial(rate, NonZeroU8::MIN, Vec::new(), 1);
    builder.bitrate_management_strategy(VorbisBitrateManagementStrategy::QualityVbr { target_quality: 0.0 });
    let mut encoder = builder.build().ok()?;
    mono.chunks(4096).try_for_each(|block| encoder.encode_audio_block([block])).ok()?;
    encoder.finish().ok()
}

/// The bytes and the frames of the pages that fit, if they hold any sound.
fn whole_pages(ogg: &[u8], room: u64) -> Option<(usize, u64)> {
    let (mut reader, mut found) = (ogg::PacketReader::new(Cursor::new(ogg)), None);
    // The reader takes in a whole page before it gives a packet that ends there.
    while let Ok(Some(packet)) = reader.read_packet()
        && let end = reader.get_mut().position()
        && end <= room
    {
        found = Some((end as usize, packet.absgp_page()));
    }
    found.filter(|&(_, frames)| frames > 0)
}

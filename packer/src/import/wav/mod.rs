//! WAV files: integer samples of 8 to 32 bits, and floats.

use std::io::Write;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use zerocopy::IntoBytes;

use super::importer::{Format, Importer};
use super::input::Input;
use super::product::{Form, Product};
use super::sound::{Sound, narrow};
use super::{loops, speakers};
use crate::config::SourceKind;
use crate::diagnostic::{Diagnostic, Failure, damaged, truncated};
use crate::limits;
use crate::source::{CHUNK, SourceReader};

pub const WAV: Format = Format {
    name: "WAV",
    kind: SourceKind::Sound,
    extensions: &["wav"],
    edition: 1,
    signatures: &[b"RIFF????WAVE", b"RF64"],
    importer: &Wav,
};

struct Wav;

impl Importer for Wav {
    fn version(&self) -> u32 {
        1
    }

    fn inspect(&self, input: &mut Input) -> Result<Vec<Product>, Diagnostic> {
        let (sound, layout) = inspect(&mut input.reader, &mut input.diagnostics)?;
        Ok(vec![Product::new(Form::Sound(sound)).with_notes(&layout)])
    }

    fn write(&self, input: &mut Input, product: &Product, out: &mut dyn Write) -> Result<(), Failure> {
        decode(&mut input.reader, &product.notes()?, out)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Layout {
    channels: u16,
    frames: u64,
    data_start: u64,
    bytes_per_sample: usize,
    is_float: bool,
    is_reordered: bool,
}

/// Enough of any chunk that is read, other than the samples.
const CHUNK_HEAD: u64 = 64;

/// A last chunk that claims more than this, and lacks it, is no chunk but samples that happen to spell one.
const CUT_METADATA: u64 = 1 << 20;

fn inspect(reader: &mut SourceReader, warnings: &mut Vec<Diagnostic>) -> Result<(Sound, Layout), Diagnostic> {
    let riff_size = number::<4>(reader.consume(12)?, 4).unwrap_or(0);
    let (mut format, mut data, mut looped, mut long_data_size) = (None, None, None, None);
    while let &[a, b, c, d, ref size @ ..] = reader.consume(8)?
        && let Some(mut size) = number::<4>(size, 0)
    {
        let (id, start) = ([a, b, c, d], reader.position());
        if data.is_some() && !is_chunk_or_tag(id) {
            // Padding is harmless. Anything else is most likely samples that the stated size leaves out.
            if id != [0; 4] || size != 0 || !is_padding(reader)? {
                return Err(unfinished());
            }
            break;
        }
        let head = reader.peek(size.min(CHUNK_HEAD) as usize)?;
        match &id {
            b"fmt " => format = format.or(Some(head.to_vec())),
            b"ds64" => long_data_size = number::<8>(head, 8),
            b"smpl" => looped = sampler_loop(head),
            _ => {}
        }
        if &id == b"data" && data.is_none() {
            size = long_data_size.unwrap_or(size);
            // A program that writes to a pipe can't go back to fill in the size.
            let is_unstated =
                long_data_size.is_none() && (size >= 0x7fff_0000 || size == 0 && riff_size <= start);
            let found = reader.skip(if is_unstated && size == 0 { u64::MAX } else { size })?;
            if found < size && !is_unstated {
                return Err(truncated("its samples"));
            }
            data = Some(start..start + found);
        } else if reader.skip(size)? < size && data.is_some() && !is_tag(id) && size > CUT_METADATA {
            return Err(unfinished());
        }
        // Chunks are padded to an even length, though not by every program.
        if size % 2 == 1 && !reader.peek(1)?.first().is_some_and(u8::is_ascii_alphabetic) {
            reader.skip(1)?;
        }
    }
    let (Some(format), Some(data)) = (format, data) else {
        return Err(truncated("its header, before any samples"));
    };
    let (mut sound, layout) = read_format(&format, data, warnings)?;
    sound.loop_range = looped.map(|range| loops::checked(range, sound.frames)).transpose()?;
    Ok((sound, layout))
}

fn is_tag(id: [u8; 4]) -> bool {
    id.starts_with(b"ID3") || id.starts_with(b"TAG") || id == *b"APET"
}

fn is_chunk_or_tag(id: [u8; 4]) -> bool {
    is_tag(id) || id.iter().all(|byte| (b' '..=b'~').contains(byte))
}

fn is_padding(reader: &mut SourceReader) -> Result<bool, Diagnostic> {
    while let block @ [_, ..] = reader.consume(CHUNK)? {
        if block.iter().any(|&byte| byte != 0) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn unfinished() -> Diagnostic {
    Diagnostic::error("it holds more than the length in its header, as when a recording was never finished")
        .with_help("import it into an audio editor, as raw data if need be, and export it again")
}

fn read_format(
    chunk: &[u8],
    data: Range<u64>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(Sound, Layout), Diagnostic> {
    const INTEGER: u64 = 1;
    const FLOAT: u64 = 3;
    const EXTENSIBLE: u64 = 0xfffe;
    let fields = || {
        Some((
            number::<2>(chunk, 0)?,
            number::<2>(chunk, 2)?,
            number::<4>(chunk, 4)?,
            number::<2>(chunk, 12)?,
        ))
    };
    let (tag, channels, sample_rate, frame_bytes) =
        fields().ok_or_else(|| damaged("its format chunk is too short"))?;
    let (tag, mask) = if tag == EXTENSIBLE {
        (number::<2>(chunk, 24).unwrap_or(0), number::<4>(chunk, 20))
    } else {
        (tag, None)
    };
    if !matches!(tag, INTEGER | FLOAT) {
        let coding = match tag {
            0x02 | 0x11 => "ADPCM".to_owned(),
            0x06 => "A-law".to_owned(),
            0x07 => "µ-law".to_owned(),
            0x55 => "MP3".to_owned(),
            _ => format!("format {tag:#06x}"),
        };
        let error = Diagnostic::error(format!("this WAV is compressed, as {coding}"));
        return Err(error.with_help("export it as PCM or floating-point WAV, or as Ogg Vorbis"));
    }
    if channels > limits::MAX_CHANNELS.into() {
        let error = Diagnostic::error(format!(
            "it has {channels} channels, over the limit of {}",
            limits::MAX_CHANNELS
        ));
        return Err(error.with_help("mix it down"));
    }
    let bytes_per_sample =
        frame_bytes.checked_div(channels).filter(|bytes| bytes * channels == frame_bytes).unwrap_or(0);
    let bits_fit = number::<2>(chunk, 14).is_some_and(|bits| (1..=bytes_per_sample * 8).contains(&bits));
    if sample_rate == 0 || !bits_fit || !matches!((tag, bytes_per_sample), (INTEGER, 1..=4) | (FLOAT, 4 | 8))
    {
        return Err(damaged("its format chunk gives an impossible rate, channel count or sample size"));
    }
    let channels = channels as u16;
    let usual =
        speakers::layout(channels).map(|(usual, _)| speakers::is_usual(mask.unwrap_or(0) as u32, usual));
    if usual == Some(false) {
        let warning = Diagnostic::warning(
            "its speakers are not a layout that Vorbis has, so its channels keep the file's order",
        );
        warnings.push(warning.with_help("export it as mono, stereo, quad, 5.1 or 7.1"));
    }
    let (bytes_per_sample, is_float, is_reordered) =
        (bytes_per_sample as usize, tag == FLOAT, usual == Some(true));
    let frames = (data.end - data.start) / frame_bytes;
    let layout =
        Layout { channels, frames, data_start: data.start, bytes_per_sample, is_float, is_reordered };
    Ok((Sound { channels, sample_rate: sample_rate as u32, frames, ..Sound::default() }, layout))
}

/// The first loop of a sampler chunk, whose end is inclusive. Some editors write an empty one for none.
fn sampler_loop(chunk: &[u8]) -> Option<Range<u64>> {
    let (count, start, last) = (number::<4>(chunk, 28)?, number::<4>(chunk, 44)?, number::<4>(chunk, 48)?);
    (count > 0 && last > 0).then_some(start..last + 1)
}

fn number<const BYTES: usize>(chunk: &[u8], at: usize) -> Option<u64> {
    Some(chunk.get(at..at + BYTES)?.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
}

fn decode(reader: &mut SourceReader, layout: &Layout, out: &mut dyn Write) -> Result<(), Failure> {
    reader.skip(layout.data_start.saturating_sub(reader.position()))?;
    let frame_bytes = layout.bytes_per_sample * usize::from(layout.channels);
    let (mut left, mut samples) = (layout.frames, Vec::new());
    while left > 0 {
        let frames = left.min((CHUNK / frame_bytes) as u64);
        samples.clear();
        convert(reader.consume(frames as usize * frame_bytes)?, layout, &mut samples);
        if layout.is_reordered {
            speakers::to_vorbis_order(&mut samples, layout.channels);
        }
        out.write_all(samples.as_bytes())?;
        left -= frames;
    }
    Ok(())
}

/// Rounds to the nearest 16-bit value, and clips. Samples narrower than their bytes fill the top bits.
fn convert(bytes: &[u8], layout: &Layout, samples: &mut Vec<i16>) {
    fn each<const N: usize>(bytes: &[u8], samples: &mut Vec<i16>, convert: impl Fn([u8; N]) -> i16) {
        samples.extend(bytes.as_chunks().0.iter().map(|&sample| convert(sample)));
    }
    let scale = |float: f64| (float * 32768.0).round() as i16;
    match (layout.bytes_per_sample, layout.is_float) {
        (1, _) => each(bytes, samples, |[byte]| (i16::from(byte) - 128) << 8),
        (2, _) => each(bytes, samples, i16::from_le_bytes),
        (3, _) => {
            each(bytes, samples, |[low, middle, high]| narrow(i32::from_le_bytes([0, low, middle, high])))
        }
        (4, false) => each(bytes, samples, |sample| narrow(i32::from_le_bytes(sample))),
        (4, true) => each(bytes, samples, |sample| scale(f32::from_le_bytes(sample).into())),
        _ => each(bytes, samples, |sample| scale(f64::from_le_bytes(sample))),
    }
}

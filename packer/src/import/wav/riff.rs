//! Walks a WAV's chunks, and decides whether what follows them matters.

use std::ops::Range;

use super::fields::{u32_at, u64_at};
use super::format::SampleFormat;
use super::length::{Extent, Header};
use super::padding::Padding;
use super::sampler::SamplerLoop;
use crate::diagnostic::{Diagnostic, counted, truncated};
use crate::source::{CHUNK, SourceReader};

/// Enough of any chunk that is read, other than the samples. The longest is a format with 256 predictors.
const CHUNK_HEAD: u64 = 2048;

/// A last chunk that claims more than this, and lacks it, is no chunk but bytes that happen to spell one.
const CUT_METADATA: u64 = 1 << 20;

pub struct Chunks {
    pub format: SampleFormat,
    pub data: Data,
    /// From the `fact` chunk.
    pub stated_frames: Option<u32>,
    pub sampler_loop: Option<SamplerLoop>,
}

pub struct Data {
    pub start: u64,
    pub extent: Extent,
    /// `None` unless the format leaves room for any.
    pub padding: Option<Padding>,
}

pub fn read(reader: &mut SourceReader, warnings: &mut Vec<Diagnostic>) -> Result<Chunks, Diagnostic> {
    // An ID3 tag may have come first.
    let origin = reader.position();
    let file_len = reader.size().saturating_sub(origin);
    let mut riff_size = u64::from(u32_at(reader.consume(12)?, 4).unwrap_or(0));
    let (mut format, mut data) = (None, None::<Data>);
    let (mut long_data_size, mut stated_frames, mut sampler_loop) = (None, None, None);

    while let &[a, b, c, d, ref size @ ..] = reader.consume(8)?
        && let Some(mut size) = u32_at(size, 0).map(u64::from)
    {
        let (id, start) = ([a, b, c, d], reader.position());
        if let Some(data) = &data
            && is_stray(id, size, reader.size().saturating_sub(start))
        {
            if id != [0; 4] || size != 0 || !is_all_zeros(reader)? {
                let riff_end = riff_size.saturating_add(origin + 8);
                warnings.push(judge_stray_bytes(start - 8..reader.size(), data, riff_end)?);
            }
            break;
        }
        let head = reader.peek(size.min(CHUNK_HEAD) as usize)?;
        match &id {
            b"fmt " if format.is_none() => format = Some(SampleFormat::read(head)),
            b"fact" => stated_frames = u32_at(head, 0),
            b"smpl" => sampler_loop = SamplerLoop::read(head),
            b"ds64" => {
                riff_size = u64_at(head, 0).unwrap_or(riff_size);
                long_data_size = u64_at(head, 8);
            }
            _ => {}
        }
        if &id == b"data" && data.is_none() {
            let header = Header { len: start - origin, riff_size, data_size: long_data_size.unwrap_or(size) };
            let extent = Extent::new(header, file_len);
            size = extent.len;
            let padding = match format.as_ref().and_then(|it| it.as_ref().ok()?.padded_sample()) {
                Some(sample) => Some(Padding::find(reader, size, sample)?),
                None => None,
            };
            data = Some(Data { start, extent, padding });
        }
        reader.skip(size - (reader.position() - start))?;
        // Chunks are padded to an even length, though not by every program.
        if size % 2 == 1 && !reader.peek(1)?.first().is_some_and(u8::is_ascii_alphabetic) {
            reader.skip(1)?;
        }
    }
    let (Some(format), Some(data)) = (format, data) else {
        return Err(truncated("its header, before any samples"));
    };
    Ok(Chunks { format: format?, data, stated_frames, sampler_loop })
}

/// Whether eight bytes after the samples start neither a chunk nor a tagger's block.
fn is_stray(id: [u8; 4], size: u64, bytes_left: u64) -> bool {
    let is_tag = id.starts_with(b"ID3") || id.starts_with(b"TAG") || id == *b"APET";
    let is_text = id.iter().all(|byte| (b' '..=b'~').contains(byte));
    !is_tag && (!is_text || size > bytes_left.max(CUT_METADATA))
}

fn is_all_zeros(reader: &mut SourceReader) -> Result<bool, Diagnostic> {
    while let block @ [_, ..] = reader.consume(CHUNK)? {
        if block.iter().any(|&byte| byte != 0) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Past the end that both sizes agree on, they earn a warning. Otherwise they are most likely samples.
fn judge_stray_bytes(stray: Range<u64>, data: &Data, riff_end: u64) -> Result<Diagnostic, Diagnostic> {
    const REIMPORT: &str = "import it into an audio editor, as raw data if need be, and export it again";
    // The RIFF size may count a byte of padding that was never written.
    if !(data.start + data.extent.len..=stray.start + 1).contains(&riff_end) {
        let message = "it holds more than the length in its header, as when a recording was never finished";
        return Err(Diagnostic::error(message).with_help(REIMPORT));
    }
    let bytes = counted(stray.end.saturating_sub(stray.start) as usize, "byte");
    let warning =
        Diagnostic::warning(format!("the {bytes} after the end that its header states are left out"));
    Ok(warning.with_help(format!("if the sound stops early, {REIMPORT}")))
}

//! The two passes over an Ogg Vorbis file: measuring it, and decoding it.

use std::io::Write;

use zerocopy::IntoBytes;

use super::trim::{Trim, Trimmer};
use super::vorbis_packets::{self, Event};
use super::{Codecs, Form, Sound, loops, stream};
use crate::Diagnostic;
use crate::config::Codec;
use crate::error::Failure;
use crate::sniff::damaged;
use crate::source_reader::{SourceReader, changed_during_build};
use crate::summary::counted;

pub fn inspect(
    reader: &mut SourceReader,
    is_streamed: bool,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Sound, Diagnostic> {
    let (mut format, mut tags) = (None, loops::Tags::default());
    let (mut trims, mut trimmer) = (Vec::new(), Trimmer::default());
    let mut streamed = is_streamed.then(stream::Measure::default);
    vorbis_packets::read(reader, true, warnings, &mut |event| {
        streamed.as_mut().map_or(Ok(()), |streamed| streamed.add(&event))?;
        match event {
            Event::LinkStart { headers, comments } => {
                let this = (headers.channels, headers.sample_rate);
                let first = *format.get_or_insert_with(|| {
                    tags = loops::Tags::read(comments);
                    this
                });
                if first != this {
                    let describe = |(channels, rate): (u8, u32)| {
                        format!("{} at {rate} Hz", counted(channels.into(), "channel"))
                    };
                    let change = format!("from {} to {}", describe(first), describe(this));
                    let error = Diagnostic::error(format!(
                        "this Ogg is a chain of streams that changes format, {change}"
                    ));
                    return Err(error.with_help("export it again as one stream, or split it"));
                }
            }
            Event::Audio(audio) => trimmer.add(&audio),
            Event::LinkEnd => trims.push(std::mem::take(&mut trimmer).finish()),
        }
        Ok(())
    })?;
    let (channels, sample_rate) = format.unwrap_or_default();
    let frames = trims.iter().map(Trim::frames).sum();
    let form = Form::Vorbis { trims, streamed_size: streamed.map(stream::Measure::size) };
    Ok(Sound { channels: channels.into(), sample_rate, frames, loop_range: tags.range(frames)?, form })
}

pub fn decode(
    reader: &mut SourceReader,
    trims: &[Trim],
    codec: Codec,
    codecs: &mut Codecs,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let (mut link, mut channels, mut decoded, mut samples) = (0, 1, 0, Vec::new());
    // The first pass checked the CRCs, and the file's hash will show that these are the same bytes.
    vorbis_packets::read(reader, false, &mut Vec::new(), &mut |event| {
        let trim = trims.get(link).ok_or_else(changed_during_build)?;
        match event {
            Event::LinkStart { headers, .. } => {
                (channels, decoded) = (usize::from(headers.channels), 0);
                codecs.begin(headers, codec).ok_or_else(|| damaged("its Vorbis headers are not valid"))?;
            }
            Event::Audio(audio) => {
                samples.clear();
                codecs
                    .decode(audio.packet, &mut samples)
                    .ok_or_else(|| damaged("an audio packet does not decode"))?;
                let start = decoded;
                decoded += (samples.len() / channels) as u64;
                for kept in trim.kept(start..decoded) {
                    out.write_all(samples[kept.start * channels..kept.end * channels].as_bytes())?;
                }
            }
            Event::LinkEnd => link += 1,
        }
        Ok(())
    })
}

//! Ogg Vorbis: measured in the first pass, and decoded or repacked for streaming in the second.

mod codec;
mod packets;
mod pages;
mod stream;
mod trim;

use std::io::{Read, Seek, SeekFrom, Write};

use codec::Codecs;
use packets::Event;
use trim::{Trim, Trimmer};
use zerocopy::IntoBytes;

use super::importer::{Format, Importer};
use super::input::Input;
use super::loops;
use super::product::{Form, Product};
use super::sound::Sound;
use crate::config::{Codec, SoundSettings, SourceKind};
use crate::diagnostic::{Diagnostic, Failure, changed_during_build, counted, damaged};
use crate::source::SourceReader;

pub const OGG: Format = Format {
    name: "Ogg",
    kind: SourceKind::Sound,
    extensions: &["ogg", "oga"],
    signatures: &[b"OggS"],
    importer: &Ogg,
};

struct Ogg;

impl Importer for Ogg {
    fn version(&self) -> u32 {
        2
    }

    fn inspect(&self, input: &mut Input) -> Result<Vec<Product>, Diagnostic> {
        let (sound, trims) =
            measure(&mut input.reader, &input.source.settings.sound, &mut input.diagnostics)?;
        Ok(vec![Product::new(Form::Sound(sound)).with_notes(&trims)])
    }

    fn write(&self, input: &mut Input, product: &Product, out: &mut dyn Write) -> Result<(), Failure> {
        let (trims, settings) = (product.notes::<Vec<Trim>>()?, &input.source.settings.sound);
        match product.form {
            Form::Sound(Sound { streamed_size: Some(_), .. }) => {
                stream::write(&mut input.reader, &trims, out)
            }
            _ => decode(&mut input.reader, &trims, settings.codec, input.scratch.get(), out),
        }
    }

    fn find_start(&self, reader: &mut SourceReader) -> Result<bool, Diagnostic> {
        Ok(pages::find_page(reader)?.found_page)
    }
}

/// Writes an Ogg file that the packer has encoded as a streamed sound's payload, and gives its frames.
pub fn repack(mut file: impl Read + Seek, out: &mut dyn Write) -> Result<u64, Failure> {
    let size = file.seek(SeekFrom::End(0))?;
    file.rewind()?;
    let (sound, trims) =
        measure(&mut SourceReader::new(&mut file, size), &SoundSettings::default(), &mut Vec::new())?;
    file.rewind()?;
    stream::write(&mut SourceReader::new(file, size), &trims, out).map(|()| sound.frames)
}

/// Gives one trim for each link of the chain.
fn measure(
    reader: &mut SourceReader,
    settings: &SoundSettings,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(Sound, Vec<Trim>), Diagnostic> {
    let (mut format, mut tags) = (None, loops::Tags::default());
    let (mut trims, mut trimmer) = (Vec::new(), Trimmer::default());
    let mut streamed = (settings.stream || settings.may_stream).then(stream::Measure::default);
    packets::read(reader, true, warnings, &mut |event| {
        if let Event::LinkStart { headers, .. } = &event {
            streamed.take_if(|_| !settings.keeps_vorbis(headers.channels.into(), headers.sample_rate));
        }
        match streamed.as_mut().map_or(Ok(()), |streamed| streamed.add(&event)) {
            Err(_) if !settings.stream => streamed = None,
            added => added?,
        }
        match event {
            Event::LinkStart { headers, comments } => {
                let this = (headers.channels, headers.sample_rate);
                let first = *format.get_or_insert_with(|| {
                    tags = loops::Tags::read(comments.strip_prefix(b"\x03vorbis").unwrap_or_default());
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
    let loop_range = tags.range(frames, sample_rate, settings)?;
    let decoded = Sound { channels: channels.into(), sample_rate, frames, loop_range, streamed_size: None };
    let streamed_size =
        streamed.map(stream::Measure::size).filter(|&size| settings.stream || size < decoded.stored_size());
    Ok((Sound { streamed_size, ..decoded }, trims))
}

fn decode(
    reader: &mut SourceReader,
    trims: &[Trim],
    codec: Codec,
    codecs: &mut Codecs,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let (mut link, mut channels, mut decoded, mut samples) = (0, 1, 0, Vec::new());
    // The first pass checked the CRCs, and the file's hash will show that these are the same bytes.
    packets::read(reader, false, &mut Vec::new(), &mut |event| {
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

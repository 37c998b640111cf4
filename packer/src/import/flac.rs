//! FLAC. Only its stream's description and its comments are read, so no fault in the rest can matter.

use std::io::{self, Read, Write};

use flac_codec::decode::FlacSampleReader;
use flac_codec::metadata::{Metadata, Streaminfo, read_info};
use zerocopy::IntoBytes;

use super::importer::Importer;
use super::input::Input;
use super::product::{Form, Product};
use super::sound::{Sound, narrow};
use super::{contain, loops, speakers};
use crate::diagnostic::{Diagnostic, Failure, damaged, truncated};
use crate::source::SourceReader;

pub struct Flac;

/// A file's start with its STREAMINFO block alone, and what the decoder reads in that.
struct Description {
    header: Vec<u8>,
    info: Streaminfo,
}

impl Importer for Flac {
    fn version(&self) -> u32 {
        3
    }

    fn inspect(&self, input: &mut Input) -> Result<Vec<Product>, Diagnostic> {
        let (description, tags) = read_metadata(&mut input.reader)?;
        let (channels, sample_rate) = (description.channels(), description.info.sample_rate());
        let mut frames = description.info.total_samples().unwrap_or(0);
        if sample_rate == 0 {
            return Err(damaged("its sample rate is zero"));
        }
        // A program that writes to a pipe can't go back to fill in the length.
        if frames == 0 {
            decode(&mut input.reader, &description, &mut |samples| {
                frames += (samples.len() / usize::from(channels)) as u64;
                Ok::<_, Diagnostic>(())
            })?;
        }
        let sound = Sound {
            channels,
            sample_rate,
            frames,
            loop_range: tags.range(frames, sample_rate, &input.source.settings.sound)?,
            ..Sound::default()
        };
        let is_reordered = speakers::are_usual(tags.speaker_mask(), channels, &mut input.diagnostics);
        Ok(vec![Product::new(Form::Sound(sound)).with_notes(&is_reordered)])
    }

    fn write(&self, input: &mut Input, product: &Product, out: &mut dyn Write) -> Result<(), Failure> {
        let is_reordered: bool = product.notes()?;
        let (description, _) = read_metadata(&mut input.reader)?;
        let (shift, mut samples) = (32 - description.info.bits_per_sample(), Vec::new());
        decode(&mut input.reader, &description, &mut |wide| {
            samples.clear();
            samples.extend(wide.iter().map(|sample| narrow(sample << shift)));
            if is_reordered {
                speakers::to_vorbis_order(&mut samples, description.channels());
            }
            Ok(out.write_all(samples.as_bytes())?)
        })
    }
}

fn read_metadata(reader: &mut SourceReader) -> Result<(Description, loops::Tags), Diagnostic> {
    const LAST: u8 = 0x80;
    const DESCRIPTION: u8 = 0;
    const COMMENTS: u8 = 4;
    let (mut description, mut tags) = (None, loops::Tags::default());
    reader.skip(4)?;
    loop {
        let &[kind, high, middle, low] = reader.consume(4)? else { return Err(truncated("its header")) };
        let size = u32::from_be_bytes([0, high, middle, low]) as usize;
        let block = Some(reader.consume(size)?)
            .filter(|block| block.len() == size)
            .ok_or_else(|| truncated("its header"))?;
        match kind & !LAST {
            DESCRIPTION => description = description.or_else(|| Description::read(block)),
            COMMENTS => tags = loops::Tags::read(block),
            _ => {}
        }
        if kind & LAST != 0 {
            return Ok((
                description.ok_or_else(|| damaged("its header does not describe its samples"))?,
                tags,
            ));
        }
    }
}

/// Gives whole frames, a block at a time.
fn decode<E: From<Diagnostic>>(
    reader: &mut SourceReader,
    description: &Description,
    each: &mut dyn FnMut(&[i32]) -> Result<(), E>,
) -> Result<(), E> {
    let explain = |error| match error {
        flac_codec::Error::Io(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
            truncated("its samples")
        }
        error => damaged(format!("its samples do not decode ({error})")),
    };
    let mut rest = io::BufReader::new(description.header.chain(reader));
    let mut decoder = FlacSampleReader::new(&mut rest).map_err(explain)?;
    let stated = description.info.total_samples().map(|frames| frames * u64::from(description.channels()));
    let mut left = stated.unwrap_or(u64::MAX);
    while left > 0 {
        let block = contain::panics(|| decoder.fill_buf().map(<[i32]>::to_vec))?.map_err(explain)?;
        match (block.len(), stated) {
            (0, None) => break,
            (0, Some(_)) => return Err(truncated("its samples").into()),
            (count, _) => decoder.consume(count),
        }
        // Some encoders fill out the last block.
        let kept = left.min(block.len() as u64);
        each(&block[..kept as usize])?;
        left -= kept;
    }
    // Tags may follow the stated length, but no more sound.
    let mut next = [0; 4];
    if rest.read_exact(&mut next).is_ok() && matches!(&next, b"fLaC" | [0xff, 0xf8 | 0xf9, ..]) {
        let error =
            Diagnostic::error("it holds more sound than its header says, as when two files are joined");
        return Err(error.with_help("export it again as one sound, or split it").into());
    }
    Ok(())
}

impl Description {
    fn read(block: &[u8]) -> Option<Self> {
        let mut header = [b"fLaC\x80\0\0\x22", block.get(..34)?].concat();
        let info = contain::panics(|| read_info(&header[..])).ok()?.ok()?;
        // The decoder would refuse a length that ends inside a block, so it is given none.
        header[21] &= 0xf0;
        header[22..26].fill(0);
        Some(Self { header, info })
    }

    fn channels(&self) -> u16 {
        self.info.channel_count().into()
    }
}

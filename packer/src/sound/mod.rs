//! Ogg Vorbis and WAV to 16-bit samples, or to packets for streaming.

mod codec;
mod loops;
mod ogg_pages;
mod stream;
mod trim;
mod vorbis;
mod vorbis_packets;
mod wav;
pub mod wav_channels;

use std::io::Write;
use std::ops::Range;

use bytesize::ByteSize;
pub use codec::Codecs;
use serde::{Deserialize, Serialize};

use crate::config::Settings;
use crate::error::Failure;
use crate::sniff::{self, Media};
use crate::source_reader::SourceReader;
use crate::{Diagnostic, limits};

/// What is known of a sound before it is decoded, its exact length included.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sound {
    pub channels: u16,
    pub sample_rate: u32,
    pub frames: u64,
    pub loop_range: Option<Range<u64>>,
    form: Form,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Form {
    Wav(wav::Layout),
    /// One trim for each link of the chain, and the size of the payload if it is to be streamed.
    Vorbis {
        trims: Vec<trim::Trim>,
        streamed_size: Option<u64>,
    },
}

impl Sound {
    pub fn stored_size(&self) -> u64 {
        match self.form {
            Form::Vorbis { streamed_size: Some(size), .. } => size,
            _ => self.frames.saturating_mul(u64::from(self.channels) * size_of::<i16>() as u64),
        }
    }
}

/// Reads the whole file and checks all that can be checked without decoding.
pub fn inspect(
    reader: &mut SourceReader,
    settings: &Settings,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Sound, Diagnostic> {
    let sound = match (media(reader, settings)?, &settings.stream) {
        (Media::Wav, None) => wav::inspect(reader, warnings)?,
        (Media::Wav, Some(rule)) => {
            let error = Diagnostic::error(format!(
                "the rule for `{}` sets `stream`, but a WAV cannot be streamed",
                rule.glob
            ));
            return Err(rule.blame(
                error.with_help("export it as Ogg Vorbis, or add a later rule with `stream = false`"),
            ));
        }
        (_, stream) => vorbis::inspect(reader, stream.is_some(), warnings)?,
    };
    if sound.stored_size() > limits::MAX_SOUND_BYTES {
        let sizes = format!(
            "{}, over the limit of {}",
            ByteSize(sound.stored_size()),
            ByteSize(limits::MAX_SOUND_BYTES)
        );
        return Err(
            Diagnostic::error(format!("the sound would be {sizes}")).with_help("split it, or stream it")
        );
    }
    Ok(sound)
}

/// Writes the payload, a piece at a time.
pub fn write(
    reader: &mut SourceReader,
    sound: &Sound,
    settings: &Settings,
    codecs: &mut Codecs,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    media(reader, settings)?;
    match &sound.form {
        Form::Wav(layout) => wav::decode(reader, layout, sound, out),
        Form::Vorbis { trims, streamed_size: None } => {
            vorbis::decode(reader, trims, settings.codec, codecs, out)
        }
        Form::Vorbis { trims, streamed_size: Some(_) } => stream::write(reader, trims, out),
    }
}

/// Moves past any ID3 tag at the start, and tells what follows.
fn media(reader: &mut SourceReader, settings: &Settings) -> Result<Media, Diagnostic> {
    while ogg_pages::skip_id3(reader)? {}
    let promised = settings.media.unwrap_or(Media::Ogg);
    let head = reader.peek(sniff::HEAD)?;
    match Media::of(head) {
        Some(found) if !found.is_picture() && settings.media.is_none_or(|promised| promised == found) => {
            Ok(found)
        }
        Some(_) => Err(promised.mismatch(head)),
        None => {
            // Padding may come before the first page, so the file is judged only if it has no page at all.
            let otherwise = promised.mismatch(head);
            if promised == Media::Ogg && ogg_pages::find_page(reader)?.found_page {
                Ok(Media::Ogg)
            } else {
                Err(otherwise)
            }
        }
    }
}

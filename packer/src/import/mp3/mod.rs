//! MP3, less the silence that its encoder says it added.

mod codec;
mod frames;

use std::borrow::Cow;
use std::io::Write;
use std::ops::Range;

use codec::Decoder;
use frames::Preface;
use zerocopy::IntoBytes;

use super::importer::{Format, Importer};
use super::input::Input;
use super::product::{Form, Product};
use super::sound::Sound;
use crate::config::SourceKind;
use crate::diagnostic::{Diagnostic, Failure, damaged, truncated};
use crate::source::SourceReader;

pub const MP3: Format = Format {
    name: "MP3",
    kind: SourceKind::Sound,
    extensions: &["mp3"],
    signatures: &[b"\xff\xfb", b"\xff\xfa", b"\xff\xf3", b"\xff\xf2", b"\xff\xe3", b"\xff\xe2"],
    importer: &Mp3,
};

/// Every decoder's filters give each sample this many frames late.
const DECODER_DELAY: u64 = 529;

struct Mp3;

/// One encoder's run of frames. Files that were joined have several.
#[derive(Default)]
struct Run {
    preface: Preface,
    frames: u64,
    bytes: u64,
    decoded: Range<u64>,
}

impl Importer for Mp3 {
    fn version(&self) -> u32 {
        2
    }

    fn inspect(&self, input: &mut Input) -> Result<Vec<Product>, Diagnostic> {
        Decoder::new()?;
        let (mut format, mut run, mut kept) = (None, Run::default(), Vec::new());
        while let Some((header, frame)) = frames::next(&mut input.reader, &mut input.diagnostics)? {
            let this = (header.channels, header.sample_rate);
            if *format.get_or_insert(this) != this {
                let error = Diagnostic::error("this MP3 changes its rate or its channels midway");
                return Err(error.with_help("export it again as one sound, or split it"));
            }
            if let Some(preface) = header.preface(&frame) {
                kept.extend(run.kept()?);
                run = Run { preface, decoded: run.decoded.end..run.decoded.end, ..Run::default() };
            } else {
                run.frames += 1;
                run.decoded.end += header.duration;
            }
            run.bytes += frame.len() as u64;
        }
        // A program that encodes the sound again may copy the note, which then no longer adds up.
        let adds_up =
            |counts: &[u64; 3]| counts.iter().fold(0, |sum, &it| it.saturating_add(sum)) == run.decoded.end;
        let noted = input.tag.padding.filter(adds_up).filter(|_| kept.is_empty());
        run.preface.padding = run.preface.padding.or(noted.map(|[before, after, _]| (before, after)));
        kept.extend(run.kept()?);
        let (channels, sample_rate) = format.ok_or_else(|| {
            Diagnostic::error("this MP3 is damaged at its start, or states no bit rate")
                .with_help("export it again, as Ogg Vorbis or WAV if you can")
        })?;
        let frames = kept.iter().map(|range| range.end - range.start).sum();
        let sound = Sound { channels, sample_rate, frames, ..Sound::default() };
        Ok(vec![Product::new(Form::Sound(sound)).with_notes(&kept)])
    }

    fn write(&self, input: &mut Input, product: &Product, out: &mut dyn Write) -> Result<(), Failure> {
        let mut kept = product.notes::<Vec<Range<u64>>>()?.into_iter().peekable();
        let (mut decoder, mut samples, mut decoded) = (Decoder::new()?, Vec::new(), 0..0);
        while let Some((header, frame)) = frames::next(&mut input.reader, &mut input.diagnostics)? {
            if header.preface(&frame).is_some() {
                decoder = Decoder::new()?;
                continue;
            }
            let channels = usize::from(header.channels);
            samples.clear();
            let (wanted, is_short) = (header.duration as usize * channels, matches!(frame, Cow::Owned(_)));
            let is_decoded = decoder.decode(&frame, &mut samples).is_some() && samples.len() == wanted;
            if !is_decoded && is_short {
                samples = vec![0; wanted];
            } else if !is_decoded {
                return Err(damaged("an MP3 frame does not decode").into());
            }
            decoded = decoded.end..decoded.end + header.duration;
            kept.next_if(|range| range.end <= decoded.start);
            let Some(range) = kept.peek() else { break };
            let within =
                |frame: u64| (frame.clamp(decoded.start, decoded.end) - decoded.start) as usize * channels;
            out.write_all(samples[within(range.start)..within(range.end)].as_bytes())?;
        }
        Ok(())
    }

    fn find_start(&self, reader: &mut SourceReader) -> Result<bool, Diagnostic> {
        frames::find_first(reader)
    }
}

impl Run {
    /// The decoded frames that are sound and not padding, if any are.
    fn kept(&self) -> Result<Option<Range<u64>>, Diagnostic> {
        let stated = self.preface.frames.map_or(self.frames, u64::from);
        // Some encoders count the preface among the frames.
        let has_all_bytes = self.preface.bytes.is_some_and(|bytes| u64::from(bytes) <= self.bytes);
        if self.frames + u64::from(has_all_bytes) < stated {
            return Err(truncated(&format!("its sound, after {} of {stated} MP3 frames", self.frames)));
        }
        let mut kept = self.decoded.clone();
        if let Some((before, after)) = self.preface.padding {
            kept.start += before + DECODER_DELAY;
            // With more frames than it states, the padding is not at the end.
            if self.frames <= stated {
                kept.end = kept.end.saturating_sub(after.saturating_sub(DECODER_DELAY));
            }
        }
        Ok((!kept.is_empty()).then_some(kept))
    }
}

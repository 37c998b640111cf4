//! WAV files: integers, floats, µ-law, A-law and ADPCM.

mod adpcm;
mod fields;
mod format;
mod length;
mod padding;
mod riff;
mod sampler;
mod samples;

use std::io::Write;
use std::ops::Range;

use sampler::Mirror;
use samples::Layout;

use super::importer::{Format, Importer};
use super::input::Input;
use super::product::{Form, Product};
use super::sound::Sound;
use super::speakers;
use crate::config::SourceKind;
use crate::diagnostic::{Diagnostic, Failure};

pub const WAV: Format = Format {
    name: "WAV",
    kind: SourceKind::Sound,
    extensions: &["wav"],
    signatures: &[b"RIFF????WAVE", b"RF64"],
    importer: &Wav,
};

struct Wav;

impl Importer for Wav {
    fn version(&self) -> u32 {
        3
    }

    fn inspect(&self, input: &mut Input) -> Result<Vec<Product>, Diagnostic> {
        let warnings = &mut input.diagnostics;
        let riff::Chunks { format, data, stated_frames, sampler_loop } =
            riff::read(&mut input.reader, warnings)?;
        let coding = format.coding(data.padding, warnings)?;
        length::check(&data.extent, &format, &coding, warnings)?;

        let (channels, sample_rate) = (format.channels, format.sample_rate);
        let frames = coding.frames_in(data.extent.len, channels, stated_frames);
        let unrolled = sampler_loop
            .filter(|_| input.source.settings.sound.looping.is_none())
            .and_then(|it| it.unrolled(frames, warnings));
        let (loop_range, mirrored) = unrolled.map_or((None, 0..0), |it| (Some(it.range), it.mirrored));
        let added = mirrored.end - mirrored.start;
        let sound = Sound { channels, sample_rate, frames: frames + added, loop_range, ..Sound::default() };

        let is_reordered = speakers::are_usual(format.speaker_mask, channels, warnings);
        let layout =
            Layout { coding, channels, frames, start: data.start, len: data.extent.len, is_reordered };
        Ok(vec![Product::new(Form::Sound(sound)).with_notes(&(layout, mirrored))])
    }

    fn write(&self, input: &mut Input, product: &Product, out: &mut dyn Write) -> Result<(), Failure> {
        let (layout, mirrored): (Layout, Range<u64>) = product.notes()?;
        samples::decode(&mut input.reader, &layout, &mut Mirror::new(out, &mirrored, layout.channels))
    }
}

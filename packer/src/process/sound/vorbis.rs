//! Encodes a sound for streaming.

use std::io::{self, BufWriter, Write};
use std::num::{NonZeroU8, NonZeroU32};

use tempfile::SpooledTempFile;
use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisEncoder, VorbisEncoderBuilder, VorbisError};

use super::frames::Planes;
use crate::diagnostic::{Diagnostic, Failure};
use crate::import::ogg;
use crate::import::sound::Sound;

const USUAL_QUALITY: f32 = 5.0;

/// A longer Ogg file waits on the disk.
pub const MOST_IN_MEMORY: usize = 16 << 20;

pub struct Encoder(VorbisEncoder<BufWriter<SpooledTempFile>>);

impl Encoder {
    pub fn new(sound: &Sound, quality: Option<f32>) -> Result<Self, Failure> {
        let rate = NonZeroU32::new(sound.sample_rate).unwrap_or(NonZeroU32::MIN);
        let channels = NonZeroU8::new(sound.channels as u8).unwrap_or(NonZeroU8::MIN);
        let (file, target_quality) =
            (SpooledTempFile::new(MOST_IN_MEMORY), quality.unwrap_or(USUAL_QUALITY) / 10.0);
        let mut builder = VorbisEncoderBuilder::new_with_serial(rate, channels, BufWriter::new(file), 1);
        builder.bitrate_management_strategy(VorbisBitrateManagementStrategy::QualityVbr { target_quality });
        builder.build().map(Self).map_err(explain)
    }

    pub fn add(&mut self, planes: &Planes) -> Result<(), Failure> {
        // To libvorbis, no samples means the end.
        if planes[0].is_empty() { Ok(()) } else { self.0.encode_audio_block(planes).map_err(explain) }
    }

    /// Writes the payload, and gives its length in frames.
    pub fn finish(self, out: &mut dyn Write) -> Result<u64, Failure> {
        let file = self.0.finish().map_err(explain)?.into_inner().map_err(|error| no_room(error.error()))?;
        ogg::repack(file, out)
    }
}

fn explain(error: VorbisError) -> Failure {
    match error {
        VorbisError::Io(error) => no_room(&error).into(),
        _ => Diagnostic::error(format!("cannot encode it as Vorbis: {error}"))
            .with_help("try another `sample_rate` or `quality`, or add a later rule with `stream = false`")
            .into(),
    }
}

fn no_room(error: &io::Error) -> Diagnostic {
    Diagnostic::io("hold its Vorbis in the temporary folder", error)
}

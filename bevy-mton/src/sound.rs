//! Sounds for `bevy_audio`.

use std::io::Cursor;
use std::time::Duration;

use bevy::asset::LoadContext;
use bevy::audio::{ChannelCount, Decodable, Sample, SampleRate, Source};
use bevy::prelude::*;
use pack_runtime::{Encoding, Pack, Sound, SoundId, Stream};

use crate::parts::FromPack;

const FRAMES_AT_ONCE: usize = 1024;

/// A sound that repeats at its loop points, or else whole, with no gap. It plays straight from the pack.
///
/// Leave its `PlaybackSettings` at `ONCE`: with `LOOP`, Bevy keeps every sample that it has played.
///
/// ```no_run
/// # use bevy::prelude::*;
/// fn start_music(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn(AudioPlayer::<bevy_mton::LoopingSound>(assets.load("music/theme.ogg")));
/// }
/// ```
#[derive(Asset, TypePath, Clone, Debug)]
pub struct LoopingSound {
    pack: Pack,
    index: SoundId,
    channels: ChannelCount,
    sample_rate: SampleRate,
}

/// The endless samples of a [`LoopingSound`]. They stop, with an error in the log, only if it is damaged.
#[derive(Debug)]
pub struct LoopingSamples {
    stream: Stream,
    channels: ChannelCount,
    sample_rate: SampleRate,
    buffer: Vec<Sample>,
    unread: std::ops::Range<usize>,
}

impl FromPack for LoopingSound {
    fn from_pack(pack: &Pack, name: &str, _: &mut LoadContext) -> Result<Self> {
        let sound = pack.sound(name)?;
        let stream = sound.stream()?;
        let (channels, sample_rate) = (stream.channels().try_into()?, stream.sample_rate().try_into()?);
        Ok(Self { pack: pack.clone(), index: sound.index(), channels, sample_rate })
    }
}

impl Decodable for LoopingSound {
    type Decoder = LoopingSamples;

    fn decoder(&self) -> LoopingSamples {
        let stream = self.pack.sound(self.index).and_then(|sound| sound.stream());
        let mut stream = stream.expect("loading opened it in this same pack");
        stream.set_looping(true);
        stream.set_wav_order(true);
        let buffer = vec![0.0; FRAMES_AT_ONCE * usize::from(self.channels.get())];
        LoopingSamples {
            stream,
            channels: self.channels,
            sample_rate: self.sample_rate,
            buffer,
            unread: 0..0,
        }
    }
}

impl Iterator for LoopingSamples {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        if self.unread.is_empty() {
            self.unread =
                0..self.stream.read_f32(&mut self.buffer).inspect_err(|error| error!("{error}")).ok()?;
        }
        self.unread.next().map(|at| self.buffer[at])
    }
}

impl Source for LoopingSamples {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        self.channels
    }

    fn sample_rate(&self) -> SampleRate {
        self.sample_rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

/// An `AudioSource` holds a file, and panics on a damaged one. So this is a checked Ogg or WAV.
pub fn as_file(sound: Sound) -> Result<Vec<u8>> {
    if sound.asset().encoding() == Encoding::Streamed {
        sound.asset().verify()?;
        return Ok(sound.to_ogg()?.as_slice().to_vec());
    }
    let (mut samples, mut stream, mut file) =
        (vec![0; sound.samples()?.len()], sound.stream()?, Cursor::new(Vec::new()));
    stream.set_wav_order(true);
    stream.read(&mut samples)?;
    let spec = hound::WavSpec {
        channels: sound.channels(),
        sample_rate: sound.sample_rate(),
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::new(&mut file, spec)?;
    let mut writer = wav.get_i16_writer(samples.len().try_into()?);
    samples.iter().for_each(|&sample| writer.write_sample(sample));
    writer.flush()?;
    wav.finalize()?;
    Ok(file.into_inner())
}

//! Sounds for `bevy_audio`.

use std::io::Cursor;

use bevy::asset::LoadContext;
use bevy::audio::Decodable;
use bevy::prelude::*;
use pack_runtime::{Encoding, Pack, RodioSource, Sound, SoundId};

use crate::parts::FromPack;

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
}

impl FromPack for LoopingSound {
    fn from_pack(pack: &Pack, name: &str, _: &mut LoadContext) -> Result<Self> {
        let sound = pack.sound(name)?;
        sound.stream()?;
        Ok(Self { pack: pack.clone(), index: sound.index() })
    }
}

impl Decodable for LoopingSound {
    type Decoder = RodioSource;

    fn decoder(&self) -> RodioSource {
        let stream = self.pack.sound(self.index).and_then(|sound| sound.stream());
        let mut stream = stream.expect("loading opened it in this same pack");
        stream.set_looping(true);
        stream.into()
    }
}

/// An `AudioSource` holds a file, and panics on a damaged one. So this is a checked Ogg or WAV.
pub fn as_file(sound: Sound) -> Result<Vec<u8>> {
    if sound.asset().encoding() == Encoding::Streamed {
        sound.asset().verify()?;
        return Ok(sound.to_ogg()?.as_slice().to_vec());
    }
    let (mut stream, mut file) = (sound.stream()?, Cursor::new(Vec::new()));
    let mut samples = vec![0; usize::try_from(sound.frames())? * usize::from(sound.channels())];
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

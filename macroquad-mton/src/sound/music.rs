//! A sound whose volume can change as it plays.
//!
//! rodio's `Player` would do, but its queue starts out empty, and the mixer reads the first 512 samples
//! in the empty queue's format. That splits a frame of 5.1, and the channels stay shifted from there on.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use rodio::Source;
use rodio::mixer::Mixer;

const CONTROL_PERIOD: Duration = Duration::from_millis(5);

/// Dropping it stops the sound.
pub struct Music {
    volume: Arc<Mutex<f32>>,
}

impl Music {
    pub fn play(mixer: &Mixer, source: impl Source + Send + 'static, volume: f32) -> Self {
        let music = Self { volume: Arc::new(Mutex::new(volume)) };
        let control = Arc::downgrade(&music.volume);
        mixer.add(source.amplify(volume).stoppable().periodic_access(CONTROL_PERIOD, move |source| {
            let Some(volume) = control.upgrade() else { return source.stop() };
            // The audio thread must not wait. It will look again in a moment.
            if let Ok(volume) = volume.try_lock() {
                source.inner_mut().set_factor(*volume);
            }
        }));
        music
    }

    pub fn set_volume(&self, volume: f32) {
        if let Ok(mut shared) = self.volume.lock() {
            *shared = volume;
        }
    }
}

#[cfg(test)]
mod tests {
    use rodio::mixer::{MixerSource, mixer};
    use rodio::{ChannelCount, SampleRate};

    use super::*;

    const RATE: u32 = 8000;
    const FRAMES: usize = 8000;
    const SPEAKER_MASK: std::ops::Range<usize> = 40..44;

    /// A frame in which every channel has its own level.
    fn frame(channels: u16) -> impl Iterator<Item = i16> + Clone {
        (1..=channels as i16).map(|channel| channel * 1024)
    }

    fn wav(channels: u16) -> Vec<u8> {
        let spec = hound::WavSpec {
            channels,
            sample_rate: RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut file = std::io::Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
        (0..FRAMES).flat_map(|_| frame(channels)).for_each(|sample| writer.write_sample(sample).unwrap());
        writer.finalize().unwrap();
        let mut bytes = file.into_inner();
        // hound names the first speakers in the list. Naming none asks for the usual ones.
        if channels > 2 {
            bytes[SPEAKER_MASK].fill(0);
        }
        bytes
    }

    /// Plays such frames from a pack at half volume, into a mixer with as many channels.
    fn play(channels: u16) -> (Music, MixerSource) {
        let (sources, output) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        std::fs::write(sources.path().join("a.wav"), wav(channels)).unwrap();
        let path = output.path().join("game.mton");
        mton_packer::Build::new(sources.path()).write(&path).unwrap();
        let pack = pack_runtime::Pack::read(path).unwrap();
        let source = pack_runtime::RodioSource::from(pack.sound("a.wav").unwrap().stream().unwrap());
        let (mixer, heard) = mixer(ChannelCount::new(channels).unwrap(), SampleRate::new(RATE).unwrap());
        (Music::play(&mixer, source, 0.5), heard)
    }

    #[test]
    fn every_sample_from_the_first_is_on_its_own_channel() {
        for channels in 1..=8 {
            let (_music, heard) = play(channels);
            let expected =
                (0..FRAMES).flat_map(|_| frame(channels)).map(|sample| f32::from(sample) / 65536.0);
            assert!(heard.take(FRAMES * usize::from(channels)).eq(expected), "{channels} channels");
        }
    }

    #[test]
    fn it_can_be_muted_turned_up_and_stopped() {
        let (music, mut heard) = play(1);
        let mut a_moment_later = || heard.nth(100).unwrap_or(0.0) * 32768.0;
        music.set_volume(0.0);
        assert_eq!(a_moment_later(), 0.0);
        music.set_volume(1.0);
        assert_eq!(a_moment_later(), 1024.0);
        drop(music);
        assert_eq!(a_moment_later(), 0.0);
    }
}

//! Effects and music. With no device there is silence.

mod device;
mod music;

use std::cell::LazyCell;

use pack_runtime::{AssetIndex, Changes, Pack, Result, RodioSource, Sound, SoundId};
use rodio::Source;

use self::device::Device;
use self::music::Music;
use crate::Assets;

pub struct Speaker {
    device: LazyCell<Option<Device>>,
    /// With its name.
    music: Option<(String, Music)>,
    effect_volume: f32,
    music_volume: f32,
}

impl Default for Speaker {
    fn default() -> Self {
        Self { device: LazyCell::new(device::open), music: None, effect_volume: 1.0, music_volume: 1.0 }
    }
}

impl Speaker {
    /// Music that has not changed plays on, from the old pack.
    pub fn reload(&mut self, pack: &Pack, changes: &Changes) {
        let has_changed = |name: &str| changes.assets().iter().any(|asset| asset.name == name);
        if let Some((name, _)) = self.music.take_if(|(name, _)| has_changed(name))
            && let Err(error) = pack.sound(&name).and_then(|sound| self.start_music(sound))
        {
            crate::system::note(&format!("the music has stopped: {error}"));
        }
    }

    fn start_music(&mut self, sound: Sound) -> Result<()> {
        let mut stream = sound.stream()?;
        stream.set_looping(true);
        let play =
            |device: &Device| Music::play(device.mixer(), RodioSource::from(stream), self.music_volume);
        self.music = self.device.as_ref().map(play).map(|music| (sound.name().to_owned(), music));
        Ok(())
    }
}

/// Streamed sounds are decoded as they play. A web page is silent until the player first touches it or presses a key.
impl Assets {
    /// Plays a sound once, over whatever else is playing.
    pub fn play(&self, sound: impl AssetIndex<SoundId>) -> Result<()> {
        let (source, speaker) = (RodioSource::from(self.sound(sound)?.stream()?), self.speaker.borrow());
        if let Some(device) = &*speaker.device {
            device.mixer().add(source.amplify(speaker.effect_volume));
        }
        Ok(())
    }

    /// Repeats a sound with no gap, at its loop points if it has any, in place of the music before. If it is the music
    /// already, it plays on.
    pub fn play_music(&self, sound: impl AssetIndex<SoundId>) -> Result<()> {
        let (sound, mut speaker) = (self.sound(sound)?, self.speaker.borrow_mut());
        if speaker.music.as_ref().is_some_and(|(name, _)| name == sound.name()) {
            return Ok(());
        }
        speaker.start_music(sound)
    }

    /// Ends the music.
    pub fn stop_music(&self) {
        self.speaker.borrow_mut().music = None;
    }

    /// For the sounds that start from now on. It is 1 at first.
    pub fn set_sound_volume(&self, volume: f32) {
        self.speaker.borrow_mut().effect_volume = volume;
    }

    /// For the music, now and later. It is 1 at first.
    pub fn set_music_volume(&self, volume: f32) {
        let mut speaker = self.speaker.borrow_mut();
        speaker.music_volume = volume;
        if let Some((_, playing)) = &speaker.music {
            playing.set_volume(volume);
        }
    }

    /// What the sounds go into, for a game that pans, fades or stops a [`RodioSource`] itself. `None` with no device.
    pub fn mixer(&self) -> Option<rodio::mixer::Mixer> {
        self.speaker.borrow().device.as_ref().map(|device| device.mixer().clone())
    }
}

//! Effects and music. With no device, or for a sound that the pack lacks, there is silence.

mod device;
mod music;
mod source;

use pack_runtime::{Changes, Pack};

use self::device::Device;
use self::music::Music;
use self::source::PackSource;

const MUSIC: &str = "music/theme.ogg";
const MUSIC_VOLUME: f32 = 0.6;

#[derive(Clone, Copy)]
pub enum Effect {
    Slide,
    Step,
    Push,
    Bump,
    Snow,
    Door,
    Freeze,
    Undo,
    Select,
    Win,
}

impl Effect {
    fn name(self) -> &'static str {
        match self {
            Self::Slide => "sounds/slide.wav",
            Self::Step => "sounds/step.wav",
            Self::Push => "sounds/push.wav",
            Self::Bump => "sounds/bump.wav",
            Self::Snow => "sounds/snow.wav",
            Self::Door => "sounds/door.wav",
            Self::Freeze => "sounds/freeze.wav",
            Self::Undo => "sounds/undo.wav",
            Self::Select => "sounds/select.wav",
            Self::Win => "sounds/win.wav",
        }
    }
}

pub struct Speaker {
    pack: Pack,
    device: Option<Device>,
    music: Option<Music>,
    is_muted: bool,
}

impl Speaker {
    pub fn new(pack: &Pack) -> Self {
        Self { pack: pack.clone(), device: None, music: None, is_muted: false }
    }

    /// Opens the device and starts the music.
    pub fn switch_on(&mut self) {
        self.device = device::open();
        self.start_music();
    }

    pub fn play(&self, effect: Effect) {
        if let Some(device) = self.device.as_ref().filter(|_| !self.is_muted)
            && let Some(source) = PackSource::find(&self.pack, effect.name(), false)
        {
            device.mixer().add(source);
        }
    }

    pub fn toggle_mute(&mut self) {
        self.is_muted = !self.is_muted;
        if let Some(music) = &self.music {
            music.set_volume(self.music_volume());
        }
    }

    /// Music that has not changed plays on, from the old pack.
    pub fn reload(&mut self, pack: &Pack, changes: &Changes) {
        self.pack = pack.clone();
        if changes.assets().iter().any(|asset| asset.name == MUSIC) {
            self.start_music();
        }
    }

    fn start_music(&mut self) {
        self.music = None;
        if let Some(device) = &self.device
            && let Some(source) = PackSource::find(&self.pack, MUSIC, true)
        {
            self.music = Some(Music::play(device.mixer(), source, self.music_volume()));
        }
    }

    fn music_volume(&self) -> f32 {
        if self.is_muted { 0.0 } else { MUSIC_VOLUME }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shipped_pack() -> Pack {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.mton");
        mton_packer::Build::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets-src")).write(&path).unwrap();
        Pack::read(path).unwrap()
    }

    #[test]
    fn every_effect_is_in_the_pack_and_plays_once_through() {
        use Effect::*;
        let pack = shipped_pack();
        for name in [Slide, Step, Push, Bump, Snow, Door, Freeze, Undo, Select, Win].map(Effect::name) {
            let stored = pack.sound(pack.find_sound(name).expect(name)).unwrap().samples().unwrap();
            let played = PackSource::find(&pack, name, false).unwrap();
            assert!(played.map(|sample| (sample * 32768.0) as i16).eq(stored.iter().copied()), "{name}");
        }
    }

    #[test]
    fn the_music_is_streamed_and_goes_round_its_loop() {
        let pack = shipped_pack();
        let music = pack.sound(pack.find_sound(MUSIC).unwrap()).unwrap();
        assert_eq!(music.asset().encoding(), pack_runtime::Encoding::Streamed);
        let (marks, channels) = (music.loop_range().unwrap(), usize::from(music.channels()));
        let (start, end) = (marks.start as usize * channels, marks.end as usize * channels);
        let played: Vec<_> = PackSource::find(&pack, MUSIC, true).unwrap().take(end + 50_000).collect();
        assert!(played[end..] == played[start..start + 50_000]);
        assert!(played[end..].iter().any(|sample| sample.abs() > 0.05));
    }
}

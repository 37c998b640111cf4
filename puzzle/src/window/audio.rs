//! Effects and music. With no device, or for a sound that the pack lacks, there is silence.

use macroquad_mton::Assets;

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

pub struct Speaker<'a>(pub &'a Assets);

impl Speaker<'_> {
    pub fn play(&self, effect: Effect) {
        let _ = self.0.play(effect.name());
    }

    pub fn play_music(&self) {
        let _ = self.0.play_music(MUSIC);
    }

    pub fn set_muted(&self, is_muted: bool) {
        let volume = if is_muted { 0.0 } else { 1.0 };
        self.0.set_sound_volume(volume);
        self.0.set_music_volume(volume * MUSIC_VOLUME);
    }
}

#[cfg(test)]
mod tests {
    use pack_runtime::{Pack, RodioSource};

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
            let played = RodioSource::from(pack.sound(name).unwrap().stream().unwrap());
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
        let mut stream = music.stream().unwrap();
        stream.set_looping(true);
        let played: Vec<_> = RodioSource::from(stream).take(end + 50_000).collect();
        assert!(played[end..] == played[start..start + 50_000]);
        assert!(played[end..].iter().any(|sample| sample.abs() > 0.05));
    }
}

//! The system's sound output, in builds that have one.

std::cfg_select! {
    target_family = "wasm" => {
        use std::cell::RefCell;
        use std::num::NonZero;

        use rodio::mixer::{Mixer, MixerSource};

        /// The page plays stereo at this rate.
        const SAMPLE_RATE: NonZero<u32> = NonZero::new(44_100).unwrap();

        thread_local!(static MIXED: RefCell<Option<MixerSource>> = const { RefCell::new(None) });

        pub struct Device(Mixer);

        impl Device {
            pub fn mixer(&self) -> &Mixer {
                &self.0
            }
        }

        pub fn open() -> Option<Device> {
            let (mixer, mixed) = rodio::mixer::mixer(NonZero::new(2)?, SAMPLE_RATE);
            MIXED.set(Some(mixed));
            Some(Device(mixer))
        }

        /// The page asks for sound with this, once the player has touched it or pressed a key.
        #[wasm_bindgen::prelude::wasm_bindgen]
        pub fn mix(samples: &mut [f32]) {
            MIXED.with_borrow_mut(|mixed| samples.fill_with(|| mixed.as_mut().and_then(Iterator::next).unwrap_or(0.0)));
        }
    }
    any(feature = "audio", windows, target_os = "macos") => {
        pub type Device = rodio::MixerDeviceSink;

        pub fn open() -> Option<Device> {
            let opened = rodio::DeviceSinkBuilder::open_default_sink();
            let mut device = opened.inspect_err(|error| eprintln!("note: playing without sound: {error}")).ok()?;
            device.log_on_drop(false);
            Some(device)
        }
    }
    _ => {
        pub enum Device {}

        impl Device {
            pub fn mixer(&self) -> &rodio::mixer::Mixer {
                match *self {}
            }
        }

        pub fn open() -> Option<Device> {
            eprintln!("note: this build has no sound; on Linux, turn on the cargo feature `audio` for it");
            None
        }
    }
}

#[cfg(all(test, feature = "audio", target_os = "linux"))]
mod tests {
    #[test]
    #[ignore = "needs ALSA_CONFIG_PATH=/dev/null, which hides every sound card"]
    fn with_no_device_the_game_goes_on_in_silence() {
        assert!(super::open().is_none());
    }
}

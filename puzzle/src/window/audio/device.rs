//! The system's sound output, in builds that have one.

std::cfg_select! {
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
            eprintln!("note: this build has no sound; build with `--features audio` for it");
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

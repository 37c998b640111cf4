//! Decodes one frame at a time, where the packer has symphonia.

pub use chosen::Decoder;

#[cfg(feature = "symphonia")]
mod chosen {
    use symphonia_bundle_mp3::MpaDecoder;
    use symphonia_core::codecs::audio::well_known::CODEC_ID_MP3;
    use symphonia_core::codecs::audio::{AudioCodecParameters, AudioDecoderOptions};

    use crate::diagnostic::{Diagnostic, damaged};
    use crate::import::symphonia::decode_packet;

    pub struct Decoder(MpaDecoder);

    impl Decoder {
        pub fn new() -> Result<Self, Diagnostic> {
            let mut parameters = AudioCodecParameters::new();
            MpaDecoder::try_new(parameters.for_codec(CODEC_ID_MP3), &AudioDecoderOptions::default())
                .map(Self)
                .map_err(damaged)
        }

        pub fn decode(&mut self, frame: &[u8], samples: &mut Vec<i16>) -> Option<()> {
            decode_packet(&mut self.0, frame, samples)
        }
    }
}

#[cfg(not(feature = "symphonia"))]
mod chosen {
    use crate::diagnostic::Diagnostic;

    pub enum Decoder {}

    impl Decoder {
        pub fn new() -> Result<Self, Diagnostic> {
            Err(Diagnostic::error("this packer was compiled without symphonia, which decodes MP3")
                .with_help("turn on the cargo feature `symphonia`, or export the sound as Ogg Vorbis"))
        }

        pub fn decode(&mut self, _: &[u8], _: &mut Vec<i16>) -> Option<()> {
            match *self {}
        }
    }
}

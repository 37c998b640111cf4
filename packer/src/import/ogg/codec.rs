//! The two Vorbis codecs behind one call. Each gives frames from the middle of its first packet on.

use pack_runtime::vorbis::{Decoder, Headers};

use crate::config::Codec;

/// Setting a decoder up takes longer than decoding a short clip, and a game's clips mostly share headers.
const MOST_KEPT: usize = 4;

/// One thread's decoders, the one in use last.
#[derive(Default)]
pub struct Codecs(Vec<(Headers, Engine)>);

enum Engine {
    Lewton(Box<Decoder>),
    #[cfg(feature = "symphonia")]
    Symphonia(Box<symphonia::Decoder>),
}

impl Codecs {
    pub fn begin(&mut self, headers: &Headers, codec: Codec) -> Option<()> {
        let (headers, mut engine) = match self.0.iter().position(|(known, _)| known == headers) {
            Some(at) => self.0.remove(at),
            None => (headers.clone(), Engine::new(headers, codec)?),
        };
        match &mut engine {
            Engine::Lewton(decoder) => decoder.reset(),
            #[cfg(feature = "symphonia")]
            Engine::Symphonia(decoder) => decoder.reset(),
        }
        self.0.drain(..self.0.len().saturating_sub(MOST_KEPT - 1));
        self.0.push((headers, engine));
        Some(())
    }

    pub fn decode(&mut self, packet: &[u8], samples: &mut Vec<i16>) -> Option<()> {
        let decoded = match &mut self.0.last_mut()?.1 {
            Engine::Lewton(decoder) => decoder.decode(packet, samples),
            #[cfg(feature = "symphonia")]
            Engine::Symphonia(decoder) => decoder.decode(packet, samples),
        };
        if decoded.is_none() {
            self.0.pop();
        }
        decoded
    }
}

impl Engine {
    fn new(headers: &Headers, codec: Codec) -> Option<Self> {
        match codec {
            // symphonia undoes channel coupling first step first, where the specification says last first.
            // That is the same for stereo, which has one step, but not for surround sound.
            #[cfg(feature = "symphonia")]
            Codec::Symphonia if headers.channels <= 2 => {
                symphonia::Decoder::new(headers).map(Box::new).map(Self::Symphonia)
            }
            _ => Decoder::new(headers.clone()).map(Box::new).map(Self::Lewton),
        }
    }
}

#[cfg(feature = "symphonia")]
mod symphonia {
    use pack_runtime::vorbis::{Headers, contained};
    use symphonia_codec_vorbis::VorbisDecoder;
    use symphonia_core::codecs::audio::well_known::CODEC_ID_VORBIS;
    use symphonia_core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};

    pub struct Decoder(VorbisDecoder);

    impl Decoder {
        pub fn new(headers: &Headers) -> Option<Self> {
            let mut parameters = AudioCodecParameters::new();
            let both_headers =
                [&headers.identification[..Headers::IDENTIFICATION_LEN], &headers.setup].concat();
            parameters.for_codec(CODEC_ID_VORBIS).with_extra_data(both_headers.into());
            // Gapless here means that the first packet gives no frames.
            contained(|| VorbisDecoder::try_new(&parameters, &AudioDecoderOptions::default().gapless(true)))
                .map(Self)
        }

        pub fn reset(&mut self) {
            self.0.reset();
        }

        pub fn decode(&mut self, packet: &[u8], samples: &mut Vec<i16>) -> Option<()> {
            crate::import::symphonia::decode_packet(&mut self.0, packet, samples)
        }
    }
}

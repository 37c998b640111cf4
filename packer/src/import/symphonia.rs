use pack_runtime::vorbis::{append_interleaved, contained};
use symphonia_core::audio::{Audio, GenericAudioBufferRef};
use symphonia_core::codecs::audio::AudioDecoder;
use symphonia_core::packet::PacketRef;
use symphonia_core::units::{Duration, Timestamp};

/// Appends the samples of a mono or stereo packet.
pub fn decode_packet(decoder: &mut impl AudioDecoder, packet: &[u8], samples: &mut Vec<i16>) -> Option<()> {
    let packet = PacketRef::new(0, Timestamp::ZERO, Duration::ZERO, packet);
    let GenericAudioBufferRef::F32(buffer) = contained(|| decoder.decode_ref(&packet))? else { return None };
    match (buffer.plane(0)?, buffer.plane(1)) {
        (left, Some(right)) => append_interleaved(&[left, right], samples),
        (mono, None) => append_interleaved(&[mono], samples),
    }
    Some(())
}

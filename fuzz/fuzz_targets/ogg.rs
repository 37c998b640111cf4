//! Ogg framing, Vorbis headers, WAV, FLAC and MP3. The `ogg` crate skips its CRCs when it is built for fuzzing.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| mton_packer::fuzzing::sound(input));

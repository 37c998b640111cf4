//! Every format of picture.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| mton_packer::fuzzing::picture(input));

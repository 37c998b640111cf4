//! Aseprite files, parsed and drawn.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| mton_packer::fuzzing::sheet(input));

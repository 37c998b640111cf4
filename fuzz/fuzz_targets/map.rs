//! Tiled's and LDtk's files, parsed and then read as a game would.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    mton_packer::fuzzing::maps(input, mton_tests::pack_bytes::read_map);
});

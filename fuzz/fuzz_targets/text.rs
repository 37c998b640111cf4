//! PO files with their plural rules, CSV tables and BMFont files.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| mton_packer::fuzzing::text(input));

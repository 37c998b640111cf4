//! Packs and overlays: every reading call, on bytes whose checksums have been made right.

#![no_main]

use std::sync::LazyLock;

use mton_tests::pack_bytes::{Aligned, open, read_everything, reseal};
use pack_runtime::Pack;

static BASE: LazyLock<Pack> =
    LazyLock::new(|| open(include_bytes!("../../tests/golden/packs/v1.mton")).unwrap());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut bytes = input.to_vec();
    reseal(&mut bytes, |header| header.file_size = (input.len() as u64).into());
    if let Ok(pack) = open(&bytes).or_else(|_| BASE.with_overlay_bytes(Aligned::new(&bytes))) {
        // Once as it is, and once with the assets' CRCs out of the way of their decoders.
        read_everything(&pack);
        mton_tests::pack_bytes::reseal_assets(&mut bytes, &pack);
        open(&bytes).iter().for_each(read_everything);
    }
});

//! Without its cargo features, the runtime still checks a pack that needs them, and names the one to turn on.

#![cfg(not(any(feature = "blocks", feature = "compress", feature = "stream")))]

use pack_runtime::{ErrorKind, Pack};

#[test]
fn what_needs_a_feature_names_it() {
    let pack = Pack::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/golden/packs/v1.mton")).unwrap();
    pack.verify().unwrap();
    let texture = pack.texture(pack.find_texture("compressed.png").unwrap()).unwrap();
    assert!(matches!(
        texture.unpacked_len().unwrap_err().kind(),
        ErrorKind::FeatureOff { feature: "compress", .. }
    ));
    let music = pack.sound(pack.find_sound("music/theme.ogg").unwrap()).unwrap();
    assert!(matches!(music.stream().unwrap_err().kind(), ErrorKind::FeatureOff { feature: "stream", .. }));
}

#[test]
fn the_generated_checks_name_the_feature_at_start_up() {
    let pack = Pack::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/golden/packs/v1.mton")).unwrap();
    for checked in [pack.check_keys(&[]), pack.check_ids(&pack_runtime::IdCheck::of_kinds(&[], 0))] {
        assert!(matches!(checked.unwrap_err().kind(), ErrorKind::FeatureOff { feature: "compress", .. }));
    }
}

#[test]
fn blocks_are_lent_but_not_decoded() {
    let pack =
        Pack::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/golden/packs/v1-targets.mton")).unwrap();
    pack.verify().unwrap();
    let texture = pack.texture("bc7.png").unwrap();
    assert_eq!(
        texture.mips().unwrap().map(|mip| mip.bytes().len()).collect::<Vec<_>>(),
        [1440, 432, 80, 32, 16, 16, 16]
    );
    assert!(matches!(texture.unpack().unwrap_err().kind(), ErrorKind::FeatureOff { feature: "blocks", .. }));
}

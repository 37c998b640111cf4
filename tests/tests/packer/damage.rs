//! No bytes make the runtime panic, and each kind of damage has its own error.

use mton_tests::Project;
use mton_tests::media::noisy_pixels;
use mton_tests::pack_bytes::{open, position, read_everything, reseal, reseal_assets};
use pack_runtime::{Encoding, ErrorKind, LevelId, LivePack};

use crate::everything;

#[test]
fn verify_catches_every_flipped_byte() {
    let mut bytes = everything::bytes();
    for at in 0..bytes.len() {
        bytes[at] ^= 1 << (at % 8);
        assert!(open(&bytes).and_then(|pack| pack.verify()).is_err(), "byte {at}");
        bytes[at] ^= 1 << (at % 8);
    }
}

#[test]
fn every_cut_is_called_truncated() {
    let bytes = everything::bytes();
    for len in 1..bytes.len() {
        assert!(matches!(open(&bytes[..len]).unwrap_err().kind(), ErrorKind::Truncated { .. }), "{len}");
    }
}

#[test]
fn foreign_and_newer_files_are_told_apart() {
    for foreign in [&b""[..], b"PK\x03\x04", &[0; 4096]] {
        assert!(matches!(open(foreign).unwrap_err().kind(), ErrorKind::NotAPack));
    }
    let mut newer = everything::bytes();
    newer[10] ^= 4;
    assert!(matches!(open(&newer).unwrap_err().kind(), ErrorKind::Damaged { .. }));
    reseal(&mut newer, |header| header.version = 2.into());
    assert!(matches!(open(&newer).unwrap_err().kind(), ErrorKind::NewerVersion { version: 2, .. }));
}

#[test]
fn damaged_assets_are_each_named_and_the_others_still_read() {
    let (project, mut bytes) = (everything::project(), everything::bytes());
    for needle in [&noisy_pixels(3, 2, 1)[..], b"glyphs"] {
        let at = position(&bytes, needle);
        bytes[at] ^= 1;
    }
    std::fs::write(project.path("bad.mton"), &bytes).unwrap();
    project.packer("verify bad.mton").fails(&[
        "bad.mton",
        "\"wall.png\" is damaged",
        "\"data/font.bin\" is damaged",
    ]);
    assert!(project.packer("cat bad.mton wall.png").fails(&["damaged"]).stdout.is_empty());
    project.packer("cat bad.mton click.wav").ok();
}

#[test]
fn damaged_names_are_found_on_opening_or_in_a_huge_pack_by_verify_and_the_tools() {
    for (levels, opens) in [(2, false), (2500, true)] {
        let name = format!("{}.lvl", "long".repeat(55));
        let text: String = (0..levels).map(|number| format!("[level n{number}]\ngrid:\n1.G\n")).collect();
        let project = Project::with(&name, text);
        let pack = project.pack();
        assert_eq!(pack.find_level(&format!("{name}#n1")), Some(LevelId::new(1)));
        assert_eq!(pack.find_level_by_id("n1"), Some(LevelId::new(1)));
        assert_eq!(pack.levels().len(), levels);

        let mut bytes = project.clean_bytes();
        let at = position(&bytes, b".lvl#n1");
        bytes[at] ^= 1;
        assert_eq!(open(&bytes).is_ok(), opens);
        assert!(open(&bytes).and_then(|pack| pack.verify()).is_err());
        std::fs::write(project.path("bad.mton"), &bytes).unwrap();
        project.packer("list bad.mton").fails(&["bad.mton", "damaged"]);
    }
}

#[test]
fn damage_behind_right_checksums_never_panics() {
    let (whole, mut random) = (everything::bytes(), fastrand::Rng::with_seed(1));
    let mut opened = 0;
    for round in 0..1500 {
        let mut bytes = whole.clone();
        for _ in 0..random.usize(1..4) {
            // Half the rounds keep to the table, where one byte does the most.
            let at = random.usize(..if round % 2 == 0 { 1500 } else { bytes.len() });
            bytes[at] = [0, 1, 0x7f, 0xff, random.u8(..)][random.usize(..5)];
        }
        reseal(&mut bytes, |_| {});
        let Ok(pack) = open(&bytes) else { continue };
        reseal_assets(&mut bytes, &pack);
        open(&bytes).iter().for_each(read_everything);
        opened += 1;
    }
    assert!(opened > 750, "only {opened} got past the checks of opening");
}

#[test]
fn a_later_versions_section_is_skipped_and_its_required_feature_named() {
    let mut bytes = everything::bytes();
    let at = position(&bytes, b"LVID");
    bytes[at..at + 4].copy_from_slice(b"NEWS");
    reseal(&mut bytes, |_| {});
    open(&bytes).unwrap().verify().unwrap();

    // The names become the list of features, whose last line here is that of bit 9.
    let (at, names) = (position(&bytes, b"NAME"), position(&bytes, b"bled.png"));
    bytes[at..at + 4].copy_from_slice(b"FEAT");
    bytes[names..names + 14].copy_from_slice(b"\n\n\n\n\n\n\n\n\nmips\n");
    reseal(&mut bytes, |header| header.required_features = 512.into());
    assert!(open(&bytes).unwrap_err().to_string().contains("newer reader for the feature \"mips\""));
}

#[test]
fn a_later_versions_encoding_spoils_only_its_own_asset() {
    let mut bytes = everything::bytes();
    let pack = open(&bytes).unwrap();
    let entry = zerocopy::IntoBytes::as_bytes(pack.texture(0).unwrap().asset().entry());
    let encoding_at = position(&bytes, entry) + entry.len() - 2;
    bytes[encoding_at] = 99;
    reseal(&mut bytes, |_| {});
    let pack = open(&bytes).unwrap();
    pack.verify().unwrap();
    let texture = pack.texture(0).unwrap();
    assert_eq!(texture.asset().encoding(), Encoding::Unknown);
    assert!(matches!(texture.pixels().unwrap_err().kind(), ErrorKind::Unsupported { .. }));
    pack.texture(1).unwrap().pixels().unwrap();
}

/// Gives the blobs a kind that no reader knows yet.
fn with_a_later_kind(mut bytes: Vec<u8>) -> Vec<u8> {
    for tag in [b"ENTb", b"IDXb", b"PUTb"] {
        if let Some(at) = bytes.windows(4).position(|window| window == tag) {
            bytes[at + 3] = b'?';
        }
    }
    reseal(&mut bytes, |_| {});
    bytes
}

#[test]
fn a_later_kinds_payloads_are_verified_but_not_listed() {
    let mut bytes = with_a_later_kind(everything::bytes());
    let pack = open(&bytes).unwrap();
    pack.verify().unwrap();
    assert_eq!(pack.blobs().len(), 0);
    let at = position(&bytes, b"glyphs");
    bytes[at] ^= 1;
    let error = open(&bytes).unwrap().verify().unwrap_err();
    assert!(error.to_string().contains("\"data/font.bin\" is damaged (its CRC"), "{error}");
}

#[test]
fn a_live_overlay_may_hold_a_later_kind() {
    let project = Project::with("pack.toml", "rule = [{ match = '*.txt', kind = 'blob' }]");
    project.put("a.txt", "old");
    project.build().ok();
    project.put("a.txt", "new");
    project.put("b.png", mton_tests::media::noisy_png(1, 1, 1));
    project.packer("build src -o patch.mton --base game.mton").ok();
    let mut live = LivePack::open(project.path("game.mton")).unwrap();
    std::fs::write(project.path("game.mton.live"), with_a_later_kind(project.read("patch.mton"))).unwrap();
    assert_eq!(live.poll().unwrap().unwrap().assets()[0].name, "b.png");
}

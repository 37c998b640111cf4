use mton_tests::media::{noise, noisy_png};
use mton_tests::pack_bytes::{open, read_everything, reseal};
use mton_tests::{Project, assert_mentions, repository};
use pack_runtime::{ErrorKind, Pack, PixelFormat, Unpacker};

use crate::support::*;

fn assert_any_size_reads_back(format: PixelFormat, tolerance: u8) {
    let (project, sizes) = (
        with_keys(&format!("format = '{format}', mips = true")),
        [(1, 1), (4, 4), (5, 3), (2, 17), (30, 21)],
    );
    for (n, (width, height)) in sizes.into_iter().enumerate() {
        project.put(&format!("{n}.png"), picture(width, height, slope));
    }
    let pack = project.pack();
    project.put("pack.toml", rule("mips = true"));
    let exact = project.pack();
    for (texture, exact) in pack.textures().zip(exact.textures()) {
        assert_eq!(texture.format().unwrap(), format);
        assert!(worst_difference(&texture.unpack().unwrap(), exact.pixels().unwrap()) <= tolerance);
        assert_eq!(texture.asset().open().unwrap().as_slice(), texture.unpack().unwrap());
        assert_eq!(texture.mip_count(), exact.mip_count());
        for (mip, exact) in texture.mips().unwrap().zip(exact.mips().unwrap()) {
            let pitch = mip.width().div_ceil(4) * if format == PixelFormat::Bc1 { 8 } else { 16 };
            assert_eq!((mip.row_pitch(), mip.rows()), (pitch, mip.height().div_ceil(4)));
            assert_eq!(mip.bytes().len() as u32, pitch * mip.rows());
            assert!(worst_difference(&mip.decode().unwrap(), exact.bytes()) <= tolerance * 2, "{mip:?}");
        }
    }
}

#[test]
fn bc1_and_bc7_take_sides_of_any_length() {
    assert_any_size_reads_back(PixelFormat::Bc1, 6);
    assert_any_size_reads_back(PixelFormat::Bc7, 2);
}

#[test]
#[cfg(feature = "astc")]
fn astc_takes_sides_of_any_length_and_repeats() {
    assert_any_size_reads_back(PixelFormat::Astc, 3);
    let project = with_keys("format = 'astc'").and("a.png", noisy_png(300, 230, 1));
    mton_packer::Build::new(project.path("src")).jobs(1).write(project.path("game.mton")).unwrap();
    assert!(project.read("game.mton") == project.clean_bytes());
}

#[test]
#[cfg(not(feature = "astc"))]
fn astc_names_the_feature_that_it_needs() {
    let project = with_keys("format = 'astc'").and("a.png", noisy_png(4, 4, 1));
    assert_refused(&project, &["a.png", "pack.toml:2", "--features astc", "C++"]);
}

/// The file is never regenerated. Its pictures are all `slope` at 70 × 19.
#[test]
fn the_first_pack_with_blocks_reads_whole() {
    let pack = Pack::open(repository("tests/golden/packs/v1-targets.mton")).unwrap();
    pack.verify().unwrap();
    let formats: Vec<_> =
        pack.textures().map(|it| (it.name(), it.format().unwrap().as_str(), it.mip_count())).collect();
    assert_eq!(
        formats,
        [
            ("astc.png", "astc", 7),
            ("bc1.png", "bc1", 1),
            ("bc7.png", "bc7", 7),
            ("rgba8.png", "rgba8", 7),
            ("sprite.png", "bc7", 7)
        ]
    );
    for (texture, tolerance) in pack.textures().zip([3, 6, 2, 0, 2]) {
        assert!(
            worst_difference(&texture.unpack().unwrap(), &pixels(70, 19, slope)) <= tolerance,
            "{texture:?}"
        );
    }
    assert_eq!(pack.page(0).unwrap().last_clean_mip(), 3);
}

#[test]
fn strips_join_up_in_a_large_picture() {
    let bands = |x: u32, y: u32| [(y / 4 * 2) as u8, (x / 4) as u8, 0, 255];
    let pack = with_keys("format = 'bc7'").and("a.png", picture(301, 330, bands)).pack();
    assert!(worst_difference(&pack.texture(0).unwrap().unpack().unwrap(), &pixels(301, 330, bands)) <= 1);
}

#[test]
fn sprites_start_on_blocks_and_share_none() {
    let project = with_keys("atlas = 'a', format = 'bc7'");
    (1..12).for_each(|n| project.put(&format!("{n}.png"), picture(n, 13 - n, |x, y| slope(x + n * 9, y))));
    let (pack, mut taken, mut unpacker) = (project.pack(), std::collections::HashSet::new(), Unpacker::new());
    let page = pack.page(0).unwrap();
    assert_eq!((pack.pages().len(), page.width() % 4, page.height() % 4), (1, 0, 0));
    for (sprite, n) in pack.textures().zip(1..) {
        let at = sprite.region().unwrap();
        assert_eq!((at.x % 4, at.y % 4, sprite.format().unwrap()), (0, 0, PixelFormat::Bc7));
        // With the pixel all round that filtering reaches.
        for x in (at.x - 1) / 4..=(at.x + at.width) / 4 {
            assert!(((at.y - 1) / 4..=(at.y + at.height) / 4).all(|y| taken.insert((x, y))));
        }
        assert!(
            worst_difference(&sprite.unpack().unwrap(), &pixels(n, 13 - n, |x, y| slope(x + n * 9, y))) <= 2
        );
        assert_eq!(unpacker.unpack(&sprite).unwrap(), sprite.unpack().unwrap());
        assert_mentions(&sprite.mips().unwrap_err().to_string(), &["its page's"]);
    }
}

#[test]
fn sprites_in_different_forms_get_different_pages() {
    let config = "rule = [{ match = '*', atlas = 'a' }, { match = 'b*', format = 'bc1' }, { match = 'c*', mips = true }]";
    let project = Project::with("pack.toml", config);
    ["a.png", "b.png", "c.png"].iter().for_each(|name| project.put(name, picture(4, 4, slope)));
    let pack = project.pack();
    let forms: Vec<_> =
        pack.textures().map(|it| (it.format().unwrap().as_str(), it.mip_count() > 1)).collect();
    assert_eq!((pack.pages().len(), forms), (3, vec![("rgba8", false), ("bc1", false), ("rgba8", true)]));
}

#[test]
fn bc1_keeps_cut_outs_and_warns_of_other_alpha() {
    let cut_out = |x: u32, _| if x.is_multiple_of(2) { RED } else { CLEAR };
    let project =
        with_keys("format = 'bc1', premultiply = true, mips = true").and("a.png", picture(8, 8, cut_out));
    assert!(project.summary().warnings().is_empty());
    let levels: Vec<_> =
        project.pack().texture(0).unwrap().mips().unwrap().map(|it| it.decode().unwrap()).collect();
    assert_eq!((&levels[0], &levels[1]), (&pixels(8, 8, cut_out), &RED.repeat(16)));
    project.put("glass.png", picture(4, 4, |_, _| [9, 9, 9, 100]));
    project.build().ok().says(&["warning", "glass.png", "partly clear", "bc7"]);
}

#[test]
fn bad_combinations_say_why() {
    let with = |keys| with_keys(keys).and("a.png", noisy_png(40, 4, 1));
    assert_refused(&with("format = 'bc1', bleed = true"), &["a.png", "clear pixel is black", "premultiply"]);
    assert_refused(&with("format = 'dxt5'"), &["unknown value `dxt5`"]);
    assert_refused(&with("sample_rate = 8000"), &["`sample_rate` is for sounds"]);
    let small = with("")
        .and("pack.toml", rule("atlas = 'a', format = 'bc7', mips = true") + "atlas.a.page_size = 50");
    assert_refused(&small, &["40×4 is larger than a page of 32", "rounded down"]);
}

/// A BC7 pack with its record's format and count of mips changed, and its blocks replaced by noise.
fn tampered(format: u8, extra_mips: u8) -> Pack {
    let project = with_keys("format = 'bc7'").and("a.png", picture(256, 256, |_, _| RED));
    let (pack, mut bytes) = (project.pack(), project.read("game.mton"));
    let asset = pack.texture(0).unwrap().asset();
    let entry = zerocopy::IntoBytes::as_bytes(asset.entry());
    let record = bytes.windows(entry.len()).position(|it| it == entry).unwrap();
    bytes[record + 40..][..2].copy_from_slice(&[format, extra_mips]);
    bytes[asset.offset() as usize..].copy_from_slice(&noise(65_536, 1));
    reseal(&mut bytes, |_| {});
    open(&bytes).unwrap()
}

#[test]
fn wrong_records_are_errors_and_wrong_blocks_only_wrong_pixels() {
    let unpack = |format, extra_mips| {
        let pack = tampered(format, extra_mips);
        pack.skip_checks();
        read_everything(&pack);
        pack.texture(0).unwrap().unpack().map(|pixels| pixels.len())
    };
    assert_eq!([unpack(2, 0).unwrap(), unpack(3, 0).unwrap()], [256 * 256 * 4; 2]);
    assert_mentions(&unpack(9, 0).unwrap_err().to_string(), &["newer reader", "pixel format 9", "a.png"]);
    for (format, extra_mips) in [(0, 0), (1, 0), (2, 1), (2, 255)] {
        assert!(matches!(unpack(format, extra_mips).unwrap_err().kind(), ErrorKind::Damaged { .. }));
    }
}

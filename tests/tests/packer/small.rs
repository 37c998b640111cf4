//! `--small`, `--max-size`, and the filters before compression.

use mton_tests::media::{assert_within_two, noise, plain_png, png, wav};
use mton_tests::pack_bytes::{open, read_everything, reseal_assets};
use mton_tests::{Project, case};
use pack_runtime::format::filter::{BAND, PALETTE, PIXEL_DELTAS, PLAIN, SAMPLE_DELTAS};
use pack_runtime::{Encoding, ErrorKind, Pack};

const SMALL: &str = "build src -o game.mton --small";

fn build_small(project: &Project) -> Pack {
    project.packer(SMALL).ok();
    Pack::read(project.path("game.mton")).unwrap()
}

/// Rows of a few colours, of slopes, or of a repeated noise, each kind for up to a band and a half.
fn random_pixels(count: usize, random: &mut fastrand::Rng) -> Vec<u8> {
    let mut pixels = Vec::<[u8; 4]>::new();
    while pixels.len() < count {
        let (kind, most) = (random.u8(..3), random.usize(1..300));
        let colors = noise(most * 4, random.u64(..)).as_chunks().0.to_vec();
        let mut last = colors[0];
        for at in 0..random.usize(1..BAND * 3 / 8) {
            last = match kind {
                0 => colors[random.usize(..most)],
                1 => last.map(|part| part.wrapping_add(random.u8(..3))),
                _ => colors[at % most],
            };
            pixels.push(last);
        }
    }
    pixels[..count].as_flattened().to_vec()
}

fn random_samples(count: usize, channels: usize, random: &mut fastrand::Rng) -> Vec<i16> {
    let wave = |at: usize| ((at / channels) as f32 / (9.0 + (at % channels) as f32)).sin() * 33_000.0;
    (0..count * channels).map(|at| wave(at) as i16 ^ random.i16(0..8)).collect()
}

#[test]
fn any_picture_and_any_sound_come_back_exactly_through_each_filter() {
    let mut random = fastrand::Rng::with_seed(33);
    let mut sizes = vec![(1, 1), (2, 1), (512, 256), (512, 257), (131, 2500)];
    sizes.extend((0..40).map(|_| (random.u32(1..90), random.u32(1..90))));
    let project = Project::with("pack.toml", "rule = [{ match = '*.png', compress = true }]");
    let pictures = Vec::from_iter(
        sizes.iter().map(|&(width, height)| random_pixels((width * height) as usize, &mut random)),
    );
    for (at, (&(width, height), pixels)) in sizes.iter().zip(&pictures).enumerate() {
        project.put(&format!("{at}.png"), png(width, height, pixels));
    }
    let quick = project.pack();
    let sounds = [(1, 1), (3000, 1), (BAND / 4 + 1, 2)]
        .map(|(count, channels)| (channels, random_samples(count, channels, &mut random)));
    for (at, (channels, samples)) in sounds.iter().enumerate() {
        project.put(&format!("{at}.wav"), wav(*channels as u16, samples));
    }
    let small = build_small(&project);
    for pack in [&quick, &small] {
        pack.verify().unwrap();
        assert!(pack.textures().zip(&pictures).all(|(texture, pixels)| texture.pixels().unwrap() == pixels));
    }
    assert!(small.sounds().zip(&sounds).all(|(sound, (_, samples))| sound.samples().unwrap() == samples));
    let compressed =
        quick.assets().chain(small.assets()).filter(|asset| asset.encoding() == Encoding::Compressed);
    let last_filters = Vec::from_iter(compressed.map(|asset| *asset.stored_bytes().unwrap().last().unwrap()));
    assert!([PLAIN, PALETTE, PIXEL_DELTAS, SAMPLE_DELTAS].iter().all(|filter| last_filters.contains(filter)));
}

#[test]
fn any_filter_on_any_bytes_is_safe_and_an_unknown_one_asks_for_a_newer_reader() {
    let project = Project::with("a.png", plain_png(9, 9, 1)).and("a.wav", wav(1, &[5; 301]));
    let pack = build_small(&project);
    for asset in pack.assets() {
        for filter in 0..=4 {
            let mut bytes = project.read("game.mton");
            bytes[(asset.offset() + asset.stored_size()) as usize - 1] = filter;
            reseal_assets(&mut bytes, &pack);
            let changed = open(&bytes).unwrap();
            read_everything(&changed);
            let error = changed.find_asset(asset.name()).unwrap().open().err();
            assert_eq!(
                error.is_some_and(|it| matches!(it.kind(), ErrorKind::Unsupported { .. })),
                filter == 4
            );
        }
    }
}

fn mixed() -> Project {
    Project::with("flat.png", plain_png(900, 900, 3))
        .and("music.ogg", case("media/loop_end.ogg"))
        .and("tone.wav", wav(1, &random_samples(9000, 1, &mut fastrand::Rng::with_seed(1))))
        .and("words.txt", "again ".repeat(500))
        .and("wrong name.ogg", wav(1, &[7; 9000]))
}

#[test]
fn small_loses_nothing_and_rules_win() {
    use Encoding::*;
    let project = mixed();
    let (raw, small) = (project.pack(), build_small(&project));
    let encodings = |pack: &Pack| Vec::from_iter(pack.assets().map(|asset| asset.encoding()));
    assert_eq!(encodings(&small), [Compressed, Streamed, Compressed, Compressed, Compressed]);
    for (before, after) in raw.sounds().zip(small.sounds()) {
        assert_within_two(after.samples().unwrap(), before.samples().unwrap(), after.name());
        assert!(after.name() == "music.ogg" || after.samples().unwrap() == before.samples().unwrap());
        assert_eq!(after.loop_range(), before.loop_range());
    }
    assert_eq!(encodings(&project.pack()), [Raw; 5]);
    project.put(
        "pack.toml",
        "rule = [{ match = '*.{png,ogg}', compress = false }, { match = '*.ogg', stream = false }]",
    );
    assert_eq!(encodings(&build_small(&project)), [Raw, Raw, Compressed, Raw, Compressed]);
}

#[test]
fn a_patch_and_a_mod_of_a_small_pack_are_small_and_hold_only_what_changed() {
    let project = mixed();
    build_small(&project);
    project.put("words.txt", "other ".repeat(500));
    for flag in ["--base", "--mount"] {
        project.packer(&format!("build src -o more.mton {flag} game.mton")).ok();
        let more = Pack::read_single_file(&project.path("more.mton")).unwrap();
        let held = Vec::from_iter(more.assets().map(|asset| (asset.name(), asset.encoding())));
        assert_eq!(held, [("words.txt", Encoding::Compressed)], "{flag}");
    }
}

#[test]
fn diff_finds_no_change_in_what_is_only_stored_otherwise() {
    let project = mixed();
    project.remove("music.ogg");
    project.packer("build src -o raw.mton").ok();
    build_small(&project);
    assert_eq!(
        project.packer("diff raw.mton game.mton --json").ok().json()["changed"],
        serde_json::json!([])
    );
}

#[test]
fn a_pack_far_larger_than_its_sources_names_the_flag_and_is_no_warning() {
    let project = mixed();
    assert!(project.packer("build src -o game.mton --strict").ok().text().contains("`--small`"));
    assert!(!project.packer(SMALL).ok().text().contains("note"));
}

#[test]
fn a_pack_over_its_budget_is_an_error_that_names_what_takes_the_room() {
    let project = mixed();
    build_small(&project);
    let before = project.read("game.mton");
    project.packer("build src -o game.mton --max-size 1MB").fails(&[
        "game.mton",
        "texture `flat.png` (3.1 MiB)",
        "--small",
    ]);
    project.packer(&format!("{SMALL} --max-size {}", before.len() - 1)).fails(&["--max-size", "sounds"]);
    assert_eq!(project.read("game.mton"), before);
    project.packer(&format!("{SMALL} --max-size {}", before.len())).ok();
}

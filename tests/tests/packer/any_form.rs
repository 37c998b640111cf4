//! The same calls, however an asset is stored and wherever its pack lies.

use std::fs;

use mton_tests::media::{noisy_png, plain_png};
use mton_tests::{Project, assert_mentions, case};
use pack_runtime::{Encoding, LiveStack, MountLimits, Pack, Stack};

fn project(rules: &str) -> Project {
    Project::with("pack.toml", rules)
        .and("a.png", case("formats/picture.bmp"))
        .and("b.png", noisy_png(8, 8, 1))
        .and("flat.png", plain_png(64, 64, 9))
        .and("music.ogg", case("media/plain.ogg"))
        .and("notes.txt", "the same again ".repeat(99))
}

fn contents(pack: &Pack) -> (Vec<&[u8]>, &[i16], &[u8]) {
    let pixels = pack.textures().map(|texture| texture.pixels().unwrap()).collect();
    (pixels, pack.sound(0).unwrap().samples().unwrap(), pack.blob(0).unwrap().bytes().unwrap())
}

#[test]
fn pixels_samples_and_bytes_are_the_same_under_any_rule_and_are_unpacked_once() {
    let raw = project("decoder = 'lewton'").pack();
    for pictures in
        ["compress = true", "atlas = 'all'", "atlas = 'all', compress = true", "mips = true, compress = true"]
    {
        let others = "{ match = '*.ogg', stream = true }, { match = '*.txt', compress = true }";
        let pack = project(&format!("rule = [{{ match = '*.png', {pictures} }}, {others}]")).pack();
        assert_ne!(pack.texture("flat.png").unwrap().asset().encoding(), Encoding::Raw);
        let (first, again) = std::thread::scope(|threads| {
            let other = threads.spawn(|| contents(&pack));
            (contents(&pack), other.join().unwrap())
        });
        assert!(first == contents(&raw), "{pictures}");
        assert!(
            std::ptr::eq(first.0[2], again.0[2])
                && std::ptr::eq(first.1, again.1)
                && std::ptr::eq(first.2, again.2)
        );
        let texture = pack.texture("flat.png").unwrap();
        assert_eq!(allocation_counter::measure(|| drop(texture.pixels())).count_total, 0);
    }
}

#[test]
fn streaming_or_opening_a_compressed_sound_leaves_no_copy_in_the_pack() {
    let project = Project::with("a.wav", mton_tests::media::wav(1, &[3; 90_000]));
    project.packer("build src -o game.mton --small").ok();
    let pack = Pack::open(project.path("game.mton")).unwrap();
    let sound = pack.sound(0).unwrap();
    let used = allocation_counter::measure(|| {
        assert_eq!(mton_tests::media::read_all(sound), [3; 90_000]);
        assert_eq!(sound.asset().open().unwrap().as_slice().len(), 180_000);
    });
    assert!(used.bytes_current < 1000, "{used:?}");
}

#[test]
fn a_mods_streamed_sound_plays_but_is_not_decoded_whole_past_the_limit() {
    let project = Project::with("a.ogg", case("media/plain.ogg"))
        .and("pack.toml", "rule = [{ match = '*', stream = true }]");
    project.summary();
    let mut stack =
        Stack::new().with_limits(MountLimits::default().with_bytes(project.read("game.mton").len() as u64));
    stack.mount(project.path("game.mton")).unwrap();
    assert!(!mton_tests::media::read_all(stack.sound(0).unwrap()).is_empty());
    assert_mentions(&stack.sound(0).unwrap().samples().unwrap_err().to_string(), &["game.mton", "limit"]);
}

#[test]
fn a_block_format_gives_what_it_decodes_to() {
    let pack = project("rule = [{ match = '*.png', format = 'bc7', compress = true }]").pack();
    assert!(pack.textures().all(|texture| texture.pixels().unwrap() == texture.unpack().unwrap()));
}

#[test]
fn a_pack_opens_from_any_place_in_a_file() {
    let project = project("");
    let (whole, bytes, host) = (project.pack(), project.read("game.mton"), project.path("host"));
    for start in [0, 4, 16, 70_001, 70_016] {
        fs::write(&host, [&vec![7; start][..], &bytes, b"more"].concat()).unwrap();
        let range = start as u64..(start + bytes.len()) as u64;
        let pack = Pack::open_range(&host, range.clone()).unwrap();
        pack.verify().unwrap();
        assert!(contents(&pack) == contents(&whole));
        assert_mentions(&pack.texture("gone").unwrap_err().to_string(), &["host"]);
        assert_eq!(LiveStack::new(pack.into()).poll().unwrap(), None);
        for (end, words) in [
            (range.end - 1, "check the length"),
            (range.end + 1, "check the length"),
            (range.end + 5, "not within"),
        ] {
            assert_mentions(
                &Pack::open_range(&host, range.start..end).unwrap_err().to_string(),
                &["host", words],
            );
        }
    }
}

#[test]
fn reading_ahead_leaves_nothing_to_unpack_of_a_sheet_or_a_folder() {
    let project = Project::with(
        "pack.toml",
        "rule = [{ match = 'run.png', kind = 'sheet', grid = [32, 32], atlas = 'a' }]",
    )
    .and("run.png", plain_png(64, 32, 1))
    .and("cave/wall.png", plain_png(32, 32, 2))
    .and("other.png", plain_png(32, 32, 3));
    project.packer("build src -o game.mton --small").ok();
    let pack = Pack::open(project.path("game.mton")).unwrap();
    pack.read_ahead(pack.folder("cave").into_iter().chain(pack.find_asset("run.png"))).wait();
    let is_ready =
        |pixels: &dyn Fn() -> bool| allocation_counter::measure(|| assert!(pixels())).count_total == 0;
    assert!(is_ready(&|| pack.page(0).unwrap().pixels().is_ok()));
    assert!(is_ready(&|| pack.texture("cave/wall.png").unwrap().pixels().is_ok()));
    assert!(!is_ready(&|| pack.texture("other.png").unwrap().pixels().is_ok()));
}

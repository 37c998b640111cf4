//! Sheets in the runtime, in patches and in the commands.

use std::collections::HashSet;
use std::time::Duration;

use mton_tests::aseprite_file::{flip_book, tags};
use mton_tests::media::{noisy_pixels, noisy_png, pixels, png};
use mton_tests::pack_bytes::{open, read_everything, reseal, reseal_assets};
use mton_tests::{Project, case};
use pack_runtime::{Changes, ErrorKind, Kind, Pack};

const GRID: &str = "edition = 2\n[[rule]]\nmatch = '*.png'\nkind = 'sheet'\ngrid = [2, 2]\n";

/// A column of 2 × 2 frames, each made from its seed.
fn strip(seeds: &[u64]) -> Vec<u8> {
    png(
        2,
        2 * seeds.len() as u32,
        &seeds.iter().flat_map(|&seed| noisy_pixels(2, 2, seed)).collect::<Vec<_>>(),
    )
}

#[test]
fn animations_play_as_in_aseprite() {
    let times = [5, 10, 20, 30, 7];
    let orders: [(u8, u16, &[u32]); 9] = [
        (0, 0, &[1, 2, 3, 1, 2, 3, 1]),
        (0, 2, &[1, 2, 3, 1, 2, 3]),
        (1, 0, &[3, 2, 1, 3, 2, 1, 3]),
        (1, 1, &[3, 2, 1]),
        (2, 0, &[1, 2, 3, 2, 1, 2, 3, 2, 1, 2]),
        (2, 1, &[1, 2, 3]),
        (2, 2, &[1, 2, 3, 2, 1]),
        (2, 3, &[1, 2, 3, 2, 1, 2, 3]),
        (3, 4, &[3, 2, 1, 2, 3, 2, 1, 2, 3]),
    ];
    let names = orders.map(|(direction, repeat, _)| format!("{direction} {repeat}"));
    let mut all: Vec<_> = names
        .iter()
        .zip(orders)
        .map(|(name, (direction, repeat, _))| (&**name, 1, 3, direction, repeat))
        .collect();
    all.push(("still", 4, 4, 2, 3));
    let pack = Project::with("pack.toml", "edition = 2").and("a.ase", flip_book(&times, tags(&all))).pack();
    let sheet = pack.sheet(pack.find_sheet("a.ase").unwrap()).unwrap();
    let at = Duration::from_millis;
    for (name, (_, repeat, order)) in names.iter().zip(orders) {
        let animation = sheet.animation(name).unwrap();
        let wanted: Vec<u32> =
            order.iter().flat_map(|&frame| vec![frame; times[frame as usize].into()]).collect();
        let played: Vec<u32> =
            (0..wanted.len() as u64).map(|ms| animation.frame_at(at(ms)).number()).collect();
        assert_eq!(played, wanted, "{name}");
        assert_eq!(animation.duration(), (repeat > 0).then(|| at(wanted.len() as u64)), "{name}");
        assert!(
            repeat == 0 || animation.frame_at(Duration::MAX).number() == *order.last().unwrap(),
            "{name}"
        );
    }
    assert_eq!(
        sheet.animation("still").unwrap().frame_at(at(500)).texture().unwrap().pixels().unwrap(),
        [4, 0, 0, 255]
    );
    assert_eq!([4, 5, 71, 72].map(|ms| sheet.frame_at(at(ms)).number()), [0, 1, 4, 0]);
    let miss = sheet.animation("wlak").unwrap_err();
    assert!(
        matches!(miss.kind(), ErrorKind::NoSuchPart { .. })
            && miss.to_string().contains("\"a.ase\" has no animation called \"wlak\"")
    );
}

#[test]
fn a_slice_holds_from_its_key_to_the_next_and_nothing_allocates() {
    let pack = Project::with("pack.toml", "edition = 2").and("a.ase", case("sheets/slices.aseprite")).pack();
    let mut keys = 0;
    let allocations = allocation_counter::measure(|| {
        let sheet = pack.sheet(0).unwrap();
        for slice in sheet.slices() {
            for frame in 0..sheet.frames().len() as u32 {
                let latest = slice
                    .keys()
                    .filter(|key| key.frame <= frame)
                    .last()
                    .filter(|key| key.bounds.width * key.bounds.height > 0);
                assert_eq!(sheet.slice(slice.name()).unwrap().at(frame), latest);
                keys += usize::from(latest.is_some());
            }
        }
        std::hint::black_box(sheet.frame_at(Duration::from_secs(9)).texture().unwrap().quad());
    });
    assert!(keys > 1 && allocations.count_total == 0);
}

#[test]
fn a_grid_that_cannot_be_cut_says_why() {
    for (keys, words) in [
        ("grid = [3, 2]", &["a.png", "2×4 has no room for a cell of 3×2", "pack.toml:2"][..]),
        ("grid = [2, 2]\nmargin = 1", &["a.png", "margin of 1"]),
        (
            "grid = [2, 2]\nanimations = { walk = [0, 2] }",
            &["a.png", "`walk` names frame 2", "0 to 1", "pack.toml:5"],
        ),
        ("grid = [2, 2]\nanimations = { walk = [] }", &["pack.toml:5", "no frames"]),
        ("grid = [2]", &["pack.toml:4", "2 numbers"]),
        ("grid = [0, 2]", &["pack.toml:4", "out of range"]),
        ("", &["a.png", "`grid = [16, 16]`"]),
    ] {
        Project::with("pack.toml", format!("[[rule]]\nmatch = '*.png'\nkind = 'sheet'\n{keys}"))
            .and("a.png", strip(&[1, 2]))
            .build()
            .fails(words);
    }
    let project = Project::with("pack.toml", "rule = [{ match = '*.png', grid = [1, 1] }]")
        .and("a.png", noisy_png(256, 256, 1));
    project.build().fails(&["`grid` cannot apply", "kind = \"sheet\""]);
    project.put("pack.toml", "rule = [{ match = '*.png', grid = [1, 1], kind = 'sheet' }]");
    project.build().fails(&["a.png", "65536 frames of 1×1, over the limit"]);
}

#[test]
fn equal_frames_are_stored_once_and_a_patch_holds_only_the_frames_that_changed() {
    for more in ["", "atlas = 'a'"] {
        let project = Project::with("pack.toml", format!("{GRID}{more}")).and("a.png", strip(&[1, 2, 1]));
        let base = project.pack();
        let place = |index| base.texture(index).map(|it| (it.asset().offset(), it.region())).unwrap();
        assert!(place(0) == place(2) && place(0) != place(1));

        project.put("a.png", strip(&[1, 3, 1, 4]));
        project.packer("build src -o patch.mton --base game.mton").ok();
        let patched = base.read_overlay(project.path("patch.mton")).unwrap();
        let changes = Changes::between(&base, &patched);
        assert_eq!(
            changes.assets().iter().map(|it| &*it.name).collect::<Vec<_>>(),
            ["a.png#1", "a.png#3", "a.png"]
        );
        let frames =
            patched.sheet(0).unwrap().frames().map(|frame| frame.texture().unwrap().unpack().unwrap());
        assert!(frames.eq([1, 3, 1, 4].map(|seed| noisy_pixels(2, 2, seed))));
        assert!(project.packer("diff game.mton patch.mton").ok().text().contains("changed  sheet    a.png"));
    }
}

#[test]
fn a_change_of_rule_alone_is_noticed() {
    let project = Project::with("a.png", strip(&[1, 2]));
    for keys in [
        "",
        "frame_ms = 50",
        "animations = { a = [1] }",
        "animations = { a = [0] }",
        "pivot = [1, 1]",
        "atlas = 'a'",
        "atlas = 'a'\ntrim = true",
    ] {
        project.put("pack.toml", format!("{GRID}{keys}"));
        assert!(
            project.summary().wrote_pack() && project.read("game.mton") == project.clean_bytes(),
            "{keys}"
        );
    }
}

#[test]
fn a_sheets_frames_stay_on_one_page_where_they_fit() {
    let rules = "[[rule]]\nmatch = '*'\natlas = 'a'\ntrim = true\n[[rule]]\nmatch = 'sheet*'\nkind = 'sheet'\ngrid = [12, 12]\n[atlas.a]\npage_size = 64";
    let (project, mut random) = (Project::with("pack.toml", rules), fastrand::Rng::with_seed(1));
    for (n, count) in [3, 9, 14, 5, 11, 7, 2, 13, 60].into_iter().enumerate() {
        // Every sheet has the same clear frame, and the last is too large for a page.
        let mut rgba = vec![0; 12 * 12 * 4];
        for _ in 0..count {
            let visible = noisy_pixels(12, random.u32(7..=12), random.u64(..));
            rgba.extend(visible.iter().chain(&[0; 12 * 12 * 4]).take(12 * 12 * 4));
        }
        project.put(&format!("sheet{n}.png"), png(12, 12 * (count + 1), &rgba));
        project.put(&format!("lone{n}.png"), noisy_png(random.u32(3..20), random.u32(3..20), n as u64));
    }
    let pack = project.pack();
    let pages_of = |sheet: pack_runtime::Sheet| {
        sheet.frames().map(|it| it.texture().unwrap().region().unwrap().page).collect::<HashSet<_>>().len()
    };
    assert_eq!(pack.sheets().take(8).map(pages_of).collect::<Vec<_>>(), [1; 8]);
    assert!(pack.pages().len() <= 9, "{} pages", pack.pages().len());
    assert_eq!(pixels(&pack, "sheet3.png#0"), [0; 12 * 12 * 4]);
}

#[test]
fn the_commands_know_sheets() {
    let project = Project::with("pack.toml", format!("{GRID}animations = {{ walk = [1, 0] }}"))
        .and("a.png", strip(&[1, 2]));
    assert!(project.build().ok().text().contains("2 textures, 0 sounds, 0 levels, 0 blobs, 1 sheet;"));
    assert!(project.packer("list game.mton").ok().text().contains("2×2, 2 frames"));
    let row = &project.packer("list game.mton --json").ok().json()["assets"][2];
    assert_eq!(
        (&row["kind"], &row["frames"], &row["animations"][0]),
        (&"sheet".into(), &2.into(), &"walk".into())
    );
    assert!(project.packer("extract game.mton -o out a.png").ok().text().contains("3 files"));
    let json: serde_json::Value = serde_json::from_slice(&project.read("out/a.png.json")).unwrap();
    assert_eq!(json, project.packer("cat game.mton a.png").json());
    let frame = Project::with("frame.png", project.read("out/a.png#1.png")).pack();
    assert_eq!(pixels(&frame, "frame.png"), noisy_pixels(2, 2, 2));
    project.packer("report game.mton -o page.html").ok();
    assert!(String::from_utf8(project.read("page.html")).unwrap().contains("walk"));
}

#[test]
fn only_a_pack_with_sheets_asks_for_a_reader_that_knows_them() {
    let features = |pack: Pack| pack.header().required_features.get();
    let project =
        Project::with("pack.toml", "rule = [{ match = '*.png', atlas = 'a', trim = true, pivot = [1, 1] }]")
            .and("a.png", strip(&[1]));
    assert_eq!(features(project.pack()), 0);
    project.put("pack.toml", GRID);
    assert_eq!((features(project.pack()), project.summary().count(Kind::Sheet)), (2, 1));
}

#[test]
fn damage_to_sheets_and_trimmed_sprites_never_panics() {
    let rules = "edition = 2\nrule = [{ match = '*', atlas = 'a', trim = true, pivot = [1, 2], nine_slice = [0, 1, 1, 0] }]";
    let project = Project::with("pack.toml", rules)
        .and("a.ase", flip_book(&[5, 9, 7], tags(&[("a", 0, 2, 2, 3), ("b", 1, 2, 3, 0)])));
    let (whole, mut random) =
        (project.and("b.png", noisy_png(3, 3, 1)).clean_bytes(), fastrand::Rng::with_seed(1));
    let mut caught = 0;
    for _ in 0..2000 {
        let mut bytes = whole.clone();
        bytes[random.usize(64..whole.len())] = [0, 1, 0x7f, 0xff][random.usize(..4)];
        reseal(&mut bytes, |_| {});
        let Ok(pack) = open(&bytes) else { continue };
        reseal_assets(&mut bytes, &pack);
        let Ok(pack) = open(&bytes) else { continue };
        read_everything(&pack);
        caught += usize::from(pack.verify().is_err());
    }
    assert!(caught > 200);
}

//! What a folder gives with no rule, and what keeps its files from being lost or shipped by mistake.

use std::fs;

use mton_tests::media::{noisy_pixels, noisy_png, pixels, png, png_chunk, wav};
use mton_tests::{Project, case, corridor};
use pack_runtime::{Kind, Pack};

const MAP: &str = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="3">"#;

fn names(pack: &Pack) -> Vec<&str> {
    pack.assets().map(|asset| asset.name()).collect()
}

#[test]
fn data_goes_in_unless_others_are_ignored() {
    let data = ["a.csv", "a.json", "a.lua", "a.po", "a.toml", "a.ttf", "a.txt", "a.wgsl", "a.yaml"];
    let project = Project::with("a.xyz", "?");
    data.iter().for_each(|name| project.put(name, if *name == "a.json" { "{}" } else { "a = 1" }));
    assert_eq!(names(&project.pack()), data);
    project.build().ok().says(&["1 .xyz"]);
    project.put("pack.toml", "others = 'ignore'");
    assert_eq!(names(&project.pack()), [""; 0]);
}

#[test]
fn working_files_go_in_only_by_a_rule_that_gives_a_kind() {
    let project =
        Project::with("pack.toml", "others = 'blob'").and("help/rules.txt", "Push each box.\nSee also.txt");
    for name in [
        "a.tiled-session",
        "art/hero.PSD",
        "song.aup3",
        "world/backups/5b1771e0_2026-03-04_10-11-12/world.ldtk",
        "old/5b1771e0_2026-03-04_10-11-12_crash/world/Level_0.ldtkl",
        "world.backup.ldtk",
        "maps/auto/walls.tmx",
        "maps/auto/doors.tmx",
        "edges.tmx",
    ] {
        project.put(name, "/home/ann/secret");
    }
    project.put("maps/rules.txt", "# Walls first.\r\n[town*]\r\n./auto/walls.tmx\r\nauto/more.txt\r\n");
    project.put("maps/auto/more.txt", "doors.tmx\n../rules.txt");
    project.put("a.tiled-project", r#"{"automappingRulesFile": "edges.tmx"}"#);
    assert_eq!(project.build().ok().stderr, "");
    assert_eq!(names(&project.pack()), ["help/rules.txt"]);
    project.put("pack.toml", "rule = [{ match = 'art/*', kind = 'blob' }]");
    assert_eq!(names(&project.pack()), ["art/hero.PSD", "help/rules.txt"]);
}

#[test]
fn json_and_toml_must_parse_unless_a_rule_calls_them_blobs() {
    let broken: [(&str, &[u8], &str); 5] = [
        ("a.json", b"{\r\n\"a\": 1,\r\n}", "a.json:3:1"),
        ("a.json", b"[1]\n[2]", "a.json:2:1"),
        ("a.json", b"\n[\"caf\xe9\"]", "UTF-8"),
        ("a.json", b"", "not valid JSON"),
        ("a.toml", b"a = 1\na = 2", "a.toml:2:1"),
    ];
    for (name, text, words) in broken {
        let project = Project::with(name, text);
        project.build().fails(&[words]);
        project.put("pack.toml", "rule = [{ match = 'a.*', kind = 'blob' }]");
        assert_eq!(project.pack().blob(name).unwrap().bytes().unwrap(), text);
        project.put("pack.toml", "others = 'blob'");
        project.build().fails(&[words]);
    }
    let deep = format!("\u{feff}{}{}", "[".repeat(100_000), "]".repeat(100_000));
    assert_eq!(Project::with("a.json", &deep).pack().blob(0).unwrap().bytes().unwrap(), deep.as_bytes());
}

fn dot(column: usize) -> Vec<[u8; 4]> {
    let colour = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]][column];
    (0..12).map(|at| if at % 4 == column { colour } else { [0; 4] }).collect()
}

fn visible(pack: &Pack, name: &str) -> Vec<[u8; 4]> {
    pixels(pack, name)
        .as_chunks()
        .0
        .iter()
        .map(|&it: &[u8; 4]| if it[3] == 0 { [0; 4] } else { it })
        .collect()
}

#[test]
fn an_animated_picture_is_a_sheet_whatever_it_is_called() {
    for (name, file) in [("a.gif", "gif"), ("a.webp", "webp"), ("a.png", "png"), ("b.png", "gif")] {
        let project = Project::with(name, case(&format!("animated/dot.{file}")));
        assert_eq!(project.build().ok().stderr, "");
        let pack = project.pack();
        let times = pack.sheet(name).unwrap().frames().map(|frame| frame.duration().as_millis());
        assert_eq!(times.collect::<Vec<_>>(), [50, 80, 120], "{name}");
        (0..3).for_each(|frame| assert_eq!(visible(&pack, &format!("{name}#{frame}")), dot(frame), "{name}"));
        assert_eq!(pack.texture(name).unwrap().name(), format!("{name}#0"));
        assert_eq!(pack.find_asset(name).unwrap().kind(), Kind::Sheet);

        project.put("pack.toml", "rule = [{ match = '*', kind = 'texture' }]");
        let still = project.pack();
        assert_eq!((names(&still), visible(&still, name)), (vec![name], dot(0)));
        project.put("pack.toml", "rule = [{ match = '*', kind = 'sheet', animations = { back = [2, 1] } }]");
        assert!(project.pack().sheet(name).unwrap().animation("back").is_ok());
    }
}

#[test]
fn a_cut_animation_is_never_packed_in_silence() {
    for extension in ["gif", "webp", "png"] {
        let whole = case(&format!("animated/dot.{extension}"));
        let project = Project::with(&format!("a.{extension}"), &whole[..whole.len() - 24]);
        assert_ne!(project.build().stderr, "", "{extension}");
    }
}

#[test]
fn a_map_may_use_an_animated_picture_but_not_one_that_is_cut_up() {
    let map = format!(r#"{MAP}<imagelayer name="sky"><image source="a.gif"/></imagelayer></map>"#);
    let project = Project::with("a.gif", case("animated/dot.gif")).and("m.tmx", map);
    project.build().ok();
    project.packer("render game.mton m.tmx -o m.png").ok();
    project.put("pack.toml", "rule = [{ match = '*.gif', kind = 'sheet', grid = [2, 3] }]");
    project.build().fails(&["m.tmx", "packed as a sheet"]);
}

#[test]
fn exif_rotation_is_applied() {
    // The picture's 3 × 2 pixels are numbered in rows.
    let shown: [(u32, [u8; 6]); 8] = [
        (3, [0, 1, 2, 3, 4, 5]),
        (3, [2, 1, 0, 5, 4, 3]),
        (3, [5, 4, 3, 2, 1, 0]),
        (3, [3, 4, 5, 0, 1, 2]),
        (2, [0, 3, 1, 4, 2, 5]),
        (2, [3, 0, 4, 1, 5, 2]),
        (2, [5, 2, 4, 1, 3, 0]),
        (2, [2, 5, 1, 4, 0, 3]),
    ];
    let plain = png(3, 2, [0, 1, 2, 3, 4, 5].map(|n| [n; 4]).as_flattened());
    for (orientation, (width, order)) in (1..).zip(shown) {
        let exif = [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[orientation][..], &[0; 6]].concat();
        let pack =
            Project::with("a.png", [&plain[..33], &png_chunk(b"eXIf", &exif), &plain[33..]].concat()).pack();
        assert_eq!(pack.texture(0).unwrap().width(), width);
        assert_eq!(pixels(&pack, "a.png"), order.map(|n| [n; 4]).as_flattened(), "{orientation}");
    }
}

#[test]
fn a_map_may_not_use_a_turned_picture() {
    let (plain, exif) =
        (noisy_png(4, 3, 1), b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0");
    let project = Project::with("a.png", [&plain[..33], &png_chunk(b"eXIf", exif), &plain[33..]].concat())
        .and("m.tmx", format!(r#"{MAP}<imagelayer name="sky"><image source="a.png"/></imagelayer></map>"#));
    project.build().fails(&["m.tmx", "a.png", "Exif"]);
}

#[test]
fn a_picture_or_a_sound_is_read_as_what_it_is() {
    let project = Project::with("a.jpg", noisy_png(2, 2, 1))
        .and("a.mp3", case("formats/tone.mp3"))
        .and("b.ogg", case("formats/tone.mp3"))
        .and("c.flac", wav(1, &[5, 6]))
        .and("d.png", case("sheets/slices.aseprite"));
    assert_eq!(project.build().ok().stderr, "");
    let pack = project.pack();
    let samples = |name| pack.sound(name).unwrap().samples().unwrap();
    assert_eq!(pixels(&pack, "a.jpg"), noisy_pixels(2, 2, 1));
    assert_eq!((samples("b.ogg"), samples("c.flac")), (samples("a.mp3"), &[5, 6][..]));
    assert!(pack.sheet("d.png").is_ok());
    Project::with("a.png", wav(1, &[5])).build().fails(&["is WAV", "`.wav`"]);
}

#[test]
fn an_edition_switches_nothing() {
    let project = Project::with("a.qoi", case("formats/picture.qoi")).and("a.txt", "text");
    let expected = project.clean_bytes();
    for edition in [1, 2] {
        project.put("pack.toml", format!("edition = {edition}"));
        assert_eq!(project.clean_bytes(), expected);
    }
    project.put("pack.toml", "edition = 3\nnew_key = true");
    let ran = project.build().fails(&["pack.toml:1", "newer packer"]);
    assert!(!ran.stderr.contains("new_key"));
}

#[test]
fn a_txt_that_an_editor_added_is_pointed_out() {
    let project = Project::with("level.lvl.txt", corridor("a", 1)).and("pack.toml.txt", "");
    project.build().ok().says(&["`level.lvl`", "`pack.toml`", "dropping the `.txt`"]);
    assert_eq!(names(&project.pack()), [""; 0]);
    project.packer("check src/level.lvl.txt").fails(&["`level.lvl`", "dropping the `.txt`"]);
}

#[test]
fn strict_makes_warnings_fail() {
    let project = Project::with("a.png", noisy_png(1, 1, 1)).and("a.xyz", "?");
    project.packer("build src -o game.mton --strict").fails(&[".xyz", "--strict"]);
    assert_eq!(project.listing(), ["src"]);
    project.build().ok();
    project.packer("build src -o game.mton --strict").fails(&[".xyz"]);
    assert_eq!(project.packer("check src --strict --json").code, Some(1));
    project.remove("a.xyz");
    project.packer("build src -o game.mton --strict").ok();
    project.packer("check src --strict").ok();
}

#[test]
fn generated_files_replace_only_generated_files() {
    let project = Project::with("a.lvl", corridor("a", 1));
    project.build().ok();
    for (command, file) in [
        ("build src -o game.mton --emit-keys", "main.rs"),
        ("build src -o game.mton --emit-keys", "game.h"),
        ("build src -o game.mton --emit-rust", "lib.rs"),
        ("build src -o game.mton --depfile", "Makefile"),
        ("build src -o", "notes.md"),
        ("report game.mton -o", "index.html"),
        ("convert src/a.lvl", "world.lvl"),
    ] {
        fs::write(project.path(file), "by hand\n").unwrap();
        project.packer(&format!("{command} {file}")).fails(&[file]);
        assert_eq!(project.read(file), b"by hand\n");
        fs::remove_file(project.path(file)).unwrap();
        project.packer(&format!("{command} {file}")).ok();
        project.packer(&format!("{command} {file}")).ok();
    }
    project.put("a.lvl", corridor("b", 2));
    project.packer("convert src/a.lvl world.lvl").fails(&["--force"]);
    project.packer("convert src/a.lvl world.lvl --force").ok();
    assert!(project.read("world.lvl").starts_with(b"[level b]"));
}

#[test]
fn a_converters_files_are_not_shipped_when_it_does_not_run() {
    let config = "others = 'blob'\n\
        rule = [{ match = '*.in', run = ['python3', './tools/make.py', '--key=key.bin'], uses = ['inc/*'] }]\n\
        profile.demo.rule = [{ match = '*.in', kind = 'ignore' }]";
    let project = Project::with("pack.toml", config);
    ["a.in", "tools/make.py", "key.bin", "inc/a.glsl", "kept.txt"]
        .iter()
        .for_each(|name| project.put(name, "x"));
    project.packer("build src -o game.mton --profile demo").ok();
    assert_eq!(names(&Pack::read(project.path("game.mton")).unwrap()), ["kept.txt"]);
}

#[test]
fn a_sheets_limit_holds_after_scale() {
    let config = "rule = [{ match = '*', kind = 'sheet', grid = [16, 16], scale = 64 }]";
    let project = Project::with("pack.toml", config).and("a.png", noisy_png(1024, 272, 1));
    project.build().fails(&["a.png", "after `scale`", "1088 frames of 1024×1024"]);
}

#[test]
fn extracted_sources_are_well_formed_whatever_the_names_and_texts() {
    let project = Project::with("pack.toml", "rule = [{ match = '**', atlas = '{dir}' }]")
        .and("{dir/a.png", noisy_png(2, 2, 1));
    project.build().ok();
    project.packer("extract game.mton --as-sources -o again").ok();
    project.packer("build again -o again.mton --strict").ok();
    assert_eq!(Pack::read(project.path("again.mton")).unwrap().page(0).unwrap().name(), "{dir");

    let map = r#"{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 4, "tileheight": 4,
        "properties": [{"name": "say", "type": "string", "value": "\u001b[1m"}]}"#;
    let project = Project::with("m.tmj", map);
    project.build().ok();
    project.packer("extract game.mton --as-sources -o again").fails(&["m.tmj", "U+001B"]);
    assert!(!project.path("again/m.tmj.tmx").exists());
}

#[test]
fn a_maps_text_is_packed_as_it_was_typed() {
    let with = |comment: &[u8], value: &[u8]| {
        let property =
            [b"\n<properties><property name=\"e\xcc\x81\" value=\"", value, b"\"/></properties></map>"];
        Project::with("m.tmx", [MAP.as_bytes(), b"<!-- ", comment, b" -->", &property.concat()].concat())
    };
    let project = with(b"caf\xe9", "cafe\u{301}".as_bytes());
    assert_eq!(project.build().ok().stderr, "");
    let pack = project.pack();
    assert_eq!(pack.map(0).unwrap().property("é").unwrap().as_str(), Some("cafe\u{301}"));
    with(b"\xe9", b"caf\xe9").build().fails(&["m.tmx:2", "UTF-8"]);
}

//! `init` on a folder that has files.

use mton_tests::media::{noisy_png, png, wav};
use mton_tests::{Project, case, corridor};
use pack_runtime::Encoding;

/// Squares of 8 pixels with a dot in each.
fn strip(frames: u32) -> Vec<u8> {
    let pixels: Vec<[u8; 4]> = (0..frames * 64).map(|at| [if at % 8 == 3 { 255 } else { 0 }; 4]).collect();
    png(frames * 8, 8, pixels.as_flattened())
}

#[test]
fn it_writes_only_a_pack_toml_that_fits() {
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="tiles_8x8.png"/></tileset></map>"#;
    let quoted = if cfg!(windows) { "sounds/long 'one'.wav" } else { "sounds/long \"one\".wav" };
    let project = Project::with("Music/theme.ogg", case("media/plain.ogg"))
        .and(quoted, wav(1, &[0; 8000 * 21]))
        .and("sounds/hit.wav", wav(1, &[1]))
        .and("Run (8x16).png", noisy_png(24, 32, 1))
        .and("walk_strip2.png", noisy_png(20, 12, 1))
        .and("coin.png", strip(4))
        .and("banner.png", noisy_png(32, 8, 1))
        .and("icon_8x8.png", noisy_png(8, 8, 1))
        .and("tiles_8x8.png", noisy_png(16, 16, 1))
        .and("m.tmx", map)
        .and("unused.tsx", "")
        .and("a.lvl", "#####\n#@.o#\n#####")
        .and("set.txt", "#####\n#@$.#\n#####")
        .and("notes.txt", "Hello")
        .and("one.stage", "?")
        .and("LICENSE", "?");
    let files_before = std::fs::read_dir(project.path("src")).unwrap().count();
    project.packer("init src").ok().prints(&["pack.toml"]);
    assert_eq!(std::fs::read_dir(project.path("src")).unwrap().count(), files_before + 1);
    let config = String::from_utf8(project.read("src/pack.toml")).unwrap();
    let lines: Vec<&str> = config.lines().collect();
    assert!(lines.windows(2).all(|pair| pair[1] != "[[rule]]" || pair[0].starts_with("# ")), "{config}");

    project.packer("build src -o game.mton --strict").ok();
    let pack = project.pack();
    let streamed = pack.sounds().filter(|sound| sound.asset().encoding() == Encoding::Streamed);
    assert_eq!(streamed.map(|it| it.name()).collect::<Vec<_>>(), ["Music/theme.ogg", quoted]);
    let sheets: Vec<_> = pack.sheets().map(|sheet| (sheet.name(), sheet.frames().len())).collect();
    assert_eq!(sheets, [("Run (8x16).png", 6), ("coin.png", 4), ("walk_strip2.png", 2)]);
    assert_eq!(pack.levels().map(|level| level.rules()).collect::<Vec<_>>(), ["none", "sokoban"]);
    assert_eq!(
        pack.blobs().map(|blob| blob.name()).collect::<Vec<_>>(),
        ["LICENSE", "notes.txt", "one.stage"]
    );

    project.packer("init src").fails(&["pack.toml", "already exists"]);
    assert_eq!(project.read("src/pack.toml"), config.as_bytes());
}

#[test]
fn it_knows_the_sliding_puzzles_levels() {
    let project = Project::with("a.lvl", corridor("a", 1));
    project.packer("init src").ok();
    assert_eq!(project.pack().level(0).unwrap().rules(), "slide");
    let project = Project::with("a.lvl", "111\n1.1").and("site.pem", "key");
    project.packer("init src").ok();
    let pack = project.pack();
    assert_eq!((pack.level(0).unwrap().rules(), pack.blobs().len()), ("none", 0));
}

#[test]
fn it_finds_maps_exports_and_translations_among_data_files() {
    let map = r#"{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [],
        "tilesets": [{"firstgid": 1, "name": "t", "tilewidth": 8, "tileheight": 8, "image": "../tiles_8x8.png"}]}"#;
    let export = |app: &str, image: &str| {
        let frame = r#"{"filename": "a", "frame": {"x": 0, "y": 0, "w": 8, "h": 8}}"#;
        format!(r#"{{"frames": [{frame}], "meta": {{"app": "{app}", "image": "{image}"}}}}"#)
    };
    let project = Project::with("maps [old]/a.json", map)
        .and("mixed/b.json", map)
        .and("mixed/credits.json", "[1, 2, 3, null]")
        .and("tiles_8x8.png", noisy_png(16, 16, 1))
        .and("hero.json", export("https://www.aseprite.org/", "hero.png"))
        .and("hero.png", strip(4))
        .and("ui.json", export("TexturePacker", "ui.png"))
        .and("ui.png", noisy_png(8, 8, 2))
        .and("de.po", "msgid \"Yes\"\nmsgstr \"Ja\"\n");
    (1..4).for_each(|number| project.put(&format!("run-{number}.png"), noisy_png(2, 2, number)));
    project.packer("init src").ok();
    let pack = project.pack();
    assert_eq!(Vec::from_iter(pack.maps().map(|it| it.name())), ["maps [old]/a.json", "mixed/b.json"]);
    assert_eq!(Vec::from_iter(pack.sheets().map(|it| it.name())), ["hero.json"]);
    assert_eq!(Vec::from_iter(pack.blobs().map(|it| it.name())), ["mixed/credits.json"]);
    assert!(pack.find_texture("ui.json#a").is_some() && pack.language("de").unwrap().get("Yes") == "Ja");
    let wrong_kind = pack.map("mixed/credits.json").unwrap_err().to_string();
    mton_tests::assert_mentions(&wrong_kind, &["no map called", "is a blob"]);

    project.edit(
        "pack.toml",
        "# [[rule]]\n# match = \"run-[0-9]*\"\n# seq",
        "[[rule]]\nmatch = \"run-[0-9]*\"\nseq",
    );
    assert_eq!(project.pack().sheet("run").unwrap().frames().len(), 3);
}

#[test]
fn a_rule_that_would_break_the_build_is_written_but_off() {
    let project = Project::with("de.po", "msgid \"%d coins\"\nmsgstr \"%s Münzen\"\n")
        .and("good/fr.po", "msgid \"Yes\"\nmsgstr \"Oui\"\n");
    project.packer("init src").ok();
    assert!(String::from_utf8(project.read("src/pack.toml")).unwrap().contains("# kind = \"strings\"\n"));
    let pack = project.pack();
    assert_eq!((pack.blobs().len(), Vec::from_iter(pack.languages())), (1, vec!["fr"]));
}

//! Levels that name a game's own rules: checked from Rust, drawn, and given constants.

use std::collections::HashSet;

use level_tools::{Problem, RuleSet, Rules};
use mton_packer::Build;
use mton_tests::media::{plain_png, png};
use mton_tests::{Project, assert_mentions};
use pack_runtime::Level;
use pack_runtime::save::Progress;
use serde_json::{Value, json};

/// Counts up to the level's width, in strides of one with `x` and of this many with `X`.
struct Strides(u32);

struct Track {
    stride: u32,
    length: u32,
}

impl RuleSet for Strides {
    type Puzzle = Track;

    fn name(&self) -> &str {
        "strides"
    }

    fn load(&self, level: &Level) -> Result<Track, Vec<Problem>> {
        match (0..level.width()).find(|&x| level.tile(x, 0) == Some("!")) {
            Some(x) => Err(Problem::new("a hurdle", "remove it").at(x, 0).into()),
            None => Ok(Track { stride: self.0, length: level.width() }),
        }
    }

    /// Shows what the rules were given.
    fn show(&self, level: &Level, _: &Track, _: &u32) -> Option<Vec<String>> {
        let values = level.entities().flat_map(|it| it.properties()).chain(level.properties());
        Some(vec![level_tools::json::level_json(level).to_string(), format!("{:?}", Vec::from_iter(values))])
    }
}

impl Rules for Track {
    type State = u32;
    type Move = char;

    fn moves(&self) -> &[char] {
        &['x', 'X', '=', '→']
    }

    fn start(&self) -> u32 {
        0
    }

    fn step(&self, at: &u32, how: char) -> Option<u32> {
        Some(at + if how == 'X' { self.stride } else { 1 }).filter(|&next| next <= self.length)
    }

    fn is_won(&self, at: &u32) -> bool {
        *at == self.length
    }
}

#[test]
fn a_build_script_replays_its_own_moves_every_time() {
    let project = Project::with("a.lvl", "rules: strides\nsolution: =X x→\n######");
    let build =
        |stride| Build::new(project.path("src")).rule_set(Strides(stride)).write(project.path("game.mton"));
    assert!(build(3).unwrap().warnings().is_empty());
    assert_mentions(&build(2).unwrap_err().to_string(), &["a.lvl:2:11", "does not win"]);
    project.edit("a.lvl", "######", "##!###");
    assert_mentions(&build(3).unwrap_err().to_string(), &["a.lvl:3:3", "a hurdle"]);
}

#[test]
fn rules_that_nothing_checks_get_a_warning() {
    let project = Project::with("a.lvl", "rules: prism\n#@#").and("b.lvl", "rules: prism\n#@@");
    assert_eq!(
        project.build().ok().says(&["a.lvl", "nothing checks", "`prism`"]).stderr.matches("warning").count(),
        1
    );
    project.packer("check src/b.lvl").ok().says(&["nothing checks"]);
    project.packer("solve src/a.lvl").fails(&["`prism`", "`run`"]);
    Project::with("a.lvl", "rules: slid\n1.G").build().ok().says(&["did you mean `slide`"]);
    Project::with("a.lvl", "rules: my game\n1.G").build().fails(&["a.lvl:1:8", "one word"]);
    Project::with("pack.toml", "[levels]\nrun = ['a']").build().fails(&["pack.toml:2", "no name"]);
}

#[test]
fn naming_the_rules_outdates_no_record() {
    let config =
        "[levels]\nrules = 'none'\nlegend.m = 'floor + mirror'\nactors.mirror.fields = ['n: u8 = 1']";
    let (project, mut progress) = (Project::with("pack.toml", config).and("a.lvl", ".m."), Progress::new());
    progress.record_win(&project.pack().level(0).unwrap(), 1, "x");
    project.edit("pack.toml", "none", "prism");
    let pack = project.pack();
    let level = pack.level(0).unwrap();
    assert_eq!((level.rules(), progress.get(&level).outdated), ("prism", false));
}

#[test]
fn a_served_level_is_the_one_in_the_pack() {
    let config = r#"[levels]
        rules = "strides"
        layers = ["sky"]
        properties = ["time: f32 = 0.1", "mood: enum(calm, wild) = wild"]
        legend.m = 'floor + mirror id=a to=a big=18446744073709551615 all=-1,2 note="é\n"'
        actors.mirror.fields = ["to: ref", "big: u64", "all: i8[]", "none: bool[]", "note: string", "whole: f32 = 2"]"#;
    let project = Project::with("pack.toml", config)
        .and("a.lvl", "[level a]\nwas: b\nauthor: c\npar: 2\ngrid:\n.m\nlayer sky:\n..");
    let pack = project.pack();
    let level = project.packer("cat game.mton a.lvl#a").ok().json();
    assert_eq!(level["entities"][0]["properties"]["all"], json!([-1, 2]));
    let requests =
        [json!({"level": level}), json!({"show": "0"}), json!({"expand": ["0"]}), json!({"later": 1})];
    let (requests, mut replies) = (requests.map(|it| format!("{it}\n")).concat(), Vec::new());
    level_tools::protocol::serve_on(Strides(2), requests.as_bytes(), &mut replies).unwrap();
    let replies = Vec::from_iter(
        serde_json::Deserializer::from_slice(&replies).into_iter::<Value>().map(Result::unwrap),
    );
    let own = pack.level(0).unwrap();
    assert_eq!(replies[1]["rows"], json!(Strides(2).show(&own, &Strides(2).load(&own).unwrap(), &0)));
    assert_eq!(replies[2..], [json!({"next": [["1", "2", "1", "1"]], "won": [false]}), json!({})]);
}

const PRISM: &str = r##"[levels]
rules = "none"
actors.mirror.fields = ["slant: enum(rising, falling)"]
legend = { "#" = "wall", "/" = "floor + mirror slant=rising", '\' = "floor + mirror slant=falling" }
"##;

/// The width, the height and the pixels.
fn rendered(project: &Project, arguments: &str) -> (u32, u32, Vec<u8>) {
    project.packer(&format!("render {arguments} -o out.png")).ok();
    let picture = image::load_from_memory(&project.read("out.png")).unwrap().into_rgba8();
    (picture.width(), picture.height(), picture.into_raw())
}

#[test]
fn with_no_table_every_character_looks_different() {
    let all = String::from_iter(('!'..='~').chain(['é', '█', '猫', '犬']));
    for (project, count) in [
        (Project::with("a.lvl", format!("rules: none\ngrid:\n{}", all.replace([':', ';'], ""))), 96),
        (Project::with("pack.toml", PRISM).and("a.lvl", "#./\\"), 4),
    ] {
        let (width, _, pixels) = rendered(&project, "src/a.lvl");
        let cell = |at: usize| {
            Vec::from_iter(pixels.chunks(width as usize * 4).flat_map(|row| &row[at * 128..][..128]))
        };
        assert_eq!(HashSet::<_>::from_iter((0..width as usize / 32).map(cell)).len(), count);
    }
}

#[test]
fn a_table_draws_levels_with_the_games_sprites() {
    let table = "[levels.sprites]\nwall = 'a.png'\nfloor = 'b.png'\nmirror = 'c.png'\n'mirror slant=falling' = ['c.png', 'half.png']";
    let solid = |grey| png(2, 1, &[grey, grey, grey, 255].repeat(2));
    let project = Project::with("pack.toml", PRISM.to_owned() + table)
        .and("a.png", solid(10))
        .and("b.png", solid(20))
        .and("c.png", solid(30))
        .and("half.png", png(2, 1, &[0, 0, 0, 0, 40, 40, 40, 255]))
        .and("set/a.lvl", "#./\\")
        .and("set/b.lvl", "##");
    let wanted = (8, 1, [10, 10, 20, 20, 30, 30, 30, 40].map(|grey| [grey, grey, grey, 255]).concat());
    assert_eq!(rendered(&project, "src/set/a.lvl"), wanted);
    assert_eq!(project.build().ok().stderr, "");
    assert_eq!(rendered(&project, "game.mton set/a.lvl"), wanted);
    std::fs::write(project.path("friend.lvl"), "#./\\").unwrap();
    assert_eq!(rendered(&project, "game.mton friend.lvl"), wanted);
    let sheet = rendered(&project, "src/set");
    assert!(sheet.0 > 256 && sheet == rendered(&project, "game.mton set"));
    let items = project.report("game.mton")["items"].take();
    assert_eq!(
        items.as_array().unwrap().iter().find(|it| it["name"] == "set/a.lvl").unwrap()["picture"]["width"],
        8
    );

    project.put("unread.png", plain_png(1, 1, 0).split_off(9));
    assert_eq!(rendered(&project, "src/set/a.lvl"), wanted);
    project.remove("unread.png");
    project.edit("pack.toml", "wall = 'a.png'", "wal = 'A.png'");
    project.build().fails(&["pack.toml:6", "`A.png`", "letter case", "`wal`"]);
    project.edit("pack.toml", "'mirror slant=falling'", "'mirror slant=flat'");
    project.build().fails(&["pack.toml:9", "`flat`", "rising, falling"]);
}

#[test]
fn a_sign_and_its_name_get_different_constants() {
    let project = Project::with("a.lvl", "rules: none\na = \"*\"\nb = star\nab");
    project.packer("build src -o game.mton --emit-keys keys.h").ok();
    let header = String::from_utf8(project.read("keys.h")).unwrap();
    assert_mentions(&header, &["TILE_STAR_SIGN[] = \"*\"", "TILE_STAR[] = \"star\""]);
}

#[test]
fn a_loose_level_is_drawn_as_a_mod_of_a_mounted_game() {
    let project = Project::with("pack.toml", PRISM).and("a.lvl", "#./\\");
    project.build().ok();
    std::fs::write(project.path("friend.lvl"), "#./\\").unwrap();
    assert_eq!(rendered(&project, "friend.lvl --mount game.mton"), rendered(&project, "src/a.lvl"));
}

#[test]
fn tiles_kinds_and_enums_have_constants() {
    let project =
        Project::with("pack.toml", PRISM).and("a.lvl", "#/").and("b.lvl", "a = \"\\\\\"\nb = A\nc = a\nabc");
    project.packer("build src -o game.mton --emit-keys keys.rs").ok();
    let main = r#"mod keys; use keys::*;
        fn main() { print!("{}", [tiles::WALL, tiles::BACKSLASH, tiles::CAPITAL_A, tiles::A, kinds::MIRROR, enums::MIRROR_SLANT_FALLING].join(" ")); }"#;
    std::fs::write(project.path("main.rs"), main).unwrap();
    mton_tests::compile_with_runtime(&project.path("main.rs")).ok();
    let printed = mton_tests::Ran::of(&mut std::process::Command::new(project.path("main"))).ok();
    assert_eq!(printed.text(), "wall \\ A a mirror falling");
    project.packer("build src -o game.mton --emit-keys keys.h").ok();
    assert_mentions(
        &String::from_utf8(project.read("keys.h")).unwrap(),
        &["MTON_KEY_ENUM_MIRROR_SLANT_RISING[] = \"rising\"", "MTON_KEY_TILE_FLOOR"],
    );
}

//! Properties, layers, choices and references, for games with rules of their own.

use std::collections::HashSet;

use mton_tests::media::noisy_png;
use mton_tests::{Project, assert_holds, case};
use pack_runtime::Value;
use serde_json::json;

use crate::support::assert_one_error;

const CONFIG: &str = r##"edition = 2
[levels]
rules = "none"
tiles = ["sky", "brick", "cloud"]
layers = ["decor", "front"]
properties = ["music: enum(cave, town) = town", "time: u16 = 60", "motto: string = none", "next: level", "start: ref"]
legend = { "." = "sky", "#" = "brick", "~" = "cloud", o = "sky + coin" }
actors.coin.fields = ["metal: enum(copper, gold) = copper", "look: texture", "sings: sound[]", "any: asset"]
"##;

const WHOLE: &str = "[level a]
Music: cave
time: 90 ; seconds
motto: Mind the gap
next: b
start: prize
$ = sky + coin id=prize metal=gold look=coin.png any=coin.png
grid:
.$
##
layer front:
..
o.
layer decor:
~.
..

[level b]
grid:
.
";

fn game(level: &str) -> Project {
    Project::with("pack.toml", CONFIG).and("coin.png", noisy_png(1, 1, 1)).and("a.lvl", level)
}

#[test]
fn properties_and_layers_reach_the_game() {
    let project = game(WHOLE);
    let pack = project.pack();
    let (a, b) = (pack.level(0).unwrap(), pack.level(1).unwrap());
    assert_eq!([a, b].map(|level| level.property("music").unwrap().as_str()), [Some("cave"), Some("town")]);
    assert!(matches!(a.property("time"), Some(Value::Unsigned(90))));
    let decor = a.layer("decor").unwrap();
    assert_eq!(
        [(0, 0), (1, 0), (2, 0), (0, 2)].map(|(x, y)| decor.tile(x, y)),
        [Some("cloud"), Some("sky"), None, None]
    );
    assert!(b.layer("decor").is_none() && b.property("start").is_none());
    let wanted = json!({
        "properties": {"music": "cave", "time": 90, "motto": "Mind the gap", "next": "b", "start": "prize"},
        "layers": [{"name": "decor", "tiles": [["cloud", "sky"], ["sky", "sky"]]}, {"name": "front"}],
        "entities": [{"x": 1, "y": 0, "properties": {"metal": "gold", "look": "coin.png"}}, {"x": 0, "y": 1}],
    });
    assert_holds(&project.packer("cat game.mton a.lvl#a").ok().json(), &wanted, "");
}

#[test]
fn extracted_sources_give_the_same_levels() {
    let project = game(WHOLE);
    project.build().ok();
    project.packer("extract game.mton -o out --as-sources").ok();
    project.packer("build out -o again.mton").ok();
    for name in ["a.lvl#a", "a.lvl#b"] {
        let [first, again] =
            ["game", "again"].map(|pack| project.packer(&format!("cat {pack}.mton {name}")).ok().json());
        assert_eq!(first, again);
    }
}

#[test]
fn a_layer_changes_the_gameplay_hash_but_a_property_or_a_declaration_does_not() {
    let hash = |project: Project| project.pack().level(0).unwrap().gameplay_hash();
    let plain =
        hash(Project::with("pack.toml", "[levels]\nrules = 'none'\nlegend.x = 'sky'").and("a.lvl", "x"));
    assert_eq!([hash(game(".")), hash(game("time: 5\n."))], [plain; 2]);
    let layered =
        ["decor:\n.", "decor:\n~", "front:\n."].map(|layer| hash(game(&format!(".\nlayer {layer}"))));
    assert_eq!(HashSet::<u64>::from_iter(layered.into_iter().chain([plain])).len(), 4);
}

#[test]
fn each_mistake_in_a_level_is_named() {
    for (level, position, words) in [
        ("music: cav\n.", (1, 8), "did you mean `cave`?"),
        ("time: 70000\n.", (1, 7), "u16"),
        ("time: 9 0\n.", (1, 9), "more after the value"),
        ("time: 1\nTime: 2\n.", (2, 1), "twice"),
        ("tiem: 1\n.", (1, 1), "did you mean `time`?"),
        ("gravity: 1\n.", (1, 1), "`properties`"),
        ("start: nobody\n.", (1, 8), "no entity"),
        ("next: aa\n.", (1, 7), "there is no level `aa`"),
        ("x = skye + coin\nx", (1, 5), "did you mean `sky`?"),
        ("x = sky + coin metal=tin\nx", (1, 22), "not one of the choices"),
        ("x = sky + coin look=Coin.png\nx", (1, 1), "the file is `coin.png`"),
        ("x = sky + coin sings=coin.png\nx", (1, 1), "is packed as a texture"),
        ("x = sky + coin any=gone.txt\nx", (1, 1), "there is no asset `gone.txt`"),
        (".\nlayer decr:\n.", (2, 7), "did you mean `decor`?"),
        (".\nlayer decor:\n..", (2, 7), "is 2×1, but the grid is 1×1"),
        (".\nlayer decor:", (2, 7), "no rows"),
        (".\nlayer decor:\n.\nlayer decor:\n.", (4, 7), "twice"),
        ("S", (1, 1), "unknown character `S`"),
    ] {
        assert_one_error(&game(level), position, &[words]);
    }
}

#[test]
fn each_mistake_in_a_declaration_is_named() {
    for (line, words) in [
        ("properties = ['par: u8']", "already have a line called `par`"),
        ("properties = ['mood: enum()']", "lists its choices"),
        ("properties = ['mood: enum(a, b) = c']", "not one of the choices"),
        ("properties = ['tune: sonud']", "did you mean `sound`?"),
        ("properties = ['time: u8']", "needs a value for `time`"),
        ("layers = ['a', 'A']", "declared twice"),
        ("tiles = ['sky']", "slide rules have their own tiles"),
    ] {
        Project::with("pack.toml", format!("[levels]\n{line}")).and("a.lvl", "1G").build().fails(&[words]);
    }
}

#[test]
fn a_reference_is_checked_again_when_only_its_target_changes() {
    let project = game(WHOLE);
    project.build().ok();
    std::fs::rename(project.path("game.mton"), project.path("base.mton")).unwrap();
    project.build().ok();
    project.remove("coin.png");
    project.build().fails(&["there is no texture `coin.png`", "a.lvl:7:1"]);
    project.packer("check src --mount base.mton").ok();
}

#[test]
fn the_slide_legend_is_not_another_games_and_tiles_may_be_listed() {
    let config = String::from_utf8(case("authors/platformer/pack.toml")).unwrap();
    let project = Project::with("pack.toml", &config).and("a.lvl", case("authors/platformer/leak.lvl"));
    project.build().fails(&["unknown character `S`", "unknown character `G`"]);
    project.put("pack.toml", config.replace("rules=", "tiles=['sky','brick']\nrules="));
    project.build().fails(&["unknown tile `skye`"]);
}

#[test]
fn unnamed_entities_of_one_kind_share_a_cell_and_the_first_keeps_its_uid() {
    let uids = |project: Project| -> Vec<u64> {
        project.pack().level(0).unwrap().entities().map(|it| it.uid()).collect()
    };
    let (one, three) = (uids(game("o")), uids(game("x = sky + coin + coin\nx\nlayer front:\no")));
    assert_eq!((three[0], HashSet::<&u64>::from_iter(&three).len()), (one[0], 3));
    let config =
        "rule = [{ match = '*.bin', kind = 'editor' }]\n[levels]\nrules = 'none'\nactors.coin.code = 1";
    let from_editor =
        Project::with("pack.toml", config).and("a.bin", [1, 1, 1, 2, 0, 0, 0, 1, 0, 0, 1, 0, 0]);
    assert_eq!(uids(from_editor), three[..2]);
}

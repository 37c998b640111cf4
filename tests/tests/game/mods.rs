//! `--mount`, and the folder `mods`.

use std::fs;

use mton_tests::{Project, corridor};
use serde_json::json;

use crate::{Player, row, with_levels};

fn add_mod(game: &Project, pack: &str, file: &str, levels: &str) {
    fs::create_dir_all(game.path("mods")).unwrap();
    fs::write(game.path(pack), Project::with(file, levels).clean_bytes()).unwrap();
}

#[test]
fn mods_add_levels_whose_records_outlive_them() {
    let game = with_levels(&corridor("base", 1));
    add_mod(&game, "mods/10.mton", "ten.lvl", &corridor("ten", 1));
    add_mod(&game, "mods/9.mton", "nine.lvl", &corridor("nine", 1));
    add_mod(&game, "extra.mton", "extra.lvl", &corridor("extra", 1));
    game.play("nine", "r");
    let status = || game.puzzle(&["--mount", "extra.mton", "--status"]).ok().json()["levels"].clone();
    let unplayed = |id| row(id, false, None);
    let wanted = json!([unplayed("base"), row("nine", true, Some(1)), unplayed("ten"), unplayed("extra")]);
    assert_eq!(status(), wanted);

    fs::rename(game.path("mods"), game.path("off")).unwrap();
    assert_eq!(game.play("base", "")["levels"], json!([unplayed("base")]));
    fs::rename(game.path("off"), game.path("mods")).unwrap();
    assert_eq!(status(), wanted);
}

#[test]
fn a_mod_that_replaces_a_level_leaves_the_originals_record_alone() {
    let game = with_levels(&corridor("base", 1));
    game.play("base", "r");
    add_mod(&game, "mods/long.mton", "levels.lvl", &corridor("base", 5));
    assert_eq!(game.status()["levels"], json!([row("base", false, None)]));
    game.play("base", "r");
    fs::remove_dir_all(game.path("mods")).unwrap();
    assert_eq!(game.status()["levels"], json!([row("base", true, Some(1))]));
}

#[test]
fn a_bad_mod_is_named_and_the_others_play() {
    let game = with_levels(&corridor("base", 1));
    add_mod(&game, "mods/good.mton", "good.lvl", &corridor("good", 1));
    fs::write(game.path("mods/cut.mton"), &game.read("mods/good.mton")[..100]).unwrap();
    let ran = game.puzzle(&["--mount", "gone.mton", "--status"]).ok().says(&["mods/cut.mton", "gone.mton"]);
    assert_eq!(ran.json()["levels"], json!([row("base", false, None), row("good", false, None)]));
}

//! What the game says when something is wrong.

use std::fs;

use mton_tests::{Project, corridor};
use pack_runtime::Pack;
use pack_runtime::save::{Game, Slots};

use crate::{Player, row, with_levels};

const BUILD: &str = "build assets-src -o game.mton";

fn two_levels() -> Project {
    with_levels(&(corridor("a", 1) + &corridor("b", 1)))
}

#[test]
fn a_missing_pack_says_what_to_run() {
    for arguments in [&[][..], &["--status"]] {
        Project::default().puzzle(arguments).fails(&["game.mton: no such file", BUILD]);
    }
}

#[test]
fn a_damaged_pack_says_what_to_run() {
    let project = two_levels();
    let mut bytes = project.read("game.mton");
    let offset = Pack::read(project.path("game.mton")).unwrap().find_asset("levels.lvl#a").unwrap().offset();
    bytes[offset as usize + 20] ^= 1;
    for (damaged, cause) in [(&bytes[..], "damaged"), (&bytes[..bytes.len() - 1], "truncated")] {
        fs::write(project.path("game.mton"), damaged).unwrap();
        project.puzzle(&["--moves", "r"]).fails(&["game.mton", cause, BUILD]);
    }
    assert!(!project.path("saves").exists());
}

#[test]
fn the_advice_never_builds_over_a_file_that_is_not_the_games_pack() {
    let project = two_levels();
    fs::copy(project.path("game.mton"), project.path("friend.mton")).unwrap();
    fs::write(project.path("game-2.mton"), "taken").unwrap();
    let assert_advises_new_name = |pack: &str| {
        let ran = project.puzzle(&["--pack", pack]).fails(&[pack, "-o game-3.mton\n", "--pack game-3.mton"]);
        assert!(!ran.stderr.contains("--force") && !ran.stderr.contains(&format!("-o {pack}")), "{ran:?}");
    };
    for pack in ["src/levels.lvl", "src/mistyped.lvl", "src", "friend.mton"] {
        assert_advises_new_name(pack);
    }
    fs::write(project.path("game.mton"), "not a pack").unwrap();
    assert_advises_new_name("game.mton");
}

#[test]
fn the_window_names_a_sprite_that_the_pack_lacks() {
    two_levels().puzzle(&[]).fails(&["game.mton", "`sprites/ice.png`", BUILD]);
}

#[test]
#[cfg(target_os = "linux")]
fn no_display_is_an_error_and_not_a_panic() {
    let project = crate::with_shipped(&["pack.toml", "fonts", "music", "sprites", "text"]);
    project.summary();
    mton_tests::Ran::of(project.puzzle_command(&[]).env_remove("DISPLAY")).fails(&["cannot open a window"]);
}

#[test]
fn wrong_arguments_play_nothing() {
    let project = two_levels();
    project.puzzle(&["--level", "c", "--moves", "r"]).fails(&["`c`", "--status"]);
    assert_eq!(project.puzzle(&["--moves", "rx"]).says(&["`x` is not a move"]).code, Some(2));
    assert_eq!(project.puzzle(&["--moves", "r", "--status"]).code, Some(2));
    assert!(!project.path("saves").exists());
}

#[test]
fn a_pack_with_nothing_to_play_says_why() {
    let project = Project::with("pack.toml", "[levels]\nrules = \"none\"\n");
    project.summary();
    project.puzzle(&["--moves", "r"]).fails(&["no levels"]);
    crate::edit_levels(&project, &corridor("a", 1));
    assert_eq!(project.status()["levels"][0], row("a", false, None));
    project.puzzle(&["--moves", "r"]).fails(&["levels.lvl#a", "rules are `none`"]);
}

#[test]
fn a_damaged_save_gives_way_to_its_backup() {
    let project = two_levels();
    project.play("a", "r");
    project.play("b", "r");
    fs::write(project.path("saves/slot-1.sav"), "scribble").unwrap();
    let status = project.puzzle(&["--status"]).ok().says(&["backup", "slot-1.sav"]).json();
    assert_eq!(status["levels"].as_array().unwrap(), &[row("a", true, Some(1)), row("b", false, None)]);
}

#[test]
fn a_save_beyond_recovery_is_kept_aside() {
    let project = two_levels();
    project.play("a", "r");
    fs::write(project.path("saves/slot-1.sav"), "scribble").unwrap();
    project.puzzle(&["--status"]).fails(&["slot-1.sav", "not a readable save"]);
    project.puzzle(&["--moves", "r"]).ok().says(&["kept aside"]);
    let mut files = project.path("saves").read_dir().unwrap();
    assert!(files.any(|file| fs::read(file.unwrap().path()).unwrap() == b"scribble"));
}

#[test]
fn a_save_from_a_later_version_is_left_alone() {
    let project = two_levels();
    Slots::new(Game::new("mton-puzzle", 999), project.path("saves")).open(1).save(&mut 1_u32).unwrap();
    let before = project.read("saves/slot-1.sav");
    project.puzzle(&["--moves", "r"]).fails(&["update the game"]);
    assert_eq!(project.read("saves/slot-1.sav"), before);
}

#[test]
fn a_failed_save_is_an_error() {
    let project = two_levels();
    let _held = Slots::new(Game::new("mton-puzzle", 1), project.path("saves")).create().unwrap();
    let ran = project.puzzle(&["--moves", "r"]).fails(&["not saved", "slot-1.sav", "in use"]);
    assert_eq!(ran.text(), "");
}

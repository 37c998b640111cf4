//! A save that has been through a patch, a step back and a named DLC.

use std::fs;
use std::path::{Path, PathBuf};

use mton_tests::{Project, assert_holds, repository};
use pack_runtime::{Pack, Stack};

use crate::support::{GAME, Profile};

fn golden(name: &str) -> PathBuf {
    repository("tests/golden").join(name)
}

fn load(name: &str) -> Profile {
    GAME.from_bytes(&fs::read(golden(name)).unwrap()).unwrap()
}

fn first_game() -> Pack {
    Pack::read(golden("mods/game.mton")).unwrap()
}

fn assert_kept(patch: &Path, annex: &Path) {
    let (profile, first) = (load("named/profile.sav"), first_game());
    let update = first.with_overlay(patch).unwrap();
    let best = |level| Some(profile.progress.get(&level)).filter(|it| !it.outdated)?.best_moves;

    let [hall, old_yard] =
        ["hall", "yard"].map(|id| first.level(first.find_level_by_id(id).unwrap()).unwrap());
    let [lobby, yard] =
        ["lobby", "yard"].map(|id| update.level(update.find_level_by_id(id).unwrap()).unwrap());
    assert!(lobby.plays_like(hall.play_hash()));
    assert_eq!([lobby, yard, old_yard].map(best), [Some(0), Some(8), Some(2)]);
    assert_eq!([hall, lobby].map(|level| profile.visits.get(&level)), [Some(&11); 2]);
    assert_eq!(profile.opened(&lobby), [1, 7]);
    assert_eq!(profile.opened(&first.map("town.tmx").unwrap()), [5]);
    assert_eq!(profile.opened(&update.map("town.tmx").unwrap()), [5, 9]);

    let mut stack = Stack::from(update.clone());
    stack.mount(annex).unwrap();
    stack.mount(golden("mods/caves.mton")).unwrap();
    let town = stack.map("town.tmx").unwrap();
    assert_eq!((profile.progress.get(&town).best_moves, profile.opened(&town)), (Some(12), vec![5, 9, 4]));
    assert_eq!(profile.visits.get(&stack.level("caves.lvl#grotto").unwrap()), Some(&4));

    // A player who has never had the DLC finds its town as they left the game's.
    assert_eq!(load("mods/profile.sav").opened(&town), [3, 0, 0]);
}

#[test]
fn it_opens_whole_on_its_own_packs() {
    assert_kept(&golden("named/update.mton"), &golden("named/annex.mton"));
}

#[test]
fn it_opens_whole_on_packs_built_again() {
    let project = Project::default();
    let [game, update, annex] = ["mods/game.mton", "named/update", "named/annex"].map(golden);
    let (game, update, annex) = (game.display(), update.display(), annex.display());
    project.packer(&format!("build {update} --base {game} -o update.mton")).ok();
    project.packer(&format!("build {update} -o whole.mton")).ok();
    project.packer(&format!("build {annex} --mount whole.mton -o annex.mton")).ok();
    assert_kept(&project.path("update.mton"), &project.path("annex.mton"));
}

#[test]
fn saving_it_again_loses_nothing() {
    let dump =
        |bytes: &[u8]| serde_json::from_str::<serde_json::Value>(&lbp_save::dump(bytes).unwrap()).unwrap();
    let wanted = serde_json::from_slice(&fs::read(golden("named/profile.sav.json")).unwrap()).unwrap();
    assert_holds(&dump(&fs::read(golden("named/profile.sav")).unwrap()), &wanted, "");
    assert_holds(
        &dump(&GAME.to_bytes(&mut load("named/profile.sav")).unwrap())["value"],
        &wanted["value"],
        "",
    );
}

#[test]
fn a_device_that_is_still_on_the_first_game_merges_into_it() {
    let mut visits = load("named/profile.sav").visits;
    let count = visits.iter().len();
    visits.merge_with(load("mods/profile.sav").visits, |own, other| *own += other);
    assert_eq!((visits.get(&first_game().level(0).unwrap()), visits.iter().len()), (Some(&12), count));
}

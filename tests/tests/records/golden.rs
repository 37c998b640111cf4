//! A save from before packs had names, with its mods' records.

use std::fs;
use std::path::PathBuf;

use mton_tests::{Project, repository};
use pack_runtime::save::{Populated, check_history};
use pack_runtime::{Pack, Stack};

use crate::support::{GAME, Profile, build, level};

fn golden(name: &str) -> PathBuf {
    repository("tests/golden/mods").join(name)
}

fn profile() -> Profile {
    GAME.from_bytes(&fs::read(golden("profile.sav")).unwrap()).unwrap()
}

/// Each stage was played with a number of its own, and lost its last entity if it had several.
#[track_caller]
fn assert_kept<'a>(profile: &mut Profile, stage: &impl Populated<'a>, number: u32, entities: usize) {
    let done = profile.progress.get(stage);
    assert_eq!(
        (done.best_moves, done.outdated, profile.visits.get(stage)),
        (Some(number), false, Some(&number))
    );
    assert_eq!((profile.opened(stage)[0], profile.opened(stage).len()), (number, entities));
    assert!(!profile.progress.record_win(stage, 99, ""));
    profile.visits.get_or_default(stage);
    profile.open(stage, &[]);
}

fn assert_all_kept([game, caves, remix]: [Pack; 3]) {
    let (mut profile, stack) = (profile(), Stack::from_iter([game.clone(), caves, remix]));
    let level = |id| stack.level(stack.find_level_by_id(id).unwrap()).unwrap();
    for _ in 0..2 {
        assert_kept(&mut profile, &game.level(0).unwrap(), 1, 2);
        assert_kept(&mut profile, &game.level(1).unwrap(), 2, 1);
        assert_kept(&mut profile, &game.map(0).unwrap(), 3, 1);
        assert_kept(&mut profile, &level("grotto"), 4, 1);
        assert_kept(&mut profile, &level("yard"), 5, 1);
        assert_kept(&mut profile, &stack.map("pit.tmx").unwrap(), 6, 1);
        assert_kept(&mut profile, &stack.map("town.tmx").unwrap(), 7, 2);
    }
}

const PACKS: [&str; 3] = ["game", "caves", "remix"];

#[test]
fn it_opens_whole_on_its_own_packs() {
    assert_all_kept(PACKS.map(|name| Pack::read(golden(&format!("{name}.mton"))).unwrap()));
    check_history::<Profile>(GAME, golden("history")).unwrap();
}

#[test]
fn it_opens_whole_on_packs_that_have_gained_names_and_a_field() {
    for (before, fields) in [("", "[\""), ("name = 'the NAME'\n", "[\"locked: bool = false\", \"")] {
        let mut packs = PACKS.map(|name| {
            let project = Project::copy_of(&format!("tests/golden/mods/{name}"));
            project.edit("pack.toml", "edition", &format!("{}edition", before.replace("NAME", name)));
            project.edit("pack.toml", "[\"coins", &format!("{fields}coins"));
            project.packer(&format!("build src -o {name}.mton")).ok();
            Some(Pack::read(project.path(&format!("{name}.mton"))).unwrap())
        });
        assert_all_kept([0, 1, 2].map(|at| packs[at].take().unwrap()));
    }
}

#[test]
fn a_record_with_a_plain_id_goes_to_the_mod_that_it_was_made_in() {
    let other = build("ants", &[("ants.lvl", &level("grotto", None, 3))], None).pack();
    let [game, caves] = ["game.mton", "caves.mton"].map(|name| Pack::read(golden(name)).unwrap());
    let (stack, profile) = (Stack::from_iter([game, other, caves]), profile());
    let is_won = |name| profile.progress.get(&stack.level(name).unwrap()).completed;
    assert_eq!(["ants.lvl#grotto", "caves.lvl#grotto"].map(is_won), [false, true]);
}

#[test]
fn a_merge_joins_a_record_that_only_one_device_has_claimed() {
    let stack = Stack::from_iter(["game.mton", "caves.mton"].map(|name| Pack::read(golden(name)).unwrap()));
    let (grotto, mut here) = (stack.level("caves.lvl#grotto").unwrap(), profile());
    *here.visits.get_or_default(&grotto) += 1;
    here.visits.merge_with(profile().visits, |own, other| *own += other);
    assert_eq!(here.visits.get(&grotto), Some(&9));
}

#[test]
fn an_edited_dump_unlocks_a_level() {
    let project = Project::default();
    fs::copy(golden("profile.sav"), project.path("old.sav")).unwrap();
    let write = |json: &serde_json::Value| {
        fs::write(project.path("edited.json"), format!("\u{feff}{json:#}").replace('\n', "\r\n")).unwrap();
        project.packer("save write edited.json --like old.sav -o new.sav")
    };
    let mut dump = project.packer("save dump old.sav").json();
    write(&dump).ok();
    assert_eq!(project.packer("save dump new.sav").json(), dump);

    let hall = project.packer(&format!("cat {} a.lvl#hall", golden("game.mton").display())).json();
    let levels = &mut dump["value"]["progress"]["completed"]["levels"];
    assert_eq!(levels["hall"]["best"]["gameplay_hash"], hall["gameplay_hash"]);
    levels["vault"] = serde_json::json!({"best": null});
    assert_eq!(dump["value"]["worlds"]["levels"]["hall"]["entities"][0]["uid"], hall["entities"][0]["uid"]);
    write(&dump).ok();
    let vault = build("game", &[("a.lvl", &level("vault", None, 1))], None).pack();
    let profile: Profile = GAME.from_bytes(&project.read("new.sav")).unwrap();
    assert!(profile.progress.get(&vault.level(0).unwrap()).completed);

    dump["value"]["visits"]["levels"]["hall"] = (-1).into();
    write(&dump).fails(&["edited.json", "line", "u32"]);
    project
        .packer("save write edited.json --like old.sav -o old.sav")
        .fails(&["also the save that was dumped"]);
}

//! Saves across edits of a map.

use std::process::Command;

use mton_tests::{Project, Ran, assert_holds, binary};
use pack_runtime::save::{Entity, Game, LevelWorlds, Progress, Save, World, build_world};
use pack_runtime::{Map, Pack, Stack};
use serde_json::json;

use crate::support::{cave, layer, objects, tmx, world};

const GAME: Game = Game::new("maps", 1);

#[derive(Save, Default)]
struct Thing {
    kind: String,
    name: String,
    x: f32,
    #[save]
    is_open: bool,
}

impl Entity for Thing {
    fn kind(&self) -> &str {
        &self.kind
    }
}

fn thing(id: u32, name: &str, kind: &str, x: u32) -> String {
    format!(r#"<object id="{id}" name="{name}" type="{kind}" x="{x}"/>"#)
}

fn restore(worlds: &LevelWorlds, map: Map) -> World<Thing> {
    let make = |it: pack_runtime::Entity| {
        let object = it.object()?;
        Some(Thing {
            kind: it.kind().into(),
            name: object.name().into(),
            x: object.position()[0],
            is_open: false,
        })
    };
    worlds.restore(GAME, &map, build_world(&map, make).unwrap(), &mut ()).unwrap().0
}

fn open_all(worlds: &mut LevelWorlds, pack: &Pack) {
    let mut world = restore(worlds, pack.map(0).unwrap());
    world.iter_mut().for_each(|(_, thing)| thing.is_open = true);
    worlds.capture(GAME, &pack.map(0).unwrap(), &mut world).unwrap();
}

fn opened(worlds: &LevelWorlds, pack: &Pack) -> Vec<String> {
    let world = restore(worlds, pack.map(0).unwrap());
    let mut names: Vec<_> =
        world.iter().filter(|(_, it)| it.is_open).map(|(_, it)| format!("{} at {}", it.name, it.x)).collect();
    names.sort();
    names
}

#[test]
fn a_chest_stays_open_when_it_is_moved_and_diff_says_so() {
    let project = cave(&objects(
        &[thing(1, "gold", "chest", 1), thing(2, "gate", "door", 2), thing(3, "old", "chest", 3)].concat(),
    ));
    let (mut worlds, mut progress, old) = (LevelWorlds::new(), Progress::new(), project.pack());
    open_all(&mut worlds, &old);
    progress.record_win(&old.map(0).unwrap(), 9, "");
    project.put("../old.mton", project.read("game.mton"));

    project.edit("cave.tmx", "name=\"things\"", "name=\"stuff\" opacity=\"0.5\"");
    assert!(!progress.get(&project.pack().map(0).unwrap()).outdated);

    let edited = layer("1,1,1,1,1,1")
        + &objects(
            &[thing(4, "old", "chest", 3), thing(2, "gate", "trap", 2), thing(1, "gold", "chest", 20)]
                .concat(),
        );
    project.remove("cave.tmx");
    project.put("den.tmx", tmx("", &edited));
    assert_eq!(opened(&worlds, &project.pack()), [""; 0]);
    project.packer("diff old.mton game.mton").ok().prints(&["map `cave` vanishes", "mton_was"]);

    project.put(
        "den.tmx",
        tmx("", &format!(r#"<properties><property name="mton_was" value="cave"/></properties>{edited}"#)),
    );
    let new = project.pack();
    assert_eq!(opened(&worlds, &new), ["gold at 20"]);
    let done = progress.get(&new.map(0).unwrap());
    assert!(done.completed && done.outdated);
    let words = [
        "`cave` is now `den`",
        "holds for 1 object (1 moved)",
        "object 3 `old` (chest) is removed",
        "pasted as object 4",
        "from door to trap",
    ];
    project.packer("diff old.mton game.mton").ok().prints(&words);
    let wanted = json!({"edited_maps": [{"map": "den", "moved_objects": ["1"], "removed_objects": [{"id": "3"}], "changed_kinds": [{"id": "2"}]}]});
    assert_holds(
        &project.packer("diff old.mton game.mton --json").ok().json()["players"],
        &wanted,
        "players",
    );
}

#[test]
fn uids_and_hashes_are_never_worked_out_another_way() {
    let pack = world().pack();
    let hall = pack.map(0).unwrap();
    assert_eq!(
        (hall.objects().next().unwrap().uid(), hall.gameplay_hash()),
        (10_142_389_393_471_702_834, 3_939_691_424_589_176_326)
    );
}

#[test]
fn a_renamed_ldtk_level_keeps_its_id_and_a_patch_its_index() {
    let project = world();
    let base = project.pack();
    project.edit("world.ldtk", "\"Hall\"", "\"Lobby\"");
    project.packer("build src -o patch.mton --base game.mton").ok();
    let patched = base.read_overlay(project.path("patch.mton")).unwrap();
    let map = patched.map(pack_runtime::MapKey::new("world.ldtk#Hall").or_id("iid-hall")).unwrap();
    assert_eq!((map.name(), map.index().get(), patched.maps().len()), ("world.ldtk#Lobby", 0, 2));
    assert!(!project.packer("diff game.mton patch.mton").ok().text().contains("players"));
}

#[test]
fn a_mods_map_starts_from_the_state_below_it_and_leaves_that_alone() {
    let (base, mut worlds) = (cave(&objects(&thing(1, "gold", "chest", 1))).pack(), LevelWorlds::new());
    let adding = |name: &str, x| {
        let project = cave(&objects(&(thing(1, "gold", "chest", 1) + &thing(x, name, "chest", x))));
        project.put(&format!("../{name}.mton"), project.clean_bytes());
        Pack::read(project.path(&format!("{name}.mton"))).unwrap()
    };
    let stack = |packs: &[&Pack]| Stack::from_iter([&base].iter().chain(packs).map(|&pack| pack.clone()));
    let (dlc, user_mod) = (adding("dlc", 2), adding("mod", 3));
    open_all(&mut worlds, &base);
    assert_eq!(opened(&worlds, &stack(&[&dlc])), ["gold at 1"]);
    open_all(&mut worlds, &stack(&[&dlc]));
    assert_eq!(opened(&worlds, &stack(&[&dlc, &adding("other", 2)])), ["gold at 1"]);
    open_all(&mut worlds, &stack(&[&dlc, &user_mod]));
    open_all(&mut worlds, &base);
    assert_eq!(opened(&worlds, &stack(&[&dlc])), ["dlc at 2", "gold at 1"]);

    let project = cave(&objects(&thing(3, "mod", "chest", 9)));
    project.put("../mod.mton", project.clean_bytes());
    assert_eq!(opened(&worlds, &stack(&[&Pack::read(project.path("mod.mton")).unwrap()])), ["mod at 9"]);
}

#[test]
fn what_a_used_tile_does_is_a_part_of_play() {
    let hash = |tile: &str| {
        let project = cave(&layer("1,0,0,0,0,0"));
        project.edit("cave.tmx", "</tileset>", &format!("{tile}</tileset>"));
        project.pack().map(0).unwrap().gameplay_hash()
    };
    let solid = |id| format!(r#"<tile id="{id}"><properties><property name="solid"/></properties></tile>"#);
    assert_eq!([hash(&solid(0)) == hash(""), hash(&solid(1)) == hash("")], [false, true]);
}

#[test]
fn the_example_carries_its_save_across_an_edit() {
    let project = Project::copy_of("examples/walk/assets");
    let walk = |moves: &str| {
        project.pack();
        Ran::of(Command::new(binary("walk")).current_dir(project.path("")).args(["game.mton", moves])).ok()
    };
    walk("uuuuu").prints(&["hero at 2,1", "amber chest at 5,2 is shut"]);
    walk("drrr").prints(&["hero at 5,2", "amber chest at 5,2 is open", "pearl chest at 12,7 is shut"]);
    project.edit("island.tmx", "x=\"80\" y=\"48\"", "x=\"48\" y=\"112\"");
    project.edit(
        "island.tmx",
        "</objectgroup>",
        r#"<object id="9" name="new" gid="6" x="16" y="32"/></objectgroup>"#,
    );
    walk("").prints(&["hero at 5,2", "amber chest at 3,6 is open", "new chest at 1,1 is shut"]);
}

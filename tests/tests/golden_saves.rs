//! Saves written by release 1.0 must load for ever. The files are never regenerated.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use pack_runtime::save::{
    Entity, Game, LevelWorlds, LoadContext, Loaded, Progress, Save, SavedWorld, Slots, Uid, UidCounter, World,
};

const GAME: Game = Game::new("golden", 2);
const DOOR: Uid = Uid::new_static(0x1234_5678_9abc_def0);
const BARREL: Uid = Uid::new_static(2);
const HERO: Uid = Uid::new_global(1);
const RAT: Uid = Uid::from_bits(0xc000_0000_0000_0001);

fn golden(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("golden/saves").join(name)
}

fn read(name: &str) -> Vec<u8> {
    fs::read(golden(name)).unwrap()
}

fn dump(bytes: &[u8]) -> serde_json::Value {
    serde_json::from_str(&lbp_save::dump(bytes).unwrap()).unwrap()
}

#[derive(Save, Debug, Default, PartialEq)]
#[save(all)]
struct Values {
    unsigned: (u8, u16, u32, u64, u128),
    signed: (i8, i16, i32, i64, i128),
    others: (bool, f32, f64, char, String, Uid),
    empty: ((), [u8; 0], Nothing, SavedWorld),
    options: [Option<Box<u16>>; 2],
    set: BTreeSet<i32>,
    by_name: BTreeMap<String, Thing>,
    by_cell: BTreeMap<(u8, u8), Vec<u8>>,
    tree: Tree,
}

#[derive(Save, Debug, Default, PartialEq)]
struct Nothing;

#[derive(Save, Debug, Default, PartialEq)]
#[save(tagged, all)]
struct Tree {
    label: String,
    children: Vec<Tree>,
}

#[derive(Save, Debug, Default, PartialEq)]
#[save(tagged)]
enum Thing {
    #[default]
    Barrel,
    Door {
        open: bool,
    },
    Creature(Uid, u8),
}

impl Entity for Thing {
    fn kind(&self) -> &str {
        match self {
            Self::Barrel => "barrel",
            Self::Door { .. } => "door",
            Self::Creature(..) => "creature",
        }
    }
}

struct Factory;

impl LoadContext<Thing> for Factory {
    fn create(&mut self, kind: &str) -> Option<Thing> {
        (kind == "creature").then(Thing::default)
    }
}

#[derive(Save, Debug, Default)]
#[save(all)]
struct Profile {
    progress: Progress,
    worlds: LevelWorlds,
    uids: UidCounter,
}

fn values() -> Values {
    let door = Thing::Door { open: true };
    Values {
        unsigned: (u8::MAX, u16::MAX, u32::MAX, u64::MAX, u128::MAX),
        signed: (i8::MIN, i16::MIN, i32::MIN, i64::MIN, i128::MIN),
        others: (true, -1.5, 0.1, '🐀', "naïve \"text\"".into(), DOOR),
        empty: Default::default(),
        options: [None, Some(Box::new(300))],
        set: [-1, 0, 64].into(),
        by_name: [("a".into(), Thing::Barrel), ("b".into(), door), ("c".into(), Thing::Creature(RAT, 9))]
            .into(),
        by_cell: [((1, 2), vec![3, 200])].into(),
        tree: Tree {
            label: "root".into(),
            children: vec![Tree { label: "x".repeat(200), children: vec![] }],
        },
    }
}

fn cellar() -> World<Thing> {
    let mut world = World::new(0xfedc_ba98_7654_3210);
    world.insert_named(DOOR, Thing::Door { open: false }).unwrap();
    world.insert(BARREL, Thing::Barrel).unwrap();
    world.insert(HERO, Thing::Creature(Uid::INVALID, 0)).unwrap();
    world
}

fn assert_is_the_played_cellar(saved: &SavedWorld) {
    let (mut world, report) = saved.restore(GAME, cellar(), &mut Factory).unwrap();
    assert!(report.is_clean(), "{report:?}");
    let things = [
        (DOOR, &Thing::Door { open: true }),
        (HERO, &Thing::Creature(RAT, 3)),
        (RAT, &Thing::Creature(HERO, 1)),
    ];
    assert_eq!(world.iter().collect::<Vec<_>>(), things);
    // A second rat lived and died.
    assert_eq!(world.spawn(&mut UidCounter::default(), Thing::Barrel).unwrap().to_bits(), RAT.to_bits() + 2);
}

#[test]
fn every_file_dumps_as_it_did() {
    for name in ["values.sav", "world.sav", "slot-1.sav", "slot-1.bak"] {
        let expected: serde_json::Value = serde_json::from_slice(&read(&format!("{name}.json"))).unwrap();
        assert_eq!(dump(&read(name)), expected, "{name}");
    }
}

#[test]
fn values_of_every_type_load_and_save_to_the_same_bytes() {
    assert_eq!(GAME.from_bytes::<Values>(&read("values.sav")).unwrap(), values());
    assert_eq!(GAME.to_bytes(&mut values()).unwrap(), read("values.sav"));
}

#[test]
fn a_world_of_an_earlier_data_version_is_restored() {
    assert_is_the_played_cellar(&GAME.from_bytes(&read("world.sav")).unwrap());
}

#[test]
fn a_slot_is_listed_and_loaded_with_nothing_lost() {
    let slots = Slots::new(GAME, golden(""));
    let info = slots.list::<String>().unwrap().remove(0).1.unwrap();
    assert_eq!((info.summary.as_deref(), info.header.generation), (Some("In the cellar"), 2));

    let Ok(Loaded::Latest(mut profile)) = slots.open(1).load::<Profile>() else { panic!("not loaded") };
    let (id, world) = profile.worlds.iter().next().unwrap();
    assert_eq!(id, "cellar");
    assert_is_the_played_cellar(world);
    assert_eq!(dump(&GAME.to_bytes(&mut profile).unwrap())["value"], dump(&read("slot-1.sav"))["value"]);
}

#[test]
fn a_lone_backup_is_recovered() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("slot-1.bak"), read("slot-1.bak")).unwrap();
    let loaded = Slots::new(GAME, &folder).open(1).load::<Profile>().unwrap();
    let Loaded::Recovered { value, .. } = loaded else { panic!("not recovered") };
    assert!(value.progress != Progress::new() && value.worlds.iter().len() == 0);
}

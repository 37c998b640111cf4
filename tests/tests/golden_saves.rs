//! Saves written by a release must load for ever. The files are never regenerated.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::fs;
use std::marker::PhantomData;
use std::net::Ipv4Addr;
use std::num::{NonZeroU8, Wrapping};
use std::ops::{Bound, Range, RangeInclusive};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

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

/// Types that are saved as others.
#[derive(Save, Debug, PartialEq)]
#[save(all)]
struct Converted {
    numbers: (usize, isize, Option<NonZeroU8>, Wrapping<u8>, PhantomData<u8>),
    texts: (PathBuf, Ipv4Addr, uuid::Uuid),
    times: (Duration, SystemTime),
    ranges: (Range<u8>, RangeInclusive<i8>, Bound<u8>),
    result: Result<u8, String>,
    queue: VecDeque<u8>,
    hashed: (HashMap<(i8, u8), bool>, HashSet<String>),
    maths: (glam::Vec2, glam::Quat, glam::Affine2),
    #[save(serde)]
    through_serde: Option<Settings>,
}

impl Default for Converted {
    fn default() -> Self {
        Self {
            numbers: Default::default(),
            texts: (PathBuf::new(), Ipv4Addr::UNSPECIFIED, uuid::Uuid::nil()),
            times: (Duration::ZERO, SystemTime::UNIX_EPOCH),
            ranges: (0..0, 0..=0, Bound::Unbounded),
            result: Ok(0),
            queue: Default::default(),
            hashed: Default::default(),
            maths: Default::default(),
            through_serde: None,
        }
    }
}

#[derive(serde::Serialize, serde::Deserialize, Debug, PartialEq)]
enum Settings {
    Plain,
    Full {
        numbers: (bool, u8, i8, u128, i128, f32, f64, ()),
        bytes: std::ffi::CString,
        by_number: BTreeMap<u8, char>,
        others: Vec<Settings>,
    },
}

fn converted() -> Converted {
    Converted {
        numbers: (300, -300, NonZeroU8::new(7), Wrapping(255), PhantomData),
        texts: ("maps/cave.tmx".into(), Ipv4Addr::LOCALHOST, uuid::Uuid::from_u128(0x0123 << 100 | 0xff)),
        times: (Duration::new(90, 500), SystemTime::UNIX_EPOCH - Duration::from_millis(1500)),
        ranges: (1..9, -1..=1, Bound::Excluded(3)),
        result: Err("lost".into()),
        queue: [3, 1, 2].into(),
        hashed: ([((1, 0), true), ((-1, 9), false)].into(), ["b".into(), "a".into()].into()),
        maths: (
            glam::vec2(1.0, -2.0),
            glam::Quat::from_xyzw(0.0, 0.6, 0.0, 0.8),
            glam::Affine2::from_cols_array(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]),
        ),
        through_serde: Some(Settings::Full {
            numbers: (true, 200, -100, u128::MAX, i128::MIN, 0.5, 0.1, ()),
            bytes: c"raw".into(),
            by_number: [(1, 'é')].into(),
            others: vec![Settings::Plain],
        }),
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
    for name in ["values.sav", "converted.sav", "world.sav", "slot-1.sav", "slot-1.bak"] {
        let mut expected: serde_json::Value = serde_json::from_slice(&read(&format!("{name}.json"))).unwrap();
        // The first release printed this one hash as a number.
        if let Some(hash) = expected.pointer_mut("/value/progress/completed/levels/intro/best/gameplay_hash")
        {
            *hash = format!("{:016x}", hash.as_u64().unwrap()).into();
        }
        let text = lbp_save::dump(&read(name)).unwrap();
        assert_eq!(dump(&lbp_save::undump(&text, &read(name)).unwrap()), expected, "{name}");
        assert_eq!(dump(&read(name)), expected, "{name}");
    }
}

#[test]
fn values_of_every_type_load_and_save_to_the_same_bytes() {
    assert_eq!(GAME.from_bytes::<Values>(&read("values.sav")).unwrap(), values());
    assert_eq!(GAME.to_bytes(&mut values()).unwrap(), read("values.sav"));
}

#[test]
fn types_saved_as_others_load_and_save_to_the_same_bytes() {
    assert_eq!(GAME.from_bytes::<Converted>(&read("converted.sav")).unwrap(), converted());
    assert_eq!(GAME.to_bytes(&mut converted()).unwrap(), read("converted.sav"));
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
    mton_tests::assert_holds(
        &dump(&GAME.to_bytes(&mut profile).unwrap())["value"],
        &dump(&read("slot-1.sav"))["value"],
        "",
    );
}

#[test]
fn a_lone_backup_is_recovered_unless_the_slot_is_marked_deleted() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("slot-1.bak"), read("slot-1.bak")).unwrap();
    let loaded = Slots::new(GAME, &folder).open(1).load::<Profile>().unwrap();
    let Loaded::Recovered { value, .. } = loaded else { panic!("not recovered") };
    assert!(value.progress != Progress::new() && value.worlds.iter().len() == 0);

    fs::write(folder.path().join("slot-1.deleted.sav"), "").unwrap();
    assert!(matches!(Slots::new(GAME, &folder).open(1).load::<Profile>(), Ok(Loaded::Missing)));
}

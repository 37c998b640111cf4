//! Saves: inspection and typed loading, of bytes whose checksums have been made right.

#![no_main]

use std::collections::{BTreeMap, HashMap, HashSet};
use std::num::NonZero;
use std::ops::{Bound, RangeInclusive};
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use lbp_save::{Entity, ErrorKind, Game, LoadContext, Save, SavedWorld, Uid, UidCounter, World};

const GAME: Game = Game::new("fuzz", 2);

#[derive(Save, Default)]
#[save(all, removed(luck: i16, 1..2))]
struct Profile {
    numbers: (bool, u8, i32, u64, i128, f32, char),
    names: HashSet<String>,
    #[save(since = 2)]
    by_name: BTreeMap<String, [Option<Thing>; 2]>,
    uids: UidCounter,
    world: SavedWorld,
    standard: Option<Standard>,
    #[save(serde)]
    settings: Settings,
}

#[derive(Save)]
#[save(no_default)]
struct Standard(Duration, SystemTime, NonZero<usize>, RangeInclusive<i8>, HashMap<(PathBuf, Bound<i16>), u8>);

/// Between them, the standard library's serde types are structs, enums, maps, options and tuples.
type Settings = (Duration, Vec<Bound<Option<f32>>>, HashMap<String, HashSet<(char, i128)>>);

#[derive(Save, Default)]
#[save(tagged)]
enum Thing {
    #[default]
    Barrel,
    Rat {
        target: Uid,
        #[save(alias = "path")]
        route: Vec<u16>,
    },
    Crate(Box<Thing>),
}

impl Entity for Thing {
    fn kind(&self) -> &str {
        "thing"
    }
}

struct Factory;

impl LoadContext<Thing> for Factory {
    fn create(&mut self, kind: &str) -> Option<Thing> {
        (kind == "thing").then(Thing::default)
    }
}

fn level() -> World<Thing> {
    let mut world = World::new(0);
    world.insert(Uid::new_static(1), Thing::Barrel).unwrap();
    world.insert_named(Uid::new_static(2), Thing::Barrel).unwrap();
    world
}

/// A save that uses every field, so that the fuzzer need not guess their names.
static SOUND: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let rat = || Thing::Rat { target: Uid::new_static(2), route: vec![1, 300] };
    let (mut profile, mut world) = (Profile::default(), level());
    world.remove(Uid::new_static(1));
    world.spawn(&mut profile.uids, Thing::Crate(Box::new(rat()))).unwrap();
    profile.world = SavedWorld::capture(GAME, &mut world).unwrap();
    profile.names = ["a".into(), "b".into()].into();
    profile.by_name.insert("c".into(), [Some(rat()), None]);
    let keys = [(("a/b".into(), Bound::Included(-1)), 1), (("a/b".into(), Bound::Unbounded), 2)].into();
    profile.standard = Some(Standard(Duration::MAX, UNIX_EPOCH, NonZero::<usize>::MIN, -1..=1, keys));
    profile.settings.1 = vec![Bound::Excluded(Some(0.5)), Bound::Unbounded];
    profile.settings.2.insert("d".into(), [('e', -1), ('f', 1)].into());
    GAME.to_bytes(&mut profile).unwrap()
});

/// Sets the lengths and checksums, at the offsets given in docs/save-format.md.
fn seal(mut bytes: Vec<u8>, head_length: usize) -> Vec<u8> {
    let (head, body) = bytes.split_at_mut(head_length);
    head[12..16].copy_from_slice(&(head_length as u32).to_le_bytes());
    head[36..44].copy_from_slice(&(body.len() as u64).to_le_bytes());
    head[44..48].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
    let (checked, checksum) = head.split_at_mut(head_length - 4);
    checksum.copy_from_slice(&crc32fast::hash(checked).to_le_bytes());
    bytes
}

fn exercise(bytes: &[u8]) {
    let verified = lbp_save::verify(bytes).is_ok();
    match lbp_save::dump(bytes) {
        Ok(_) => assert!(verified),
        Err(error) => assert!(!verified || error.kind() == ErrorKind::Limit),
    }
    let outcome = GAME.from_bytes::<Profile>(bytes).and_then(|mut profile| {
        let (mut world, _) = profile.world.restore(GAME, level(), &mut Factory)?;
        profile.world = SavedWorld::capture(GAME, &mut world)?;
        Ok(profile)
    });
    match outcome {
        Err(error) => assert!(!verified || error.kind() != ErrorKind::Corrupt, "verify missed: {error}"),
        // Whatever loads must save, and saving it again must change nothing.
        Ok(mut profile) => {
            let saved = GAME.to_bytes(&mut profile).unwrap();
            lbp_save::verify(&saved).unwrap();
            assert_eq!(GAME.to_bytes(&mut GAME.from_bytes::<Profile>(&saved).unwrap()).unwrap(), saved);
        }
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let head_length = usize::from(SOUND[12]);
    let (head, body) = SOUND.split_at(head_length);
    let Some((&mode, data)) = data.split_first() else { return };
    match mode % 4 {
        0 => exercise(data),
        1 => exercise(&seal([head, data].concat(), head_length)),
        // As the head's sections, which hold the summary.
        2 => exercise(&seal(
            [&head[..head_length - 4], data, &[0; 4], body].concat(),
            head_length + data.len(),
        )),
        // As edits to the sound save: a position, an operation and a byte each.
        _ => {
            let mut bytes = SOUND.clone();
            for &[low, high, operation, byte] in data.as_chunks().0 {
                let at = usize::from(u16::from_le_bytes([low, high])) % bytes.len();
                match operation % 3 {
                    1 if at >= head_length => bytes.insert(at, byte),
                    2 if at >= head_length => _ = bytes.remove(at),
                    _ => bytes[at] = byte,
                }
            }
            exercise(&seal(bytes, head_length));
        }
    }
});

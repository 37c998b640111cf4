//! Maps and sets give the same bytes whatever their order in memory.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use fastrand::Rng;
use lbp_save::{ErrorKind, Save, Uid};

use crate::{assert_survives, bytes_of, game};

#[derive(Save, Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[save(tagged, no_default)]
enum Key {
    Nothing,
    Small(bool, u8, i8),
    Numbers(i16, u32),
    Wide(i128, u128),
    Text(String, char),
    Lists(Vec<Option<i32>>, BTreeMap<u8, String>),
    Fixed([u16; 2], (), [u8; 0], Empty, Uid),
    Boxed(Box<Key>),
}

#[derive(Save, Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Empty;

/// Values are few, so that keys often agree in their first parts.
fn key(r: &mut Rng) -> Key {
    let number = |r: &mut Rng| [-300_i32, -1, 0, 1, 127, 128, 256, 300][r.usize(..8)];
    let text = |r: &mut Rng| (0..r.u8(..3)).map(|_| ['\0', 'a', 'é', char::MAX][r.usize(..4)]).collect();
    match r.u8(..8) {
        0 => Key::Nothing,
        1 => Key::Small(r.bool(), number(r) as u8, number(r) as i8),
        2 => Key::Numbers(number(r) as i16, number(r) as u32),
        3 => Key::Wide(number(r).into(), number(r) as u128),
        4 => Key::Text(text(r), r.char(..)),
        5 => Key::Lists(
            (0..r.u8(..3)).map(|_| r.bool().then(|| number(r))).collect(),
            (0..r.u8(..3)).map(|_| (r.u8(..2), text(r))).collect(),
        ),
        6 => Key::Fixed([r.u16(127..129), r.u16(255..257)], (), [], Empty, Uid::from_bits(r.u64(..))),
        _ => Key::Boxed(Box::new(key(r))),
    }
}

#[test]
fn hashed_keys_are_saved_in_their_derived_order() {
    for seed in 0..20 {
        let random = &mut Rng::with_seed(seed);
        let sorted: BTreeMap<Key, u8> = (0..300).map(|_| (key(random), random.u8(..))).collect();
        let hashed: HashMap<Key, u8> = sorted.clone().into_iter().collect();
        let keys = || hashed.keys().cloned();
        assert_eq!(bytes_of(keys().collect::<HashSet<_>>()), bytes_of(keys().collect::<BTreeSet<_>>()));
        assert_eq!(bytes_of(hashed.clone()), bytes_of(sorted), "seed {seed}");
        assert_survives(hashed);
    }
}

#[test]
fn a_key_needs_no_order() {
    let map = || (-20..20).map(|n| (glam::IVec2::new(n % 3, n), n)).collect::<HashMap<_, _>>();
    let as_arrays: BTreeMap<[i32; 2], i32> = map().into_iter().map(|(cell, n)| (cell.into(), n)).collect();
    assert_eq!(bytes_of(map()), bytes_of(as_arrays));
    assert_survives(map());
}

#[test]
fn keys_that_are_saved_as_text_verify_in_any_order_of_their_own() {
    assert_survives(BTreeMap::from([(PathBuf::from("a/b"), 1_u8), (PathBuf::from("a-b"), 2)]));
    assert_survives(BTreeMap::from([(Reverse(String::from("a")), 1_u8), (Reverse(String::from("b")), 2)]));
}

#[test]
fn hashed_keys_that_would_merge_are_refused_on_saving() {
    #[derive(Save, Clone, Default, PartialEq, Eq, Hash)]
    struct Half(u8, #[save(skip)] u8);
    let saved = game(1).to_bytes(&mut HashMap::from([(Half(1, 1), 1_u8), (Half(1, 2), 2)]));
    assert_eq!(saved.unwrap_err().kind(), ErrorKind::Mismatch);
}

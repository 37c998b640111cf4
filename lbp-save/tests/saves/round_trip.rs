//! What is saved is what is loaded.

use std::collections::{BTreeSet, HashMap};

use lbp_save::{ErrorKind, Save, verify};

use crate::sample::{Sample, sample};
use crate::{assert_blames, assert_survives, bytes_of, game, migrate};

#[test]
fn random_values_come_back_equal_and_save_to_the_same_bytes() {
    for seed in 0..500 {
        let mut value = sample(seed);
        let bytes = game(1).to_bytes(&mut value).unwrap();
        assert_eq!(value, sample(seed), "saving changed the value");
        let mut loaded: Sample = game(1).from_bytes(&bytes).unwrap();
        assert_eq!(loaded, value);
        assert_eq!(game(1).to_bytes(&mut loaded).unwrap(), bytes, "seed {seed}");
        assert_eq!(verify(&bytes).unwrap().game_id, "test");
    }
}

#[test]
fn the_bytes_are_those_of_the_format_page() {
    #[derive(Save, Default)]
    #[save(all)]
    struct Hero {
        hp: i32,
        bag: Vec<u16>,
    }
    let bytes = game(1).to_bytes(&mut Hero { hp: -3, bag: vec![1, 300] }).unwrap();
    let body = b"\x04\x26\x00\x02\x02hp\x01\x03bag\x02\x08\x21\x03\x02\x05\x02\x01\xac\x02";
    let mut head = b"\x89LBP\r\n\x1a\n\x01\0\0\0\x39\0\0\0\x01\0\0\0".to_vec();
    head.extend([0; 16]);
    head.extend((body.len() as u64).to_le_bytes());
    head.extend(crc32fast::hash(body).to_le_bytes());
    head.extend(b"\x04test");
    head.extend(crc32fast::hash(&head).to_le_bytes());
    assert_eq!(bytes, [&head[..], body].concat());
}

#[test]
fn floats_keep_their_bits() {
    let bits = [0x7fc0_0001, 0x8000_0000, 0x7f80_0000, 1];
    assert_eq!(migrate::<[f32; 4]>(bits.map(f32::from_bits), 1, 1).unwrap().map(f32::to_bits), bits);
}

#[test]
fn containers_of_one_shape_can_be_swapped() {
    let map = || (0..100).map(|n| (n, n));
    let sorted: std::collections::BTreeMap<u32, u32> = map().collect();
    let mut hashed: HashMap<u32, u32> = map().collect();
    assert_eq!(game(1).to_bytes(&mut hashed).unwrap(), game(1).to_bytes(&mut sorted.clone()).unwrap());
    assert_eq!(*migrate::<Box<u32>>(5_u32, 1, 1).unwrap(), 5);
    assert_eq!(migrate::<[u8; 64]>([9_u8; 64], 1, 1).unwrap(), [9; 64]);
}

#[derive(Save, Default)]
struct Link {
    #[save]
    next: Option<Box<Link>>,
}

#[test]
fn whatever_depth_saves_also_loads_and_verifies() {
    let chain = |links| (1..links).fold(Link::default(), |next, _| Link { next: Some(Box::new(next)) });
    let bytes = game(1).to_bytes(&mut chain(128)).unwrap();
    game(1).from_bytes::<Link>(&bytes).unwrap();
    verify(&bytes).unwrap();
    assert_blames(game(1).to_bytes(&mut chain(129)), ErrorKind::Limit, "Link.next");
}

#[test]
fn keys_that_would_merge_are_an_error() {
    #[derive(Save, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
    struct Key(u8, #[save(skip)] u8);
    let loaded = migrate::<BTreeSet<Key>>(BTreeSet::from([Key(1, 1), Key(1, 2)]), 1, 1);
    assert_eq!(loaded.err().unwrap().kind(), ErrorKind::Mismatch);
}

#[test]
fn a_dump_is_json_in_which_text_stays_text() {
    use serde_json::{Value, json};
    let dump = |bytes: &[u8]| serde_json::from_str::<Value>(&lbp_save::dump(bytes).unwrap()).unwrap();
    for seed in 0..100 {
        let json = dump(&game(1).to_bytes(&mut sample(seed)).unwrap());
        assert_eq!(json["value"]["grid"][1][0], i16::MAX);
        assert_eq!(json["value"]["world"]["entities"][0]["kind"], "shape");
    }
    let text = "\"}, \\ \n\u{1b}";
    let shape = crate::sample::Shape::Near(lbp_save::Uid::new_global(1), 2);
    let mut value = (HashMap::from([(text.to_owned(), shape)]), HashMap::from([(1_u8, f32::NAN)]), 0.1_f32);
    let near = json!({"Near": {"0": "4000000000000001", "1": 2}});
    assert_eq!(
        dump(&game(4).to_bytes(&mut value).unwrap()),
        json!({"container_version": 1, "game_id": "test", "data_version": 4, "generation": 0,
               "saved_at": null, "summary": null, "value": [{text: near}, [[1, "NaN"]], 0.1]})
    );
}

#[test]
fn numbers_of_every_length_are_varints_at_any_distance_from_the_end() {
    for number in (0..64).flat_map(|bits| [1_u64 << bits, (1 << bits) - 1, u64::MAX >> bits]) {
        let groups = (number | 1).ilog2() / 7 + 1;
        let varint: Vec<u8> = (0..groups)
            .map(|at| (number >> (7 * at)) as u8 & 0x7f | u8::from(at + 1 < groups) << 7)
            .collect();
        for tail in 0..10 {
            let value = (number, vec![0xff_u8; tail]);
            assert!(bytes_of(value.clone()).ends_with(&[&varint[..], &[tail as u8], &value.1].concat()));
            assert_survives(value);
        }
    }
}

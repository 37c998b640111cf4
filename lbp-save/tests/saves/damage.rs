//! Bad bytes give a typed error: never a panic, a hang or a wrong value.

use fastrand::Rng;
use lbp_save::{ErrorKind, Game, LoadContext, verify};

use crate::game;
use crate::sample::{Sample, Shape, level, sample};

/// The length of a head with the id `test` and no summary.
const HEAD: usize = 57;

#[track_caller]
fn assert_refused(bytes: &[u8], kind: ErrorKind) {
    assert_eq!(game(1).from_bytes::<Sample>(bytes).unwrap_err().kind(), kind);
    assert_eq!(verify(bytes).unwrap_err().kind(), kind);
}

/// Makes lengths and checksums right again, so that damage reaches the parsers.
fn reseal(mut bytes: Vec<u8>, head_length: usize) -> Vec<u8> {
    let (head, body) = bytes.split_at_mut(head_length);
    head[12..16].copy_from_slice(&(head_length as u32).to_le_bytes());
    head[36..44].copy_from_slice(&(body.len() as u64).to_le_bytes());
    head[44..48].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
    let checksum = crc32fast::hash(&head[..head_length - 4]);
    head[head_length - 4..].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

fn with_body(body: &[u8]) -> Vec<u8> {
    reseal([&game(1).to_bytes(&mut ()).unwrap()[..HEAD], body].concat(), HEAD)
}

#[test]
fn every_flipped_bit_truncation_and_zeroed_tail_is_corrupt() {
    let bytes = game(1).to_bytes(&mut sample(1)).unwrap();
    for at in 0..bytes.len() {
        assert_refused(&bytes[..at], ErrorKind::Corrupt);
        let zeroed = [&bytes[..at], &vec![0; bytes.len() - at]].concat();
        if zeroed != bytes {
            assert_refused(&zeroed, ErrorKind::Corrupt);
        }
        for bit in 0..8 {
            let mut flipped = bytes.clone();
            flipped[at] ^= 1 << bit;
            assert_refused(&flipped, ErrorKind::Corrupt);
        }
    }
    assert_refused(&[&bytes[..], &[0]].concat(), ErrorKind::Corrupt);
    assert_refused(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", ErrorKind::Corrupt);
}

#[test]
fn one_saves_head_on_anothers_body_is_corrupt() {
    let [first, second] = [1_u8, 2].map(|mut value| game(1).to_bytes(&mut value).unwrap());
    assert_refused(&[&first[..HEAD], &second[HEAD..]].concat(), ErrorKind::Corrupt);
}

#[test]
fn other_games_and_later_versions_are_told_apart() {
    let kind =
        |writer: Game| game(1).from_bytes::<u8>(&writer.to_bytes(&mut 0_u8).unwrap()).unwrap_err().kind();
    assert_eq!(kind(Game::new("other", 9)), ErrorKind::Foreign);
    assert_eq!(kind(game(2)), ErrorKind::TooNew);
    let mut later_format = game(1).to_bytes(&mut 0_u8).unwrap();
    later_format[8] = 2;
    assert_refused(&reseal(later_format, HEAD), ErrorKind::TooNew);
}

#[test]
fn an_unknown_section_is_skipped() {
    let mut bytes = game(1).to_bytes(&mut 5_u8).unwrap();
    bytes.splice(HEAD - 4..HEAD - 4, [99, 2, 0xaa, 0xbb]);
    assert_eq!(game(1).from_bytes::<u8>(&reseal(bytes, HEAD + 4)).unwrap(), 5);
}

#[test]
fn huge_lengths_and_endless_types_are_refused_at_once() {
    let huge = [0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f];
    let list_of_units = with_body(&[&[2, 33, 1, 37, 0][..], &huge].concat());
    assert_eq!(game(1).from_bytes::<Vec<()>>(&list_of_units).unwrap_err().kind(), ErrorKind::Corrupt);
    let array_of_units = with_body(&[&[2, 35, 1][..], &huge, &[37, 0, 0]].concat());
    for bytes in [list_of_units, array_of_units, with_body(&huge), with_body(&[1, 32, 1])] {
        assert_eq!(verify(&bytes).unwrap_err().kind(), ErrorKind::Corrupt);
    }
    let tuple_of_itself_twice = with_body(&[1, 37, 2, 0, 0]);
    assert_eq!(verify(&tuple_of_itself_twice).unwrap_err().kind(), ErrorKind::Limit);
}

struct Factory;

impl LoadContext<Shape> for Factory {
    fn create(&mut self, _: &str) -> Option<Shape> {
        Some(Shape::Point)
    }
}

#[test]
fn damage_behind_a_right_checksum_never_panics() {
    let random = &mut Rng::with_seed(0);
    let (mut accepted, mut refused) = (0, 0);
    for seed in 0..40 {
        let sound = game(1).to_bytes(&mut sample(seed)).unwrap();
        for _ in 0..100 {
            let mut bytes = sound.clone();
            for _ in 0..random.usize(1..3) {
                let at = random.usize(HEAD..bytes.len());
                match random.u8(..4) {
                    0 => bytes[at] = random.u8(..),
                    1 => bytes[at] ^= 1,
                    2 => bytes.insert(at, random.u8(..)),
                    _ => drop(bytes.remove(at)),
                }
            }
            let bytes = reseal(bytes, HEAD);
            let verified = verify(&bytes).is_ok();
            assert_eq!(lbp_save::dump(&bytes).is_ok(), verified);
            let loaded = game(1).from_bytes::<Sample>(&bytes);
            match loaded.and_then(|value| value.world.restore(game(1), level(), &mut Factory)) {
                Ok(_) => accepted += 1,
                Err(error) => {
                    assert!(!verified || error.kind() != ErrorKind::Corrupt, "verify missed: {error}");
                    refused += 1;
                }
            }
        }
    }
    assert!(accepted > 100 && refused > 100, "{accepted} accepted, {refused} refused");
}

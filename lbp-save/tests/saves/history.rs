//! The test helper that guards released versions.

use lbp_save::ErrorKind::{Mismatch, TooNew};
use lbp_save::{Result, Save, Value, check_history};

use crate::{assert_blames, game};

#[derive(Save, Default)]
#[save(tagged, all)]
struct Released {
    gold: u32,
    pets: Vec<Pet>,
}

#[derive(Save, Default)]
enum Pet {
    #[default]
    Cat,
    Dog,
}

fn after_release<T: Value>(version: u32) -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    check_history::<Released>(game(1), &folder).unwrap();
    let result = check_history::<T>(game(version), &folder);
    let snapshots = std::fs::read_dir(&folder).unwrap().count();
    assert_eq!(snapshots, if result.is_ok() { version as usize } else { 1 });
    result
}

#[test]
fn declared_changes_pass_once_the_version_is_raised() {
    #[derive(Save, Default)]
    #[save(tagged, all)]
    struct Grown {
        #[save(alias = "gold")]
        coins: u32,
        pets: Vec<Pet>,
        hats: u8,
    }
    after_release::<Released>(1).unwrap();
    after_release::<Grown>(2).unwrap();
    let error = assert_blames(after_release::<Grown>(1), Mismatch, "Grown.hats");
    assert!(error.path().unwrap().ends_with("v1.sav"));
    assert_eq!(after_release::<Released>(0).unwrap_err().kind(), TooNew);
}

#[test]
fn what_loading_would_silently_drop_fails() {
    #[derive(Save, Default)]
    #[save(tagged, all)]
    struct Renamed<P> {
        coins: u32,
        pets: Vec<P>,
    }
    #[derive(Save, Default)]
    #[save(tagged, all, removed(gold: u32, 1..2))]
    struct Declared<P> {
        pets: Vec<P>,
    }
    #[derive(Save, Default)]
    enum FewerPets {
        #[default]
        Cat,
    }
    assert_blames(after_release::<Renamed<Pet>>(2), Mismatch, "Renamed.gold");
    after_release::<Declared<Pet>>(2).unwrap();
    assert_blames(after_release::<Declared<FewerPets>>(2), Mismatch, "FewerPets::Dog");
}

/// How these types are saved is part of each game's own history.
#[test]
fn the_librarys_layouts_of_other_types_never_change() {
    use std::ops::{Bound, Range, RangeFrom, RangeInclusive, RangeTo, RangeToInclusive};
    use std::time::{Duration, SystemTime};

    type Ranges =
        (Range<u8>, RangeInclusive<u8>, RangeFrom<u8>, RangeTo<u8>, RangeToInclusive<u8>, Bound<u8>);
    type Others = (lbp_save::Serialized, uuid::Uuid, glam::Affine2, mint::RowMatrix2x3<f32>);
    type All = (usize, isize, Duration, SystemTime, std::path::PathBuf, Result<u8, u8>, Ranges, Others);

    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/layouts");
    check_history::<All>(game(1), folder).unwrap();
}

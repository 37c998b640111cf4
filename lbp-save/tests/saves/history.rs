//! The test helper that guards released versions.

use lbp_save::ErrorKind::{Mismatch, TooNew};
use lbp_save::{Result, Save, Value};

use crate::{assert_blames, check_history, game};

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

/// Runs itself again, since a test can't set its own environment.
#[test]
fn a_missing_snapshot_is_written_but_under_ci_is_an_error() {
    let Ok(expected) = std::env::var("SNAPSHOTS") else {
        for (ci, snapshots) in [("true", "0"), ("1", "0"), ("", "1"), ("false", "1")] {
            let mut test = std::process::Command::new(std::env::current_exe().unwrap());
            let ran =
                test.arg("a_missing_snapshot").env("CI", ci).env("SNAPSHOTS", snapshots).output().unwrap();
            assert!(String::from_utf8_lossy(&ran.stdout).contains("ok. 1 passed"), "CI={ci}");
        }
        return;
    };
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(lbp_save::check_history::<Released>(game(1), &folder).is_ok(), expected == "1");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count().to_string(), expected);
}

#[test]
fn an_array_may_grow_in_a_new_version_but_not_shrink() {
    assert_eq!(crate::migrate::<[[u8; 3]; 2]>([[1_u8, 2]], 1, 1).unwrap(), [[1, 2, 0], [0; 3]]);
    assert_eq!(crate::migrate::<([u8; 1], u8)>(([0_u8; 0], 7_u8), 1, 2).unwrap(), ([0], 7));
    assert_eq!(crate::migrate::<[u8; 1]>([1_u8, 2], 1, 2).unwrap_err().kind(), Mismatch);
    assert_eq!(crate::migrate::<glam::Vec3>(glam::Vec2::ONE, 1, 2).unwrap_err().kind(), Mismatch);

    let folder = tempfile::tempdir().unwrap();
    check_history::<[bool; 38]>(game(1), &folder).unwrap();
    assert!(
        check_history::<[bool; 48]>(game(1), &folder)
            .unwrap_err()
            .to_string()
            .contains("raise the data version")
    );
    check_history::<[bool; 48]>(game(2), &folder).unwrap();
}

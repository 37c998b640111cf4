//! Other crates' types, by cargo feature and by `with`.

use std::collections::BTreeMap;

use glam::{Affine2, Affine3A, BVec3, DQuat, Mat3, Mat4, Quat, U8Vec4, USizeVec2, Vec2, Vec3, Vec3A};
use lbp_save::ErrorKind::{Custom, Mismatch};
use lbp_save::{Error, Result, Save, via_mint};
use serde_json::json;
use uuid::Uuid;

use crate::{assert_blames, assert_survives, bytes_of, dumped, migrate};

#[test]
fn glams_types_come_back_equal_and_are_saved_as_arrays() {
    let (turn, place) = (Quat::from_rotation_y(1.0), Vec3::new(1.0, 2.0, 3.0));
    assert_survives((Vec3A::from(place), turn, DQuat::IDENTITY, BVec3::new(true, false, true)));
    assert_survives((U8Vec4::new(1, 2, 3, 4), USizeVec2::new(5, 6), Mat3::from_quat(turn)));
    assert_survives((
        Mat4::from_rotation_translation(turn, place),
        Affine3A::from_rotation_translation(turn, place),
    ));
    assert_eq!(bytes_of(Vec2::new(1.0, 2.0)), bytes_of([1.0_f32, 2.0]));
    assert_eq!(
        dumped(Affine2::from_translation(Vec2::new(5.0, 6.0))),
        json!([[1.0, 0.0], [0.0, 1.0], [5.0, 6.0]])
    );
}

#[test]
fn mints_matrices_are_saved_by_columns_however_they_are_held() {
    let rows = mint::RowMatrix2x3::from([[1_u8, 2, 3], [4, 5, 6]]);
    assert_eq!(dumped(rows), json!([[1, 4], [2, 5], [3, 6]]));
    assert_eq!(migrate::<mint::ColumnMatrix2x3<u8>>(rows, 1, 1).unwrap(), rows.into());
    assert_survives((rows, mint::Point2::from([1_u8, 2]), mint::Quaternion::from([1_u8, 2, 3, 4])));
    let angles: mint::EulerAngles<u8, mint::IntraXYZ> = migrate([1_u8, 2, 3], 1, 1).unwrap();
    assert_eq!(dumped(angles), json!([1, 2, 3]));
}

#[test]
fn another_version_of_glam_has_the_same_bytes_through_mint() {
    #[derive(Save, Debug, Default, PartialEq)]
    struct Other(
        #[save(with = via_mint)] other_glam::Vec2,
        #[save(with = via_mint)] other_glam::Quat,
        #[save(with = via_mint)] other_glam::Mat3,
    );
    #[derive(Save, Default)]
    struct Ours(Vec2, Quat, Mat3);

    let cells = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0];
    let ours =
        || Ours(Vec2::new(1.0, 2.0), Quat::from_xyzw(0.0, 0.6, 0.0, 0.8), Mat3::from_cols_array(&cells));
    let other = Other(
        other_glam::vec2(1.0, 2.0),
        other_glam::quat(0.0, 0.6, 0.0, 0.8),
        other_glam::Mat3::from_cols_array(&cells),
    );
    assert_eq!(migrate::<Other>(ours(), 1, 1).unwrap(), other);
    assert_eq!(bytes_of(other), bytes_of(ours()));
}

#[test]
fn a_uuid_is_its_usual_text() {
    let uuid = Uuid::from_u128(0x0123_4567_89ab_cdef_0123_4567_89ab_cdef);
    assert_survives(BTreeMap::from([(uuid, Uuid::max()), (Uuid::nil(), uuid)]));
    assert_eq!(dumped(uuid), "01234567-89ab-cdef-0123-456789abcdef");
    assert_eq!(migrate::<Uuid>(String::from("sword"), 1, 1).unwrap_err().kind(), Mismatch);
}

/// As another crate might have it: no `Save`, no `Default` and no `Clone`.
#[derive(Debug, PartialEq)]
struct Dice {
    sides: u8,
    bonus: u8,
}

const D6: Dice = Dice { sides: 6, bonus: 1 };

mod dice {
    use super::*;

    #[derive(Save, Default)]
    #[save(all)]
    pub struct Saved {
        pub sides: u8,
        #[save(since = 2)]
        pub bonus: u8,
    }

    pub fn to_saved(dice: &Dice) -> Saved {
        Saved { sides: dice.sides, bonus: dice.bonus }
    }

    pub fn from_saved(Saved { sides, bonus }: Saved) -> Result<Dice> {
        if sides == 0 { Err(Error::custom("dice need sides")) } else { Ok(Dice { sides, bonus }) }
    }
}

#[derive(Save, Debug, Default, PartialEq)]
#[save(tagged)]
enum Weapon {
    #[default]
    Fist,
    Sword {
        #[save(with = dice, default = D6, alias = "roll")]
        damage: Dice,
    },
}

#[test]
fn a_with_module_saves_any_type_and_keeps_its_own_history() {
    #[derive(Save, Default)]
    #[save(all)]
    struct OldDice {
        sides: u8,
    }
    #[derive(Save)]
    #[save(no_default)]
    enum OldWeapon {
        Sword { roll: OldDice },
    }
    #[derive(Save)]
    #[save(tagged, no_default)]
    enum Bare {
        Sword,
    }
    let sword = |sides, bonus| Weapon::Sword { damage: Dice { sides, bonus } };
    let old = |sides| OldWeapon::Sword { roll: OldDice { sides } };
    assert_eq!(migrate::<Weapon>(sword(20, 3), 2, 2).unwrap(), sword(20, 3));
    assert_eq!(migrate::<Weapon>(old(8), 1, 2).unwrap(), sword(8, D6.bonus));
    assert_eq!(migrate::<Weapon>(Bare::Sword, 1, 2).unwrap(), Weapon::Sword { damage: D6 });
    assert_blames(migrate::<Weapon>(old(0), 1, 2), Custom, "Weapon::Sword.damage");
}

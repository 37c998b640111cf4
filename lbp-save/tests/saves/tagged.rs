//! Fields matched by name.

use lbp_save::ErrorKind::Mismatch;
use lbp_save::Save;

use crate::{assert_blames, migrate};

#[derive(Save, Default)]
#[save(tagged, all)]
struct OldDoor {
    story: String,
    is_open: bool,
    strength: i32,
    costarring: Vec<u8>,
}

fn old_doors() -> Vec<OldDoor> {
    let door =
        |length| OldDoor { story: "x".repeat(length), is_open: true, strength: -4, costarring: vec![1] };
    // Around each length at which a field's prefix grows.
    [0, 126, 127, 128, 16_381, 16_382, 16_383].map(door).into()
}

#[test]
fn fields_may_move_come_go_and_be_renamed() {
    #[derive(Save, Debug, PartialEq)]
    #[save(tagged, all)]
    struct Door {
        strength: i32,
        /// Has the same hash as `costarring`.
        liquid: Vec<u8>,
        #[save(alias = "is_open")]
        open: bool,
    }
    impl Default for Door {
        fn default() -> Self {
            Self { strength: 0, liquid: vec![7], open: false }
        }
    }
    let doors: Vec<Door> = migrate(old_doors(), 1, 1).unwrap();
    assert_eq!(doors.len(), 7);
    assert!(doors.iter().all(|door| *door == Door { strength: -4, liquid: vec![7], open: true }));
}

#[test]
fn a_changed_type_is_an_error_unless_it_is_converted() {
    #[derive(Save, Default)]
    #[save(tagged, all)]
    struct Careless {
        strength: f32,
    }
    #[derive(Save, Default)]
    #[save(tagged, all, removed(strength: i32, 1..2, convert = Self::convert))]
    struct Careful {
        #[save(since = 2)]
        strength: f32,
    }
    impl Careful {
        fn convert(&mut self, strength: i32) {
            self.strength = strength as f32;
        }
    }
    assert_blames(migrate::<Vec<Careless>>(old_doors(), 1, 2), Mismatch, "Careless.strength");
    assert_eq!(migrate::<Vec<Careful>>(old_doors(), 1, 2).unwrap()[6].strength, -4.0);
}

#[test]
fn a_type_can_become_tagged_and_back() {
    #[derive(Save, Debug, Default, PartialEq)]
    struct Plain(u8, String);
    #[derive(Save, Debug, Default, PartialEq)]
    #[save(tagged)]
    struct Tagged(u8, String);
    assert_eq!(migrate::<Tagged>(Plain(1, "a".into()), 1, 2).unwrap(), Tagged(1, "a".into()));
    assert_eq!(migrate::<Plain>(Tagged(1, "a".into()), 2, 3).unwrap(), Plain(1, "a".into()));
}

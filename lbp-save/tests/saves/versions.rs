//! Positional fields and variants across data versions, and code that has drifted.

use lbp_save::ErrorKind::{Custom, Mismatch, Misuse};
use lbp_save::{Archive, Error, Result, Save};

use crate::{assert_blames, game, migrate};

#[derive(Save, Default)]
#[save(all)]
struct First {
    title: String,
    hearts: u8,
    luck: u8,
}

fn first() -> First {
    First { title: "Ada".into(), hearts: 3, luck: 9 }
}

#[test]
fn fields_are_added_removed_renamed_and_converted() {
    #[derive(Save, Debug, Default, PartialEq)]
    #[save(all, removed(luck: u8, 1..2))]
    struct Third {
        #[save(alias = "title")]
        name: String,
        #[save(removed(hearts: u8, 1..3, convert = Self::convert), since = 3)]
        hearts: f32,
        #[save(since = 2)]
        gold: u32,
    }
    impl Third {
        fn convert(&mut self, hearts: u8) {
            self.hearts = f32::from(hearts) / 2.0;
        }
    }
    let third = |gold| Third { name: "Ada".into(), hearts: 1.5, gold };
    assert_eq!(migrate::<Third>(first(), 1, 3).unwrap(), third(0));
    assert_eq!(migrate::<Third>(third(7), 3, 4).unwrap(), third(7));
    // Saving at a version that the history runs ahead of would drop data without a word.
    assert_blames(game(2).to_bytes(&mut third(7)), Misuse, "Third.hearts");
}

#[test]
fn drift_is_an_error_that_names_the_field() {
    macro_rules! drifted {
        ($blamed:literal, $hint:literal, $($fields:tt)*) => {{
            #[derive(Save, Default)]
            #[save(all)]
            struct Now { $($fields)* }
            let error = assert_blames(migrate::<Now>(first(), 1, 2), Mismatch, $blamed);
            assert!(error.to_string().contains($hint), "{error}");
        }};
    }
    drifted!("Now.gold", "`since`", title: String, gold: u8, hearts: u8, luck: u8);
    drifted!("Now.gold", "`since`", title: String, hearts: u8, luck: u8, gold: u8);
    drifted!("Now.hearts", "removed", title: String, luck: u8);
    drifted!("Now.luck", "removed", title: String, hearts: u8);
    drifted!("Now.luck", "order", title: String, luck: u8, hearts: u8);
    drifted!("Now.name", "`title`", name: String, hearts: u8, luck: u8);
    drifted!("Now.hearts", "has u8 where the code has i8", title: String, hearts: i8, luck: u8);
}

#[derive(Save, Default)]
enum OldItem {
    #[default]
    Sword,
    Potion(u8),
    Key {
        door: u32,
    },
    Map,
}

#[derive(Save, Debug, Default, PartialEq)]
enum Item {
    #[default]
    Bow,
    #[save(removed(door: u32, 1..2, convert = Self::name_door))]
    Key {
        #[save(since = 2)]
        opens: String,
    },
    Sword,
    #[save(alias = "Potion")]
    Flask(u8, #[save(skip)] u8),
}

impl Item {
    fn name_door(&mut self, door: u32) {
        *self = Self::Key { opens: format!("door-{door}") };
    }
}

#[test]
fn variants_are_matched_by_name() {
    let old = vec![OldItem::Sword, OldItem::Potion(4), OldItem::Key { door: 2 }];
    let new = [Item::Sword, Item::Flask(4, 0), Item::Key { opens: "door-2".into() }];
    assert_eq!(migrate::<Vec<Item>>(old, 1, 2).unwrap(), new);
    assert_blames(migrate::<Item>(OldItem::Map, 1, 2), Mismatch, "Item::Map");
}

/// Saves `bonus` in one wrong way for each `FAULT`.
#[derive(Default)]
struct Sometimes<const FAULT: u8> {
    on: bool,
    bonus: u8,
    last: u8,
}

impl<const FAULT: u8> Save for Sometimes<FAULT> {
    fn save(&mut self, archive: &mut Archive) -> Result<()> {
        archive.add(1, "on", &mut self.on)?;
        match (FAULT, self.on) {
            (0 | 2, true) | (1, false) => archive.add(1, "bonus", &mut self.bonus)?,
            (2, false) => archive.add(1, "bonus", &mut 0_i8)?,
            (3, _) if !archive.is_loading() => archive.add(1, "bonus", &mut self.bonus)?,
            (4, _) => (0..2).try_for_each(|_| archive.add(1, "bonus", &mut self.bonus))?,
            _ => {}
        }
        archive.add(1, "last", &mut self.last)
    }
}

#[test]
fn a_conditional_field_is_caught() {
    fn check<const FAULT: u8>() {
        let value = Sometimes::<FAULT> { on: true, bonus: 1, last: 2 };
        assert_blames(migrate::<Sometimes<FAULT>>(value, 1, 1), Misuse, "Sometimes.bonus");
    }
    check::<0>();
    check::<1>();
    check::<2>();
    check::<3>();
    check::<4>();
}

#[test]
fn a_function_can_refuse_a_value() {
    #[derive(Default)]
    struct Percent(u8);
    impl Save for Percent {
        fn save(&mut self, archive: &mut Archive) -> Result<()> {
            archive.add(1, "value", &mut self.0)?;
            if archive.is_loading() && self.0 > 100 { Err(Error::custom("over 100")) } else { Ok(()) }
        }
    }
    #[derive(Save, Default)]
    struct Volume(Percent);
    let error = assert_blames(migrate::<Volume>(Volume(Percent(101)), 1, 1), Custom, "Volume.0");
    assert_eq!(error.to_string(), "`Volume.0`: over 100");
}

#[test]
fn calling_an_enums_function_directly_is_caught() {
    #[derive(Default)]
    struct Hand(OldItem);
    impl Save for Hand {
        fn save(&mut self, archive: &mut Archive) -> Result<()> {
            self.0.save(archive)
        }
    }
    assert_blames(game(1).to_bytes(&mut Hand(OldItem::Map)), Misuse, "Hand");
}

//! `default = expression`, and types without `Default`.

use std::num::NonZero;
use std::time::SystemTime;

use lbp_save::ErrorKind::Mismatch;
use lbp_save::Save;

use crate::{assert_blames, assert_says, assert_survives, bytes_of, check_history, game, migrate};

#[derive(Save, Debug, PartialEq)]
#[save(no_default)]
enum Effect {
    Twice(Box<Effect>),
    Both(Box<Self>, Box<Self>),
    Heal(NonZero<u8>),
}

#[derive(Save, Debug, PartialEq)]
#[save(no_default)]
enum Class {
    Knight,
    Thief,
}

#[derive(Debug, PartialEq)]
struct Handle(u8);

#[derive(Save, Debug, PartialEq)]
#[save(no_default)]
struct Spell<T, Cache> {
    #[save]
    effects: Vec<T>,
    #[save]
    learnt: SystemTime,
    #[save(skip, default = Handle(7))]
    icon: Handle,
    cache: Cache,
}

#[derive(Save, Default)]
#[save(tagged, all)]
struct Old {
    gold: u32,
}

#[test]
fn types_without_default_go_wherever_others_do() {
    let heal = || Box::new(Effect::Heal(NonZero::<u8>::MIN));
    let effects = vec![Effect::Twice(heal()), Effect::Both(heal(), Box::new(Effect::Twice(heal())))];
    assert_survives(Box::new(Spell { effects, learnt: SystemTime::now(), icon: Handle(7), cache: 0_u8 }));
    assert_survives((Some(Class::Thief), [Class::Thief, Class::Knight]));
}

#[test]
fn dropping_default_changes_no_byte() {
    #[derive(Save, Default)]
    enum Defaulted {
        #[default]
        Knight,
        Thief,
    }
    assert_eq!(bytes_of(Class::Thief), bytes_of(Defaulted::Thief));
}

#[test]
fn a_default_stands_only_for_a_field_that_the_save_lacks() {
    #[derive(Save, Debug, Default, PartialEq)]
    #[save(tagged, all)]
    struct New {
        #[save(default = 99)]
        gold: u32,
        #[save(since = 2, default = 3)]
        lives: u8,
        #[save(default = vec!["stick".to_owned()])]
        bag: Vec<String>,
    }
    let (loaded,): (New,) = migrate((Old { gold: 0 },), 1, 2).unwrap();
    assert_eq!(loaded, New { gold: 0, lives: 3, bag: vec!["stick".into()] });
    assert_eq!(migrate::<New>(New::default(), 2, 2).unwrap(), New::default());
}

#[test]
fn a_conversion_comes_after_the_default() {
    #[derive(Save, Default)]
    struct New {
        #[save(removed(gold: u32, 1..2, convert = Self::add_gold), since = 2, default = 100)]
        wealth: u64,
    }
    impl New {
        fn add_gold(&mut self, gold: u32) {
            self.wealth += u64::from(gold);
        }
    }
    assert_eq!(migrate::<New>(Old { gold: 5 }, 1, 2).unwrap().wealth, 105);
}

#[test]
fn a_missing_field_is_never_made_up() {
    #[derive(Save)]
    #[save(all, no_default)]
    struct Since<T> {
        gold: u32,
        #[save(since = 2)]
        class: T,
    }
    #[derive(Save)]
    #[save(tagged, all, no_default)]
    struct Tagged {
        gold: u32,
        class: (u8, [Class; 1]),
    }
    #[derive(Save)]
    #[save(all, no_default)]
    struct Mended {
        gold: u32,
        #[save(since = 2, default = Class::Thief)]
        class: Class,
    }
    let old = || Old { gold: 5 };
    let error = assert_blames(migrate::<Since<Class>>(old(), 1, 2), Mismatch, "Since.class");
    assert_says(&error, "#[save(default = expression)]");
    assert_blames(migrate::<Since<NonZero<u8>>>(old(), 1, 2), Mismatch, "Since.class");
    assert_blames(migrate::<Tagged>(old(), 1, 2), Mismatch, "Tagged.class");
    assert_eq!(migrate::<Since<Option<Class>>>(old(), 1, 2).unwrap().class, None);
    assert_eq!(migrate::<Since<std::ops::Range<u8>>>(old(), 1, 2).unwrap().class, 0..0);
    assert_eq!(migrate::<Mended>(old(), 1, 2).unwrap().class, Class::Thief);

    let folder = tempfile::tempdir().unwrap();
    check_history::<Old>(game(1), &folder).unwrap();
    assert_blames(check_history::<Since<Class>>(game(2), &folder), Mismatch, "Since.class");
    check_history::<Mended>(game(2), &folder).unwrap();
}

//! One slot on two devices, and what a load or a new game leaves behind.

use std::collections::BTreeSet;

use lbp_save::{ErrorKind, Loaded, MemoryStorage, Save, Slots, Storage};

use crate::game;

fn slots(storage: &MemoryStorage) -> Slots {
    Slots::in_storage(game(1), storage.clone())
}

/// As a cloud does that syncs `*.sav`.
fn sync(from: &MemoryStorage, to: &MemoryStorage) {
    let saves =
        |storage: &MemoryStorage| storage.list().unwrap().into_iter().filter(|name| name.ends_with(".sav"));
    saves(to).for_each(|name| to.remove(&name).unwrap());
    saves(from).for_each(|name| to.write(&name, &from.read(&name).unwrap().unwrap()).unwrap());
}

#[test]
fn a_slot_that_meets_a_newer_save_merges_it() {
    let (desk, laptop) = (MemoryStorage::new(), MemoryStorage::new());
    let (mut slot, mut wins) = (slots(&laptop).open(1), BTreeSet::from([1_u8]));
    slot.save(&mut wins).unwrap();
    slots(&desk).open(1).save(&mut BTreeSet::from([2_u8])).unwrap();
    sync(&desk, &laptop);

    assert_eq!(slot.save(&mut wins).unwrap_err().kind(), ErrorKind::Conflict);
    slot.save_merging(&mut wins, BTreeSet::extend).unwrap();
    assert_eq!(slots(&laptop).open(1).load().unwrap().into_value(), Some(BTreeSet::from([1_u8, 2])));

    wins.remove(&1);
    slot.save_merging(&mut wins, BTreeSet::extend).unwrap();
    assert_eq!(wins, BTreeSet::from([2]), "its own last save is no news");
}

#[test]
fn merging_waits_for_the_other_handle_and_spares_a_later_version() {
    let storage = MemoryStorage::new();
    let (mut first, mut second) = (slots(&storage).open(1), slots(&storage).open(1));
    first.save(&mut 1_u8).unwrap();
    assert_eq!(second.catch_up(&mut 0_u8, |_, _| {}).unwrap_err().kind(), ErrorKind::Conflict);
    drop(first);

    let storage = MemoryStorage::new();
    Slots::in_storage(game(2), storage.clone()).open(1).save(&mut 1_u8).unwrap();
    let mut older = slots(&storage).open(1);
    assert_eq!(older.save_merging(&mut 0_u8, |_, _| {}).unwrap_err().kind(), ErrorKind::TooNew);
    assert_eq!(older.start_over().unwrap_err().kind(), ErrorKind::TooNew);
}

#[test]
fn a_slot_deleted_on_one_device_stays_deleted_on_another() {
    let (desk, laptop) = (MemoryStorage::new(), MemoryStorage::new());
    let mut slot = slots(&laptop).open(1);
    [1_u8, 2].iter_mut().for_each(|value| slot.save(value).unwrap());
    drop(slot);
    sync(&laptop, &desk);
    slots(&desk).open(1).delete().unwrap();
    sync(&desk, &laptop);

    assert!(matches!(slots(&laptop).open(1).load::<u8>(), Ok(Loaded::Missing)));
    assert!(slots(&laptop).list::<()>().unwrap().is_empty());
    let mut slot = slots(&laptop).create().unwrap();
    slot.save(&mut 9_u8).unwrap();
    assert_eq!((slot.number(), laptop.list().unwrap()), (1, vec!["slot-1.sav".to_owned()]));
}

#[test]
fn a_new_game_needs_no_load_and_makes_the_old_save_the_backup() {
    let storage = MemoryStorage::new();
    slots(&storage).open(1).save(&mut String::from("old")).unwrap();
    let mut slot = slots(&storage).open(1);
    slot.start_over().unwrap();
    slot.save(&mut 1_u8).unwrap();
    assert_eq!(game(1).from_bytes::<String>(&storage.read("slot-1.bak").unwrap().unwrap()).unwrap(), "old");
}

#[test]
fn a_load_reports_the_tagged_fields_that_it_skips() {
    #[derive(Save, Default)]
    #[save(tagged, all)]
    struct Old {
        gold: u8,
        hearts: u8,
    }
    #[derive(Save, Default)]
    #[save(tagged, all)]
    struct Hero {
        hearts: u8,
    }
    let mut slot = slots(&MemoryStorage::new()).open(1);
    slot.save(&mut Old::default()).unwrap();
    let _ = slot.load::<Hero>().unwrap();
    assert_eq!(slot.skipped_fields(), ["Hero.gold"]);
    let _ = slot.load::<Old>().unwrap();
    assert!(slot.skipped_fields().is_empty());
}

//! Slots on the real file system.

use std::fs;

use lbp_save::{ErrorKind, Game, Loaded, Result, Slots, verify};
use tempfile::TempDir;

use crate::game;

fn save(game: Game, folder: &TempDir, mut value: u32) -> Result<()> {
    let mut slot = Slots::new(game, folder).open(1);
    let _ = slot.load::<u32>();
    slot.save(&mut value)
}

/// A folder whose slot 1 holds 2, with 1 as its backup.
fn saved_twice(game: Game) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    (1..=2).for_each(|value| save(game, &folder, value).unwrap());
    folder
}

fn load(folder: &TempDir) -> Result<Loaded<u32>> {
    Slots::new(game(1), folder).open(1).load()
}

fn read(folder: &TempDir, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

fn value_in(folder: &TempDir, name: &str) -> u32 {
    game(9).from_bytes(&read(folder, name)).unwrap()
}

#[test]
fn looking_creates_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let slots = Slots::new(game(1), folder.path().join("a/b"));
    assert!(matches!(slots.open(1).load::<u32>(), Ok(Loaded::Missing)));
    assert!(slots.list::<()>().unwrap().is_empty());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn slots_are_numbered_listed_and_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let slots = Slots::new(game(1), folder.path().join("a/b"));
    let unsaved = slots.create().unwrap();
    for mut number in 2..=11_u32 {
        slots.create().unwrap().save_with_summary(&mut (), &mut number).unwrap();
    }
    slots.open(3).delete().unwrap();
    fs::write(slots.folder().join("slot-04.sav"), "not ours").unwrap();
    fs::write(slots.open(11).path(), "damaged").unwrap();

    let summaries: Vec<_> = (slots.list::<u32>().unwrap().into_iter())
        .map(|(number, info)| (number, info.map(|info| info.summary).map_err(|error| error.kind())))
        .collect();
    let sound = [2, 4, 5, 6, 7, 8, 9, 10].map(|number| (number, Ok(Some(number))));
    assert_eq!(summaries, [&sound[..], &[(11, Err(ErrorKind::Corrupt))]].concat());
    assert_eq!((unsaved.number(), slots.create().unwrap().number()), (1, 3));
}

#[test]
fn a_damaged_save_is_recovered_kept_aside_and_never_made_the_backup() {
    let folder = saved_twice(game(1));
    for (round, kept) in [(0, "slot-1.corrupt.kept"), (1, "slot-1.corrupt-2.kept")] {
        fs::write(folder.path().join("slot-1.sav"), [round; 80]).unwrap();
        let Ok(Loaded::Recovered { value: 1, cause }) = load(&folder) else { panic!("not recovered") };
        assert!(cause.path().unwrap().ends_with("slot-1.sav"));
        assert!(Slots::new(game(1), &folder).list::<()>().unwrap().remove(0).1.unwrap().from_backup);
        save(game(1), &folder, 3).unwrap();
        assert_eq!((value_in(&folder, "slot-1.sav"), value_in(&folder, "slot-1.bak")), (3, 1));
        assert_eq!(read(&folder, kept), [round; 80]);
        assert_eq!(verify(&read(&folder, "slot-1.sav")).unwrap().generation, 2);
    }
}

#[test]
fn a_too_new_or_foreign_save_is_neither_bypassed_nor_overwritten() {
    for (writer, kind) in [(game(2), ErrorKind::TooNew), (Game::new("other", 1), ErrorKind::Foreign)] {
        let folder = saved_twice(game(1));
        let bytes = writer.to_bytes(&mut 3_u32).unwrap();
        fs::write(folder.path().join("slot-1.sav"), &bytes).unwrap();
        assert_eq!(load(&folder).unwrap_err().kind(), kind);
        assert_eq!(save(game(1), &folder, 4).unwrap_err().kind(), kind);
        assert_eq!(read(&folder, "slot-1.sav"), bytes);
    }
}

#[test]
fn a_too_new_backup_is_not_lost_either() {
    let folder = saved_twice(game(2));
    fs::write(folder.path().join("slot-1.sav"), "damaged").unwrap();
    assert_eq!(load(&folder).unwrap_err().kind(), ErrorKind::TooNew);
    assert_eq!(save(game(1), &folder, 4).unwrap_err().kind(), ErrorKind::Conflict);
    fs::write(folder.path().join("slot-1.sav"), game(1).to_bytes(&mut 3_u32).unwrap()).unwrap();
    save(game(1), &folder, 4).unwrap();
    assert_eq!(value_in(&folder, "slot-1.v2.kept"), 1);
}

#[test]
fn the_last_save_of_an_older_version_is_kept() {
    let folder = saved_twice(game(1));
    (3..6).for_each(|value| save(game(2), &folder, value).unwrap());
    assert_eq!(value_in(&folder, "slot-1.v1.kept"), 2);
}

#[test]
fn a_save_that_was_not_loaded_is_not_overwritten() {
    let folder = saved_twice(game(1));
    let mut slot = Slots::new(game(1), &folder).open(1);
    assert_eq!(slot.save(&mut 9_u32).unwrap_err().kind(), ErrorKind::Conflict);
    assert_eq!(slot.load::<String>().unwrap_err().kind(), ErrorKind::Mismatch);
    assert_eq!(slot.save(&mut 9_u32).unwrap_err().kind(), ErrorKind::Conflict);
    assert!(matches!(slot.load::<u32>(), Ok(Loaded::Latest(2))));
    save(game(1), &folder, 3).unwrap();
    assert_eq!(slot.save(&mut 9_u32).unwrap_err().kind(), ErrorKind::Conflict);
    assert!(matches!(slot.load::<u32>(), Ok(Loaded::Latest(3))));
    slot.save(&mut 4_u32).unwrap();
}

#[test]
fn a_slot_in_use_can_be_read_but_not_written() {
    let folder = tempfile::tempdir().unwrap();
    let slots = Slots::new(game(1), &folder);
    let mut holder = slots.create().unwrap();
    holder.save(&mut 1_u32).unwrap();
    assert!(matches!(load(&folder), Ok(Loaded::Latest(1))));
    assert_eq!(save(game(1), &folder, 2).unwrap_err().kind(), ErrorKind::Conflict);
    assert_eq!(slots.open(1).delete().unwrap_err().kind(), ErrorKind::Conflict);
    drop(holder);
    save(game(1), &folder, 2).unwrap();
}

#[test]
fn racing_writers_lose_no_update_and_readers_always_find_a_save() {
    let folder = saved_twice(game(1));
    let increment = || {
        let mut slot = Slots::new(game(1), &folder).open(1);
        let mut value = slot.load::<u32>().unwrap().into_value().unwrap() + 1;
        slot.save(&mut value).inspect_err(|error| assert_eq!(error.kind(), ErrorKind::Conflict)).is_ok()
    };
    let successes: usize = std::thread::scope(|scope| {
        let threads = [(); 3].map(|()| scope.spawn(|| (0..40).filter(|_| increment()).count()));
        threads.into_iter().map(|thread| thread.join().unwrap()).sum()
    });
    assert_eq!(value_in(&folder, "slot-1.sav") as usize, 2 + successes);
}

#[test]
fn an_unreadable_save_is_an_io_error_and_a_bad_id_names_no_folder() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("slot-1.sav")).unwrap();
    assert_eq!(load(&folder).unwrap_err().kind(), ErrorKind::Io);
    for id in ["", "..", "a/b", "c:"] {
        assert_eq!(Slots::in_user_folder(Game::new(id, 1)).unwrap_err().kind(), ErrorKind::Misuse);
    }
}

//! Saving on another thread.

use std::io;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};

use lbp_save::{ErrorKind, Loaded, MemoryStorage, SaveStatus, Slot, Slots, Storage};

use crate::storage::load;
use crate::{assert_says, game};

/// Tells the test of each value that it is about to store as the save, and waits for the outcome.
struct Gated {
    files: MemoryStorage,
    arrivals: Sender<u32>,
    outcomes: Mutex<Receiver<Outcome>>,
}

type Outcome = fn() -> io::Result<()>;

impl Storage for Gated {
    fn list(&self) -> io::Result<Vec<String>> {
        self.files.list()
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.files.read(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        if name.ends_with(".sav") && self.arrivals.send(game(1).from_bytes(bytes).unwrap()).is_ok() {
            let outcome = self.outcomes.lock().unwrap().recv();
            outcome.map_or(Ok(()), |outcome| outcome())?;
        }
        self.files.write(name, bytes)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.files.remove(name)
    }
}

/// The gate is open once `outcomes` is dropped, so that goes before the slot.
struct Rig {
    outcomes: Sender<Outcome>,
    arrivals: Receiver<u32>,
    files: MemoryStorage,
    slot: Slot,
}

fn rig() -> Rig {
    let (files, arrivals, outcomes) = (MemoryStorage::new(), mpsc::channel(), mpsc::channel());
    let gated = Gated { files: files.clone(), arrivals: arrivals.0, outcomes: Mutex::new(outcomes.1) };
    Rig { outcomes: outcomes.0, arrivals: arrivals.1, files, slot: Slots::in_storage(game(1), gated).open(1) }
}

fn settled(slot: &Slot) -> SaveStatus {
    loop {
        match slot.status() {
            SaveStatus::Writing => std::thread::yield_now(),
            status => return status,
        }
    }
}

fn failed_once(outcome: Outcome) -> (Rig, lbp_save::Error) {
    let mut rig = rig();
    rig.outcomes.send(outcome).unwrap();
    rig.slot.save_in_background(&mut 1_u32).unwrap();
    let SaveStatus::Failed(error) = settled(&rig.slot) else { panic!("the failure went unreported") };
    (rig, error)
}

const FULL: Outcome = || Err(io::ErrorKind::StorageFull.into());

#[test]
fn the_game_runs_on_while_the_storage_is_stuck_and_the_newest_save_lands_last() {
    let Rig { mut slot, files, arrivals, outcomes } = rig();
    slot.save_in_background(&mut 1_u32).unwrap();
    assert_eq!(arrivals.recv(), Ok(1));
    (2..=5).for_each(|mut value: u32| slot.save_in_background(&mut value).unwrap());
    assert!(matches!(slot.status(), SaveStatus::Writing));
    assert_eq!(load(&files).unwrap(), None);

    drop(outcomes);
    assert!(matches!(settled(&slot), SaveStatus::Saved));
    assert_eq!(arrivals.try_iter().collect::<Vec<_>>(), [5]);
    assert_eq!(load(&files).unwrap(), Some(5));
}

#[test]
fn dropping_a_slot_stores_its_last_save_and_frees_it() {
    let folder = tempfile::tempdir().unwrap();
    let slots = Slots::new(game(1), &folder);
    for round in 0..3_u32 {
        let mut slot = slots.open(1);
        assert_eq!(slot.load().unwrap().into_value(), (round * 10).checked_sub(1));
        for mut value in round * 10..round * 10 + 10 {
            slot.save_in_background_with_summary(&mut value, &mut { round }).unwrap();
        }
    }
    assert_eq!(slots.list::<u32>().unwrap().remove(0).1.unwrap().summary, Some(2));
}

#[test]
fn a_failure_stays_reported_until_flushing_stores_the_save() {
    let (mut rig, error) = failed_once(FULL);
    assert_eq!(error.io_kind(), Some(io::ErrorKind::StorageFull));
    assert!(matches!(rig.slot.status(), SaveStatus::Failed(_)));
    rig.outcomes.send(FULL).unwrap();
    assert_eq!(rig.slot.flush().unwrap_err().kind(), ErrorKind::Io);
    rig.outcomes.send(|| Ok(())).unwrap();
    rig.slot.flush().unwrap();
    assert!(matches!(rig.slot.status(), SaveStatus::Saved));
    assert_eq!(load(&rig.files).unwrap(), Some(1));
}

#[test]
fn a_failed_save_is_tried_again_at_exit() {
    let (rig, _) = failed_once(FULL);
    let files = rig.files.clone();
    drop(rig);
    assert_eq!(load(&files).unwrap(), Some(1));
}

#[test]
fn a_failed_save_never_comes_back_over_what_followed_it() {
    type Follow = fn(&mut Slot);
    let followers: [(Follow, Option<u32>); 3] = [
        (|slot| slot.save(&mut 2_u32).unwrap(), Some(2)),
        (|slot| slot.delete().unwrap(), None),
        (|slot| assert!(matches!(slot.load::<u32>(), Ok(Loaded::Missing))), None),
    ];
    for (follow, expected) in followers {
        let (Rig { mut slot, files, outcomes, .. }, _) = failed_once(FULL);
        drop(outcomes);
        follow(&mut slot);
        drop(slot);
        assert_eq!(load(&files).unwrap(), expected);
    }
}

#[test]
fn loading_and_plain_saves_wait_their_turn() {
    let mut slot = Slots::in_storage(game(1), MemoryStorage::new()).open(1);
    for mut value in 0..50_u32 {
        slot.save_in_background(&mut (value + 100)).unwrap();
        slot.save(&mut value).unwrap();
        assert_eq!(slot.load().unwrap().into_value(), Some(value));
        slot.save_in_background(&mut (value + 200)).unwrap();
        assert_eq!(slot.load().unwrap().into_value(), Some(value + 200));
    }
}

#[test]
fn a_storage_that_panics_is_a_failure_like_any_other() {
    let (mut rig, error) = failed_once(|| panic!("a bug in the storage"));
    assert_says(&error, "slot-1.sav: the storage panicked");
    rig.outcomes.send(|| Ok(())).unwrap();
    rig.slot.flush().unwrap();
    assert_eq!(load(&rig.files).unwrap(), Some(1));
}

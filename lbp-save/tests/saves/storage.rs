//! Slots in a storage that is not a folder.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind::PermissionDenied, ErrorKind::QuotaExceeded};
use std::sync::{Arc, Mutex};

use lbp_save::{ErrorKind, Loaded, MemoryStorage, Result, Slot, Slots, Storage};

use crate::{assert_says, game};

fn open(storage: &(impl Storage + Clone + 'static)) -> Slot {
    Slots::in_storage(game(1), storage.clone()).open(1)
}

pub fn load(storage: &(impl Storage + Clone + 'static)) -> Result<Option<u32>> {
    open(storage).load().map(Loaded::into_value)
}

/// Only the four methods that a storage needs, and a power cut that can tear a write.
#[derive(Clone, Default)]
struct Cloud(Arc<Mutex<CloudState>>);

#[derive(Clone, Default)]
struct CloudState {
    files: BTreeMap<String, Vec<u8>>,
    /// How many more operations succeed.
    power: Option<usize>,
    /// What the write that the cut strikes makes of its file.
    fate: Option<Fate>,
}

type Fate = fn(old: Option<Vec<u8>>, new: &[u8]) -> Option<Vec<u8>>;

impl Cloud {
    fn operate<T>(&self, operation: impl FnOnce(&mut BTreeMap<String, Vec<u8>>) -> T) -> io::Result<T> {
        let mut state = self.0.lock().unwrap();
        if state.power == Some(0) {
            state.fate = None;
            return Err(io::Error::other("the power is off"));
        }
        state.power = state.power.map(|left| left - 1);
        Ok(operation(&mut state.files))
    }

    fn copy(&self, power: Option<usize>, fate: Option<Fate>) -> Self {
        Self(Arc::new(Mutex::new(CloudState { files: self.0.lock().unwrap().files.clone(), power, fate })))
    }
}

impl Storage for Cloud {
    fn list(&self) -> io::Result<Vec<String>> {
        self.operate(|files| files.keys().cloned().collect())
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.operate(|files| files.get(name).cloned())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        if let CloudState { files, power: Some(0), fate: Some(fate) } = &mut *self.0.lock().unwrap() {
            let left = fate(files.remove(name), bytes);
            files.extend(left.map(|left| (name.to_owned(), left)));
        }
        self.operate(|files| drop(files.insert(name.to_owned(), bytes.to_vec())))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.operate(|files| drop(files.remove(name)))
    }
}

type Way = fn(&mut Slot, u32) -> Result<()>;

const WAYS: [Way; 2] = [
    |slot, mut value| slot.save(&mut value),
    |slot, mut value| slot.save_in_background(&mut value).and_then(|()| slot.flush()),
];

/// Saves `value` with the power cut at each operation in turn, and gives every storage that results.
fn cut_everywhere(start: &Cloud, value: u32, save: Way, fate: Fate) -> Vec<Cloud> {
    let old = load(start).unwrap();
    let mut outcomes = Vec::new();
    for power in 0.. {
        let cloud = start.copy(Some(power), Some(fate));
        let mut slot = open(&cloud);
        let is_saved = slot.load::<u32>().and_then(|_| save(&mut slot, value)).is_ok();
        let after = cloud.copy(None, None);
        let loaded = load(&after).unwrap();
        assert!(loaded == Some(value) || (!is_saved && loaded == old), "{loaded:?} after {power} operations");
        outcomes.push(after);
        if is_saved {
            break;
        }
    }
    outcomes
}

#[test]
fn two_power_cuts_at_any_operations_leave_the_old_save_or_the_new() {
    let whole: [Fate; 2] = [|old, _| old, |_, new| Some(new.to_vec())];
    let torn: [Fate; 3] =
        [|_, _| None, |_, new| Some(new[..new.len() / 2].to_vec()), |_, new| Some(vec![0; new.len()])];
    for earlier_saves in 0..3 {
        let start = Cloud::default();
        let mut slot = open(&start);
        (0..earlier_saves).for_each(|mut value: u32| slot.save(&mut value).unwrap());
        // A torn first save has no backup to give way to.
        let fates = whole.iter().chain(if earlier_saves > 0 { &torn[..] } else { &[] });
        for (&fate, save) in fates.flat_map(|fate| WAYS.map(|save| (fate, save))) {
            let outcomes = cut_everywhere(&start, 100, save, fate);
            assert!(outcomes.len() > 3);
            outcomes.iter().for_each(|after| drop(cut_everywhere(after, 200, save, fate)));
        }
    }
}

#[test]
fn a_torn_write_can_be_repeated() {
    for (power, save) in (0..5).flat_map(|power| WAYS.map(|save| (power, save))) {
        let cloud = Cloud::default();
        let mut slot = open(&cloud);
        save(&mut slot, 1).unwrap();
        cloud.0.lock().unwrap().power = Some(power);
        cloud.0.lock().unwrap().fate = Some(|_, new| Some(new[..20].to_vec()));
        save(&mut slot, 2).unwrap_err();
        cloud.0.lock().unwrap().power = None;
        save(&mut slot, 3).unwrap();
        assert!(matches!(slot.load(), Ok(Loaded::Latest(3_u32))));
    }
}

#[test]
fn a_second_writer_is_a_conflict_with_locks_or_without() {
    fn check(storage: impl Storage + Clone + 'static, words: &str) {
        let (mut first, mut second) = (open(&storage), open(&storage));
        first.save(&mut 1_u32).unwrap();
        assert_eq!(second.load().unwrap().into_value(), Some(1_u32));
        first.save(&mut 2_u32).unwrap();
        let error = second.save(&mut 3_u32).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Conflict);
        assert_says(&error, words);
        assert_eq!(load(&storage).unwrap(), Some(2));
    }
    check(MemoryStorage::new(), "in use");
    check(Cloud::default(), "changed since it was loaded");
}

#[test]
fn a_full_or_blocked_storage_gives_a_typed_error_and_loses_nothing() {
    let storage = MemoryStorage::new();
    let mut slot = open(&storage);
    slot.save(&mut 1_u32).unwrap();
    storage.set_quota(Some(100));
    let error = slot.save(&mut 2_u32).unwrap_err();
    assert_eq!((error.kind(), error.io_kind()), (ErrorKind::Io, Some(QuotaExceeded)));
    assert_says(&error, "slot-1.sav: cannot write");

    storage.set_failure(Some(PermissionDenied));
    assert_eq!(load(&storage).unwrap_err().io_kind(), Some(PermissionDenied));
    storage.set_failure(None);
    assert_eq!(load(&storage).unwrap(), Some(1));
}

#[test]
fn slots_are_created_listed_kept_aside_and_deleted_as_in_a_folder() {
    let storage = MemoryStorage::new();
    storage.write("notes.txt", b"not ours").unwrap();
    open(&storage).save(&mut 1_u32).unwrap();
    let slots = Slots::in_storage(game(2), storage.clone());
    slots.create().unwrap().save_with_summary(&mut 2_u32, &mut 9_u8).unwrap();
    let listed =
        slots.list::<u8>().unwrap().into_iter().map(|(number, info)| (number, info.unwrap().summary));
    assert_eq!(listed.collect::<Vec<_>>(), [(1, None), (2, Some(9))]);

    let mut slot = slots.open(1);
    assert_eq!(slot.load().unwrap().into_value(), Some(1_u32));
    slot.save(&mut 3_u32).unwrap();
    assert_eq!(load(&storage).unwrap_err().kind(), ErrorKind::TooNew);
    slot.delete().unwrap();
    assert_eq!(storage.list().unwrap(), ["notes.txt", "slot-1.deleted.sav", "slot-1.v1.kept", "slot-2.sav"]);
}

#[test]
fn handles_cross_threads_and_unwinding() {
    fn shared<T: Send + Sync + Unpin>(value: T) -> T {
        value
    }
    let slots = shared(Slots::in_storage(game(1), MemoryStorage::new()));
    let mut slot = shared(slots.open(1));
    std::thread::spawn(move || slot.save(&mut 4_u32)).join().unwrap().unwrap();
    let loaded = std::panic::catch_unwind(|| slots.open(1).load().unwrap().into_value());
    assert_eq!(loaded.unwrap(), Some(4_u32));
}

#[test]
fn a_storage_can_be_chosen_at_run_time_and_keeps_its_locks() {
    let chosen: Arc<Box<dyn Storage>> = Arc::new(Box::new(MemoryStorage::default()));
    let mut first = open(&chosen);
    first.save(&mut 7_u32).unwrap();
    let mut second = open(&chosen);
    assert_eq!(second.load().unwrap().into_value(), Some(7_u32));
    assert_eq!(second.save(&mut 8_u32).unwrap_err().kind(), ErrorKind::Conflict);
}

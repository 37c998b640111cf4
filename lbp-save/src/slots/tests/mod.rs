//! Slots under power cuts and failing disks. The tests on real files are in `tests/saves/slots.rs`.

mod readers;
mod simulated;

use std::collections::BTreeSet;
use std::io::ErrorKind::{PermissionDenied, StorageFull};
use std::path::Path;
use std::sync::Arc;

use simulated::{SimulatedDisk, State};

use crate::storage::Folder;
use crate::{ErrorKind, Game, Loaded, Result, Slot, Slots};

const OLD_GAME: Game = Game::new("test", 1);
const GAME: Game = Game::new("test", 2);
const NEW: u32 = 1000;

fn mount(game: Game, state: State) -> (Slots, Arc<SimulatedDisk>) {
    let disk = Arc::new(SimulatedDisk::new(state));
    (Slots::on(game, Folder { path: "/data/game/saves".into(), system: disk.clone() }), disk)
}

fn load(state: &State) -> Result<Option<u32>> {
    mount(GAME, state.restarted()).0.open(1).load().map(Loaded::into_value)
}

/// Loads, and saves even over damage, as a game that offers a fresh start would.
fn load_and_save(slot: &mut Slot, mut value: u32) -> Result<()> {
    match slot.load::<u32>() {
        Err(error) if error.kind() != ErrorKind::Corrupt => Err(error),
        _ => slot.save(&mut value),
    }
}

/// The same, with the other thread doing the writing.
fn load_and_save_in_background(slot: &mut Slot, mut value: u32) -> Result<()> {
    match slot.load::<u32>() {
        Err(error) if error.kind() != ErrorKind::Corrupt => Err(error),
        _ => slot.save_in_background(&mut value).and_then(|()| slot.flush()),
    }
}

struct Start {
    state: State,
    /// Files that must outlive any save.
    precious: Vec<Vec<u8>>,
}

fn start(game: Game, saves: u32, damaged: &[&str]) -> Start {
    let (slots, disk) = mount(game, State::default());
    (1..=saves).for_each(|value| load_and_save(&mut slots.open(1), value).unwrap());
    let mut state = disk.state().restarted();
    let damage = |name: &&str| state.damage(&Path::new("/data/game/saves").join(name));
    let mut precious: Vec<_> = damaged.iter().map(damage).collect();
    if game == OLD_GAME {
        let last = load(&state).unwrap();
        precious.extend(state.contents().into_iter().filter(|bytes| GAME.from_bytes(bytes).ok() == last));
    }
    Start { state, precious }
}

fn starts() -> Vec<Start> {
    vec![
        start(GAME, 0, &[]),
        start(GAME, 1, &[]),
        start(GAME, 2, &[]),
        start(GAME, 2, &["slot-1.sav"]),
        start(GAME, 2, &["slot-1.sav", "slot-1.bak"]),
        start(OLD_GAME, 2, &[]),
        start(OLD_GAME, 2, &["slot-1.sav"]),
    ]
}

/// Runs `action` with the power cut before each operation in turn, and once to its end.
fn cut_everywhere(state: &State, action: impl Fn(&Slots) -> Result<()>) -> Vec<(bool, State)> {
    let mut runs = Vec::new();
    for cut in 0.. {
        let mut state = state.restarted();
        state.power_cut_at = Some(cut);
        let (slots, disk) = mount(GAME, state);
        let finished = action(&slots).inspect_err(|error| assert_eq!(error.kind(), ErrorKind::Io)).is_ok();
        runs.push((finished, disk.state().clone()));
        if finished {
            break;
        }
    }
    runs
}

/// Counts the outcomes of cutting the power during a save that break a promise.
fn losses(start: &Start, value: u32) -> usize {
    losses_by(load_and_save, start, value)
}

fn losses_by(save: fn(&mut Slot, u32) -> Result<()>, start: &Start, value: u32) -> usize {
    let outcome = |state: &State| load(state).map_err(|error| error.kind());
    // A save that was never reported as saved may still be undone by this cut.
    let old: Vec<_> = start.state.after_power_cut().iter().map(outcome).collect();
    let mut losses = 0;
    for (finished, state) in cut_everywhere(&start.state, |slots| save(&mut slots.open(1), value)) {
        for after in state.after_power_cut() {
            let loaded = outcome(&after);
            let is_right = loaded == Ok(Some(value)) || (!finished && old.contains(&loaded));
            let is_kept = start.precious.iter().all(|bytes| after.contents().contains(bytes));
            losses += usize::from(!is_right || !is_kept);
        }
    }
    losses
}

#[test]
fn a_power_cut_at_any_operation_leaves_the_old_save_or_the_new() {
    for (index, start) in starts().iter().enumerate() {
        assert_eq!(losses(start, NEW), 0, "start {index}");
        assert_eq!(losses_by(load_and_save_in_background, start, NEW), 0, "start {index}, in the background");
    }
}

#[test]
fn without_either_sync_a_power_cut_loses_saves() {
    for sync in ["sync_file", "sync_folder"] {
        for saves in [0, 2] {
            let mut start = start(GAME, saves, &[]);
            start.state.ignored = Some(sync);
            assert!(losses(&start, NEW) > 0, "{sync} makes no difference after {saves} saves");
            assert!(losses_by(load_and_save_in_background, &start, NEW) > 0, "{sync}, in the background");
        }
    }
}

#[test]
fn a_killed_game_or_a_power_cut_then_another_cut_loses_nothing() {
    for saves in [0, 2] {
        let first = start(GAME, saves, &[]).state;
        for (_, killed) in cut_everywhere(&first, |slots| load_and_save(&mut slots.open(1), NEW)) {
            for state in killed.after_power_cut().into_iter().chain([killed.restarted()]) {
                assert_eq!(losses(&Start { state, precious: Vec::new() }, NEW + 1), 0, "{:?}", killed.log);
            }
        }
    }
}

#[test]
fn a_power_cut_while_deleting_never_revives_the_backup() {
    for (finished, state) in cut_everywhere(&start(GAME, 2, &[]).state, |slots| slots.open(1).delete()) {
        for after in state.after_power_cut() {
            let loaded = load(&after).unwrap();
            assert!(loaded.is_none() || (!finished && loaded == Some(2)), "{loaded:?}");
        }
    }
}

#[test]
fn the_power_is_cut_at_every_kind_of_operation() {
    let runs = cut_everywhere(&start(GAME, 2, &[]).state, |slots| {
        slots.create()?.save(&mut 1_u32)?;
        load_and_save(&mut slots.open(1), NEW)
    });
    let cut_at = |(_, state): &(bool, State)| state.log.get(state.power_cut_at?).copied();
    let kinds: BTreeSet<_> = runs.iter().filter_map(cut_at).collect();
    let all = "create_folder length list lock read remove rename sync_file sync_folder write";
    assert_eq!(kinds, all.split(' ').collect());
    for after in runs.iter().flat_map(|(_, state)| state.after_power_cut()) {
        assert!(matches!(load(&after), Ok(Some(2 | NEW))));
    }
}

#[test]
fn a_save_that_fails_at_any_operation_can_be_repeated() {
    for start in starts() {
        for failing in 0.. {
            let (slots, disk) = mount(GAME, start.state.restarted());
            let mut slot = slots.open(1);
            let _ = slot.load::<u32>();
            let at = disk.state().log.len() + failing;
            disk.state().failures.push((at, StorageFull));
            let Err(error) = slot.save(&mut { NEW }) else {
                assert!(disk.state().log.len() <= at, "a failure went unreported");
                break;
            };
            assert_eq!(error.io_kind(), Some(StorageFull));
            assert!(error.to_string().contains("free some disk space"), "{error}");
            slot.save(&mut (NEW + 1)).unwrap();
            for after in disk.state().after_power_cut() {
                assert_eq!(load(&after).unwrap(), Some(NEW + 1));
                assert!(start.precious.iter().all(|bytes| after.contents().contains(bytes)));
            }
        }
    }
}

#[test]
fn a_denied_rename_is_retried() {
    let state = start(GAME, 2, &[]).state;
    let (slots, disk) = mount(GAME, state.restarted());
    load_and_save(&mut slots.open(1), NEW).unwrap();
    let rename = disk.state().log.iter().rposition(|&operation| operation == "rename").unwrap();

    let (slots, disk) = mount(GAME, state.restarted());
    disk.state().failures = vec![(rename, PermissionDenied), (rename + 1, PermissionDenied)];
    load_and_save(&mut slots.open(1), NEW).unwrap();
    assert_eq!(disk.state().log[rename..rename + 3], ["rename"; 3]);
    assert_eq!(load(&disk.state()).unwrap(), Some(NEW));
}

#[test]
fn a_failed_read_is_neither_missing_nor_a_reason_to_use_the_backup() {
    for failing in 0..2 {
        let (slots, disk) = mount(GAME, start(GAME, 2, &[]).state);
        disk.state().failures.push((failing, std::io::ErrorKind::Other));
        let mut slot = slots.open(1);
        assert_eq!(slot.load::<u32>().unwrap_err().kind(), ErrorKind::Io);
        assert_eq!(slot.save(&mut 0_u32).unwrap_err().kind(), ErrorKind::Conflict);
    }
}

#[test]
fn listing_reads_only_the_head() {
    let (slots, disk) = mount(GAME, State::default());
    slots.open(1).save_with_summary(&mut vec![7_u8; 100_000], &mut 5_u32).unwrap();
    disk.state().bytes_read = 0;
    assert_eq!(slots.list::<u32>().unwrap().remove(0).1.unwrap().summary, Some(5));
    assert!(disk.state().bytes_read < 200);
}

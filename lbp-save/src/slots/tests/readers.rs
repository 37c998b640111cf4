//! Loading and listing while another process saves.

use super::simulated::{Snapshot, State};
use super::{GAME, mount, start};
use crate::{Loaded, Slots};

/// The disk before two more saves, and after each change that they make to its files' names.
fn moments(earlier_saves: u32) -> Vec<Snapshot> {
    let (slots, disk) = mount(GAME, start(GAME, earlier_saves, &[]).state);
    let mut slot = slots.open(1);
    let _ = slot.load::<u32>().unwrap();
    disk.state().history = Some(Vec::new());
    for value in [earlier_saves + 1, earlier_saves + 2] {
        // Each head is longer than the last.
        slot.save_with_summary(&mut { value }, &mut "x".repeat(value as usize * 10)).unwrap();
    }
    disk.state().history.take().unwrap()
}

/// Runs `read` with the disk moving on through `moments` up to three times, at any of its operations.
/// `read` is also given the first moment that it sees.
fn at_every_timing(moments: &[Snapshot], timing: &[(usize, usize)], read: &impl Fn(&Slots, usize)) {
    let mut state = State::default();
    state.meanwhile =
        timing.iter().map(|&(operation, moment)| (operation, moments[moment].clone())).collect();
    let (slots, disk) = mount(GAME, state);
    read(&slots, timing[0].1);
    let operations = disk.state().log.len();
    let (last_operation, last_moment) = timing[timing.len() - 1];
    if timing.len() > 3 {
        return;
    }
    for operation in last_operation + 1..operations {
        for moment in last_moment + 1..moments.len() {
            at_every_timing(moments, &[timing, &[(operation, moment)]].concat(), read);
        }
    }
}

/// `read` gives the number of the save that it found. No save that had ended before it may be missed.
fn assert_never_stale(read: impl Fn(&Slots) -> u32) {
    // Writing the temporary file, and two renames.
    const MOMENTS_IN_A_SAVE: usize = 3;
    for earlier_saves in [1, 2] {
        let moments = moments(earlier_saves);
        assert_eq!(moments.len(), 1 + 2 * MOMENTS_IN_A_SAVE);
        for first in 0..moments.len() {
            at_every_timing(&moments, &[(0, first)], &|slots, first| {
                assert!(read(slots) >= earlier_saves + (first / MOMENTS_IN_A_SAVE) as u32);
            });
        }
    }
}

#[test]
fn a_load_during_saves_gives_the_latest() {
    assert_never_stale(|slots| match slots.open(1).load() {
        Ok(Loaded::Latest(value)) => value,
        other => panic!("{other:?}"),
    });
}

#[test]
fn a_listing_during_saves_shows_the_latest() {
    assert_never_stale(|slots| {
        let info = slots.list::<String>().unwrap().remove(0).1.unwrap();
        assert!(!info.from_backup);
        info.header.generation as u32
    });
}

#[test]
fn a_slot_is_listed_though_the_folder_hides_files_as_they_are_renamed() {
    let mut state = start(GAME, 2, &[]).state;
    state.listing = Some(vec!["slot-1.lock".to_owned(), "slot-2.lock".to_owned()]);
    let listed = mount(GAME, state).0.list::<()>().unwrap();
    assert!(matches!(&*listed, [(1, Ok(info))] if info.header.generation == 2), "{listed:?}");
}

#[test]
fn a_save_that_is_really_gone_is_still_reported() {
    // Without a temporary file, and with one that an interrupted save left behind.
    for moment in &moments(2)[..2] {
        let mut state = State::default();
        state.meanwhile = vec![(0, moment.clone())];
        let (slots, _) = mount(GAME, state);
        slots.files.remove(1, "sav").unwrap();
        assert!(matches!(slots.open(1).load(), Ok(Loaded::Recovered { value: 1_u32, .. })));
        assert!(slots.list::<()>().unwrap().remove(0).1.unwrap().from_backup);
    }
}

//! Numbered slots.

use std::ffi::c_void;
use std::time::UNIX_EPOCH;

use lbp_save::{Game, Loaded, SaveStatus, Slot, Slots, dynamic};

use super::memory::Block;
use super::mton_game;
use super::value::{Root, Type, mton_type};
use crate::boundary::*;

/// One save and its backup. It replaces only what it has loaded or saved, so keep it while the slot is played.
pub struct mton_slot {
    game: Game,
    slot: Slot,
}

fn slots(game: Game, folder: Text) -> Result<Slots> {
    Ok(if folder.is_null() { Slots::in_user_folder(game)? } else { Slots::new(game, folder.get("folder")?) })
}

/// Opens a slot in `folder`, or in the player's data folder if that is null. This reads and writes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn mton_slot_open(
    game: mton_game,
    folder: Text,
    number: u32,
    out: Out<*mut mton_slot>,
) -> mton_status {
    guard(|| {
        out.create(|| {
            let game = game.get()?;
            Ok(mton_slot { game, slot: slots(game, folder)?.open(number) })
        })
    })
}

/// Opens the lowest free slot, and gives its `number` unless that is null.
#[unsafe(no_mangle)]
pub extern "C" fn mton_slot_create(
    game: mton_game,
    folder: Text,
    number: Out<u32>,
    out: Out<*mut mton_slot>,
) -> mton_status {
    guard(|| {
        out.create(|| {
            let game = game.get()?;
            let slot = slots(game, folder)?.create()?;
            number.offer(slot.number());
            Ok(mton_slot { game, slot })
        })
    })
}

#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub enum mton_loaded {
    /// Never saved, or deleted. The value is as it was.
    MTON_LOADED_NOTHING,
    MTON_LOADED_LATEST,
    /// The last save is damaged or gone, and mton_message() says how. Tell the player.
    MTON_LOADED_BACKUP,
}

/// Loads over `value`, so set its defaults first: fields that the save lacks keep them. The function runs on a copy
/// of the value's bytes, so a failure changes nothing. A save that won't load is never overwritten, unless it is
/// MTON_DAMAGED, and then it is kept aside. `loaded` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn mton_slot_load(
    slot: Option<&mut mton_slot>,
    r#type: mton_type,
    value: *mut c_void,
    loaded: Out<mton_loaded>,
) -> mton_status {
    guard(|| {
        let (mton_slot { game, slot }, root) = (need(slot, "slot")?, Root::new(r#type, value)?);
        let outcome = slot.load_with(|bytes| {
            dynamic::body(*game, bytes).and_then(|(body, version)| root.load(body, version))
        })?;
        loaded.offer(match outcome {
            Loaded::Missing => mton_loaded::MTON_LOADED_NOTHING,
            Loaded::Latest(()) => mton_loaded::MTON_LOADED_LATEST,
            Loaded::Recovered { cause, .. } => {
                Failure::from(cause).report();
                mton_loaded::MTON_LOADED_BACKUP
            }
        });
        Ok(())
    })
}

/// The tagged fields that the last load passed over because the type has none of that name, each as "Type.field". The
/// next save loses them. They last until the next load.
#[unsafe(no_mangle)]
pub extern "C" fn mton_slot_skipped_fields(
    slot: Option<&mton_slot>,
    items: Out<mton_str>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        let names = need(slot, "slot")?.slot.skipped_fields().iter().map(|name| name.as_str().into());
        items.fill(item_size, capacity, count, names)
    })
}

/// Lets the next save replace what the slot holds, as a new game does, without loading it.
#[unsafe(no_mangle)]
pub extern "C" fn mton_slot_start_over(slot: Option<&mut mton_slot>) -> mton_status {
    guard(|| Ok(need(slot, "slot")?.slot.start_over()?))
}

/// If another device has saved since this handle last loaded or saved, loads that save over `other` and sets
/// `has_loaded`. Merge it into your own value, and then save. It is MTON_CONFLICT while another handle holds the slot.
#[unsafe(no_mangle)]
pub extern "C" fn mton_slot_catch_up(
    slot: Option<&mut mton_slot>,
    r#type: mton_type,
    other: *mut c_void,
    has_loaded: Out<bool>,
) -> mton_status {
    guard(|| {
        let (mton_slot { game, slot }, root) = (need(slot, "slot")?, Root::new(r#type, other)?);
        has_loaded.set(false)?;
        let load =
            |bytes: &[u8]| dynamic::body(*game, bytes).and_then(|(body, version)| root.load(body, version));
        has_loaded.set(slot.load_news_with(load)?.is_some())
    })
}

impl mton_slot {
    fn save(&mut self, value: &Root, summary: Option<&Root>, in_background: bool) -> Result {
        let version = self.game.data_version();
        let encoded = value.gather(version).and_then(|value| {
            dynamic::to_bytes(self.game, value, summary.map(|it| it.gather(version)).transpose()?)
        });
        Ok(self.slot.store(encoded, in_background)?)
    }
}

/// Saves, and keeps the last save as the backup. Once this returns, the save outlasts a power cut.
#[unsafe(no_mangle)]
pub extern "C" fn mton_slot_save(
    slot: Option<&mut mton_slot>,
    r#type: mton_type,
    value: *mut c_void,
) -> mton_status {
    guard(|| need(slot, "slot")?.save(&Root::new(r#type, value)?, None, false))
}

/// Saves with a small `summary` for mton_slots_list(), unless that is null. `in_background` leaves the writing to
/// another thread; the values may change as soon as this returns.
#[unsafe(no_mangle)]
pub extern "C" fn mton_slot_save_with(
    slot: Option<&mut mton_slot>,
    r#type: mton_type,
    value: *mut c_void,
    summary_type: mton_type,
    summary: *mut c_void,
    in_background: bool,
) -> mton_status {
    guard(|| {
        let summary = (!summary.is_null()).then(|| Root::new(summary_type, summary)).transpose()?;
        need(slot, "slot")?.save(&Root::new(r#type, value)?, summary.as_ref(), in_background)
    })
}

/// Gives a background save's failure, until a save succeeds. It never waits. `is_writing` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn mton_slot_status(slot: Option<&mton_slot>, is_writing: Out<bool>) -> mton_status {
    guard(|| {
        let status = need(slot, "slot")?.slot.status();
        is_writing.offer(matches!(status, SaveStatus::Writing));
        if let SaveStatus::Failed(error) = status { Err(error.into()) } else { Ok(()) }
    })
}

/// Waits for the last background save, and tries it again if it failed.
#[unsafe(no_mangle)]
pub extern "C" fn mton_slot_flush(slot: Option<&mut mton_slot>) -> mton_status {
    guard(|| Ok(need(slot, "slot")?.slot.flush()?))
}

/// Deletes the save and its backup.
#[unsafe(no_mangle)]
pub extern "C" fn mton_slot_delete(slot: Option<&mut mton_slot>) -> mton_status {
    guard(|| Ok(need(slot, "slot")?.slot.delete()?))
}

/// Flushes too, but can only print a failure.
#[unsafe(no_mangle)]
pub extern "C" fn mton_slot_close(slot: Option<Box<mton_slot>>) {
    close(slot);
}

#[repr(C)]
pub struct mton_slot_info {
    number: u32,
    /// Unless this is MTON_OK, mton_message() says why the slot can't be read, and the rest is zero.
    status: mton_status,
    version: u32,
    is_from_backup: bool,
    /// How many times it has been saved.
    generation: u64,
    /// In seconds since 1970, or 0.
    saved_at: u64,
    /// Null if it has none.
    summary: *mut c_void,
}

/// `info` and its summary last for the call, but a summary's heap lists and progress are yours to free.
pub type mton_slot_visitor = Option<extern "C" fn(info: *const mton_slot_info, user: *mut c_void)>;

/// Visits each slot in order, reading only its header. With MTON_NO_TYPE, summaries are passed over.
#[unsafe(no_mangle)]
pub extern "C" fn mton_slots_list(
    game: mton_game,
    folder: Text,
    summary_type: mton_type,
    visit: mton_slot_visitor,
    user: *mut c_void,
) -> mton_status {
    guard(|| {
        let visit = need(visit, "visit")?;
        let ty = (summary_type.code != 0)
            .then(|| Type::new(summary_type))
            .transpose()
            .map_err(Failure::argument)?;
        let listed = slots(game.get()?, folder)?.list_with(|bytes, version| {
            let Some(ty) = &ty else { return Ok(None) };
            let value = Block::new(1, ty.size)?;
            Ok(Some((ty.load(bytes, version, value.0)?.0, value)))
        })?;
        for (number, found) in listed {
            let mut info = mton_slot_info {
                number,
                status: mton_status::MTON_OK,
                version: 0,
                is_from_backup: false,
                generation: 0,
                saved_at: 0,
                summary: std::ptr::null_mut(),
            };
            let mut summary = None;
            match found {
                Err(error) => info.status = Failure::from(error).report(),
                Ok(found) => {
                    (info.version, info.generation) = (found.header.data_version, found.header.generation);
                    info.is_from_backup = found.from_backup;
                    let age = found.header.saved_at.and_then(|time| time.duration_since(UNIX_EPOCH).ok());
                    info.saved_at = age.map_or(0, |age| age.as_secs());
                    if let Some((pending, value)) = found.summary.flatten() {
                        pending.hand_over();
                        info.summary = summary.insert(value).0.address();
                    }
                }
            }
            visit(&raw const info, user);
        }
        Ok(())
    })
}

//! Packs, patches and stacks.

use std::ffi::{CString, c_char, c_void};
use std::sync::{Mutex, PoisonError};

use pack_runtime::{Changes, Contested, MountLimits, Pack, ReadAhead, Stack};

use crate::boundary::*;

/// A pack, with any patch, DLC and mods over it. It never changes, so any thread may read it. Calls that add to one
/// give a new handle, which shares its files; close both, in any order.
pub struct mton_pack {
    pub stack: Stack,
    /// What the poll that made it found.
    pub changes: Option<Changes>,
    pub reading: Reading,
}

/// Threads that must end before the caller may take back the bytes that it has lent.
#[derive(Default)]
pub struct Reading(Mutex<Vec<ReadAhead>>);

impl Reading {
    pub fn add(&self, begun: ReadAhead) {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain(|earlier| !earlier.is_done());
        all.push(begun);
    }
}

impl Drop for Reading {
    fn drop(&mut self) {
        self.0.get_mut().into_iter().flat_map(std::mem::take).for_each(ReadAhead::stop);
    }
}

impl mton_pack {
    pub fn of(stack: impl Into<Stack>) -> Self {
        Self { stack: stack.into(), changes: None, reading: Reading::default() }
    }
}

#[inline(always)]
pub fn stack(pack: Option<&mton_pack>) -> Result<&Stack> {
    Ok(&need(pack, "pack")?.stack)
}

/// Maps a pack. Nothing may write to the file or shorten it while it is open; `packer` never does.
#[unsafe(no_mangle)]
pub extern "C" fn mton_pack_open(path: Text, out: Out<*mut mton_pack>) -> mton_status {
    guard(|| out.create(|| Ok(mton_pack::of(Pack::open(path.get("path")?)?))))
}

/// Opens a pack that is a part of a file, as in an APK or at the end of a program. It is mapped if `offset` is a
/// multiple of 16, and otherwise read.
#[unsafe(no_mangle)]
pub extern "C" fn mton_pack_open_range(
    path: Text,
    offset: u64,
    length: u64,
    out: Out<*mut mton_pack>,
) -> mton_status {
    let range = offset..offset.saturating_add(length);
    guard(|| out.create(|| Ok(mton_pack::of(Pack::open_range(path.get("path")?, range)?))))
}

/// Reads a pack into memory, after which the file may change.
#[unsafe(no_mangle)]
pub extern "C" fn mton_pack_read(path: Text, out: Out<*mut mton_pack>) -> mton_status {
    guard(|| out.create(|| Ok(mton_pack::of(Pack::read(path.get("path")?)?))))
}

/// Borrows your bytes, which are aligned to 16. Keep them unchanged until every handle made from this one is closed.
#[unsafe(no_mangle)]
pub extern "C" fn mton_pack_from_bytes(bytes: Input, length: usize, out: Out<*mut mton_pack>) -> mton_status {
    guard(|| {
        out.create(|| {
            // SAFETY: the caller keeps them for as long as any handle has them.
            let bytes: &'static [u8] = unsafe { &*std::ptr::from_ref(bytes.get(length)?) };
            Ok(mton_pack::of(Pack::from_bytes(bytes)?))
        })
    })
}

/// Gives `pack` with a patch that was built against it. Patch a pack before you stack it.
#[unsafe(no_mangle)]
pub extern "C" fn mton_pack_patch(
    pack: Option<&mton_pack>,
    path: Text,
    out: Out<*mut mton_pack>,
) -> mton_status {
    guard(|| {
        out.create(|| match stack(pack)?.packs() {
            [only] => Ok(mton_pack::of(only.with_overlay(path.get("path")?)?)),
            _ => Err(Failure::argument("`pack` is a stack; patch each pack before stacking it")),
        })
    })
}

/// Gives `pack` with your own `upper` over it, such as a DLC.
#[unsafe(no_mangle)]
pub extern "C" fn mton_pack_stack(
    pack: Option<&mton_pack>,
    upper: Option<&mton_pack>,
    out: Out<*mut mton_pack>,
) -> mton_status {
    guard(|| {
        out.create(|| {
            let upper = need(upper, "upper")?.stack.packs().iter().cloned();
            Ok(mton_pack::of(upper.fold(stack(pack)?.clone(), Stack::with)))
        })
    })
}

/// Gives `pack` with other limits for the mods that are mounted on it from now on.
#[unsafe(no_mangle)]
pub extern "C" fn mton_pack_limit(
    pack: Option<&mton_pack>,
    bytes: u64,
    assets: u32,
    out: Out<*mut mton_pack>,
) -> mton_status {
    guard(|| {
        let limits = MountLimits::default().with_bytes(bytes).with_assets(assets);
        out.create(|| Ok(mton_pack::of(stack(pack)?.clone().with_limits(limits))))
    })
}

/// Gives `pack` with a stranger's mod over it, after checking the mod's every byte.
#[unsafe(no_mangle)]
pub extern "C" fn mton_pack_mount(
    pack: Option<&mton_pack>,
    path: Text,
    out: Out<*mut mton_pack>,
) -> mton_status {
    guard(|| {
        out.create(|| {
            let mut stack = stack(pack)?.clone();
            stack.mount(path.get("path")?)?;
            Ok(mton_pack::of(stack))
        })
    })
}

/// Is told why a mod is left out. The message lasts for the call.
pub type mton_left_out = Option<extern "C" fn(message: *const c_char, user: *mut c_void)>;

/// Mounts each .mton file of a folder, in order of name. A bad one is left out, and `left_out` is told.
#[unsafe(no_mangle)]
pub extern "C" fn mton_pack_mount_folder(
    pack: Option<&mton_pack>,
    folder: Text,
    left_out: mton_left_out,
    user: *mut c_void,
    out: Out<*mut mton_pack>,
) -> mton_status {
    guard(|| {
        out.create(|| {
            let (mut stack, left_out) = (stack(pack)?.clone(), need(left_out, "left_out")?);
            for error in stack.mount_folder(folder.get("folder")?) {
                left_out(
                    CString::new(error.to_string().replace('\0', " ")).unwrap_or_default().as_ptr(),
                    user,
                );
            }
            Ok(mton_pack::of(stack))
        })
    })
}

/// Gives `pack` without the pack at `place`. The lowest is 0.
#[unsafe(no_mangle)]
pub extern "C" fn mton_pack_unmount(
    pack: Option<&mton_pack>,
    place: usize,
    out: Out<*mut mton_pack>,
) -> mton_status {
    guard(|| {
        out.create(|| {
            let mut stack = stack(pack)?.clone();
            let missing = || {
                Failure::not_found(format_args!(
                    "the stack has no pack at place {place}; see mton_pack_paths"
                ))
            };
            stack.unmount(place).ok_or_else(missing)?;
            Ok(mton_pack::of(stack))
        })
    })
}

/// Ends everything that was borrowed through this handle.
#[unsafe(no_mangle)]
pub extern "C" fn mton_pack_close(pack: Option<Box<mton_pack>>) {
    close(pack);
}

/// Stops checking each asset's CRC on its first use. A damaged asset then gives wrong bytes, not an error.
#[unsafe(no_mangle)]
pub extern "C" fn mton_pack_skip_checks(pack: Option<&mton_pack>) -> mton_status {
    guard(|| stack(pack).map(|stack| stack.skip_checks()))
}

/// Checks every byte. Otherwise each asset is checked on its first use.
#[unsafe(no_mangle)]
pub extern "C" fn mton_pack_verify(pack: Option<&mton_pack>) -> mton_status {
    guard(|| Ok(stack(pack)?.verify()?))
}

/// The file of each pack in the stack, lowest first.
#[unsafe(no_mangle)]
pub extern "C" fn mton_pack_paths(
    pack: Option<&mton_pack>,
    items: Out<mton_str>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        items.fill(
            item_size,
            capacity,
            count,
            stack(pack)?.packs().iter().map(|pack| pack.path().and_then(|it| it.to_str()).into()),
        )
    })
}

/// A name, or a level's or map's id, that the pack at `loser` shares with the later one at `winner`.
#[repr(C)]
pub struct mton_conflict {
    name: mton_str,
    is_id: bool,
    loser: usize,
    winner: usize,
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_pack_conflicts(
    pack: Option<&mton_pack>,
    items: Out<mton_conflict>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        let mut all = Vec::new();
        for conflict in stack(pack)?.conflicts() {
            let (name, is_id) = match conflict.over {
                Contested::Name(name) => (name, false),
                Contested::Id(id) => (id, true),
                _ => continue,
            };
            let Some((&winner, losers)) = conflict.packs.split_last() else { continue };
            all.extend(losers.iter().map(|&loser| mton_conflict { name: name.into(), is_id, loser, winner }));
        }
        items.fill(item_size, capacity, count, all)
    })
}

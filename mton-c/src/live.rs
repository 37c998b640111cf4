//! Live reload.

use pack_runtime::{Change, LiveStack};

use crate::asset::mton_kind;
use crate::boundary::*;
use crate::pack::stack;

/// Follows `packer watch` and `packer build`.
pub struct mton_live(LiveStack);

/// Follows every file of `pack`. `current` is a new handle that has what `packer watch` has changed so far.
#[unsafe(no_mangle)]
pub extern "C" fn mton_live_open(
    pack: Option<&mton_pack>,
    out: Out<*mut mton_live>,
    current: Out<*mut mton_pack>,
) -> mton_status {
    guard(|| {
        out.set(std::ptr::null_mut())?;
        current.set(std::ptr::null_mut())?;
        let live = LiveStack::new(stack(pack)?.clone());
        current.create(|| Ok(mton_pack::of(live.stack().clone())))?;
        out.create(|| Ok(mton_live(live)))
    })
}

/// Call it every frame. `newer` is null if nothing changed, and else a new handle. Earlier ones last until closed.
#[unsafe(no_mangle)]
pub extern "C" fn mton_live_poll(live: Option<&mut mton_live>, newer: Out<*mut mton_pack>) -> mton_status {
    guard(|| {
        newer.set(std::ptr::null_mut())?;
        let live = &mut need(live, "live")?.0;
        match live.poll()? {
            None => Ok(()),
            changes => newer.create(|| Ok(mton_pack { changes, ..mton_pack::of(live.stack().clone()) })),
        }
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_live_close(live: Option<Box<mton_live>>) {
    close(live);
}

/// An asset that was added, removed, or else changed.
#[repr(C)]
pub struct mton_change {
    name: mton_str,
    kind: mton_kind,
    is_added: bool,
    is_removed: bool,
}

/// What differs in a pack from mton_live_poll(). Any other has no changes.
#[unsafe(no_mangle)]
pub extern "C" fn mton_pack_changes(
    pack: Option<&mton_pack>,
    items: Out<mton_change>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        let changes = need(pack, "pack")?.changes.iter().flat_map(|changes| changes.assets());
        items.fill(
            item_size,
            capacity,
            count,
            changes.map(|it| mton_change {
                name: it.name.as_str().into(),
                kind: it.kind.into(),
                is_added: it.change == Change::Added,
                is_removed: it.change == Change::Removed,
            }),
        )
    })
}

/// What to do again after a reload.
#[repr(C)]
pub struct mton_reload {
    /// Find indexes by name again. Keys still hold.
    indexes_moved: bool,
    /// Upload the atlas pages again.
    pages_changed: bool,
    levels_reordered: bool,
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_pack_reload(
    pack: Option<&mton_pack>,
    out: Out<mton_reload>,
    size: usize,
) -> mton_status {
    guard(|| {
        let changes = need(pack, "pack")?.changes.as_ref();
        out.put(
            size,
            mton_reload {
                indexes_moved: changes.is_some_and(|it| it.indexes_moved()),
                pages_changed: changes.is_some_and(|it| it.pages_changed()),
                levels_reordered: changes.is_some_and(|it| it.levels_reordered()),
            },
        )
    })
}

use crate::inventory::{Inventory, Item};
use crate::{Kind, Pack};

/// How one pack differs from another, found by comparing names, source hashes and checksums.
///
/// ```no_run
/// use pack_runtime::{Changes, Pack};
///
/// let changes = Changes::between(&Pack::open("old.mton")?, &Pack::open("new.mton")?);
/// for asset in changes.assets() {
///     println!("{:?} {}", asset.change, asset.name);
/// }
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Changes {
    assets: Vec<AssetChange>,
    indexes_moved: bool,
    pages_changed: bool,
    levels_reordered: bool,
}

/// One asset that differs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssetChange {
    /// Its kind.
    pub kind: Kind,
    /// Its name.
    pub name: String,
    /// What happened to it.
    pub change: Change,
}

/// What can happen to an asset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// Only the new pack has it.
    Added,
    /// What the game gets of it differs.
    Changed,
    /// Only the old pack has it.
    Removed,
}

impl Changes {
    /// Compares two packs or stacks, overlays included.
    pub fn between(old: &Pack, new: &Pack) -> Self {
        Self::since(&Inventory::of(old), &Inventory::of(new))
    }

    pub(crate) fn since(old: &Inventory, new: &Inventory) -> Self {
        let mut assets = Vec::new();
        let mut note = |item: &Item, change| {
            assets.push(AssetChange { kind: item.kind, name: item.name.to_string(), change });
        };
        for item in &new.items {
            match old.counterpart(item) {
                None => note(item, Change::Added),
                Some(before) if !before.has_contents_of(item) => note(item, Change::Changed),
                Some(_) => {}
            }
        }
        let mut indexes_moved = false;
        for before in &old.items {
            if let Some(item) = new.counterpart(before) {
                indexes_moved |= item.index != before.index;
            } else {
                indexes_moved |= new.at(before.kind, before.index).is_some_and(|it| !it.is_renamed(before));
                note(before, Change::Removed);
            }
        }
        let levels_reordered = !old.levels_shared_with(new).eq(new.levels_shared_with(old));
        Self { assets, indexes_moved, pages_changed: old.page_keys != new.page_keys, levels_reordered }
    }

    /// The added and changed assets in the new pack's order, then the removed ones.
    pub fn assets(&self) -> &[AssetChange] {
        &self.assets
    }

    /// Whether some asset has a new index, or some old index leads to another asset. If so, find assets
    /// by name again.
    pub fn indexes_moved(&self) -> bool {
        self.indexes_moved
    }

    /// Whether atlas pages differ. If so, upload them again and fetch every sprite's region anew, since
    /// sprites that did not change may have moved.
    pub fn pages_changed(&self) -> bool {
        self.pages_changed
    }

    /// Whether the levels that both packs have come in another [order of play](Pack::levels_in_play_order).
    pub fn levels_reordered(&self) -> bool {
        self.levels_reordered
    }
}

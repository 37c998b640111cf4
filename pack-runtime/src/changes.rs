use crate::{Asset, Encoding, Kind, Pack};

/// How one pack differs from another, found by comparing names and source hashes. A payload is read only to
/// confirm that a source that was saved again gave the same bytes.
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
        let (mut assets, mut indexes_moved) = (Vec::new(), false);
        let mut note = |asset: Asset, change| {
            assets.push(AssetChange { kind: asset.kind(), name: asset.name().to_owned(), change });
        };
        for asset in new.assets() {
            match counterpart(old, asset) {
                None => note(asset, Change::Added),
                Some(before) if !is_same(before, asset) => note(asset, Change::Changed),
                Some(_) => {}
            }
        }
        for before in old.assets() {
            if let Some(asset) = counterpart(new, before) {
                indexes_moved |= asset.index() != before.index();
            } else {
                let is_renamed =
                    before.id().and_then(|id| new.find_by_id(before.kind(), id)) == Some(before.index());
                indexes_moved |= !is_renamed && new.asset_at(before.kind(), before.index()).is_some();
                note(before, Change::Removed);
            }
        }
        let page_keys =
            |pack: &Pack| pack.entries(Kind::Page).map(|page| page.source_key()).collect::<Vec<_>>();
        let levels_reordered = !shared_levels(old, new).eq(shared_levels(new, old));
        Self { assets, indexes_moved, pages_changed: page_keys(old) != page_keys(new), levels_reordered }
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

fn shared_levels<'a>(pack: &'a Pack, other: &Pack) -> impl Iterator<Item = &'a str> {
    pack.levels_in_play_order().map(|level| level.name()).filter(|name| other.find_level(name).is_some())
}

fn counterpart<'a>(pack: &'a Pack, asset: Asset) -> Option<Asset<'a>> {
    pack.asset_at(asset.kind(), pack.find(asset.kind(), asset.name())?)
}

fn is_same(old: Asset, new: Asset) -> bool {
    // A record is longer in a file where some other record needs it to be.
    let record = |asset: Asset<'_>| {
        let used = asset.info.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        (asset.entry.encoding, asset.entry.flags, asset.crc32(), asset.info[..used].to_vec())
    };
    old.source_key() == new.source_key()
        || new.encoding() != Encoding::Atlas
            && record(old) == record(new)
            && old.stored_bytes().is_ok_and(|bytes| Some(bytes) == new.stored_bytes().ok())
}

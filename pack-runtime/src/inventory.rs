//! What it takes to compare a pack with another. It is a copy, since the pack's file may be overwritten by then.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{Asset, Encoding, Kind, Pack};

pub(crate) struct Inventory {
    /// By kind, and then by index.
    pub items: Vec<Item>,
    by_name: HashMap<(Kind, Arc<str>), usize>,
    play_order: Vec<u32>,
    pub page_keys: Vec<Option<u128>>,
}

pub(crate) struct Item {
    pub kind: Kind,
    pub index: u32,
    pub name: Arc<str>,
    /// The present one first.
    ids: Vec<Box<str>>,
    source_key: Option<u128>,
    /// A hash of its record and its payload's CRC. A sprite has no payload of its own.
    stored: Option<(u64, u64)>,
}

impl Inventory {
    pub fn of(pack: &Pack) -> Self {
        let items: Vec<Item> = pack.assets().map(Item::of).collect();
        let by_name = items.iter().enumerate().map(|(at, item)| ((item.kind, Arc::clone(&item.name)), at));
        Self {
            by_name: by_name.collect(),
            items,
            play_order: pack.level_indexes_in_play_order().collect(),
            page_keys: pack.entries(Kind::Page).map(|page| page.source_key()).collect(),
        }
    }

    /// The item with the kind and the name of another inventory's.
    pub fn counterpart(&self, other: &Item) -> Option<&Item> {
        self.by_name.get(&(other.kind, Arc::clone(&other.name))).map(|&at| &self.items[at])
    }

    pub fn at(&self, kind: Kind, index: u32) -> Option<&Item> {
        let found = self.items.binary_search_by_key(&(kind, index), |item| (item.kind, item.index));
        found.ok().map(|at| &self.items[at])
    }

    /// Their names, in this one's order of play.
    pub fn levels_shared_with<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a str> {
        let levels = self.play_order.iter().filter_map(|&index| self.at(Kind::Level, index));
        levels.filter(|level| other.counterpart(level).is_some()).map(|level| &*level.name)
    }
}

impl Item {
    fn of(asset: Asset) -> Self {
        // A record is longer in a file where some other record needs it to be.
        let used = asset.info.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        let form = u64::from(asset.entry.encoding) << 8 | u64::from(asset.entry.flags);
        let record = xxh3_64_with_seed(&asset.info[..used], form << 32 | u64::from(asset.crc32()));
        Self {
            kind: asset.kind(),
            index: asset.index(),
            name: asset.name().into(),
            ids: asset.identity().iter().flat_map(|identity| identity.ids()).map(Into::into).collect(),
            source_key: asset.source_key(),
            stored: (asset.encoding() != Encoding::Atlas).then_some((record, asset.stored_size())),
        }
    }

    /// A source that was saved again may give the same bytes under another key.
    pub fn has_contents_of(&self, other: &Self) -> bool {
        self.source_key == other.source_key || self.stored.is_some() && self.stored == other.stored
    }

    pub fn is_renamed(&self, earlier: &Self) -> bool {
        earlier.ids.first().is_some_and(|id| self.ids.contains(id))
    }
}

impl fmt::Debug for Inventory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} assets", self.items.len())
    }
}

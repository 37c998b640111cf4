//! Payloads that packs from earlier builds can lend, by source key.

use std::collections::HashMap;

use pack_runtime::format::KINDS;
use pack_runtime::{Asset, Pack, Page, Region};

pub struct Earlier<'a> {
    packs: &'a [Pack],
    by_key: HashMap<u128, (usize, Asset<'a>)>,
}

impl<'a> Earlier<'a> {
    pub fn new(packs: &'a [Pack]) -> Self {
        let mut by_key = HashMap::new();
        for (at, pack) in packs.iter().enumerate() {
            let assets = KINDS.into_iter().flat_map(|kind| pack.entries(kind));
            by_key.extend(assets.filter_map(|asset| Some((asset.source_key()?, (at, asset)))));
        }
        Self { packs, by_key }
    }

    pub fn has(&self, key: u128) -> bool {
        self.by_key.contains_key(&key)
    }

    /// The stored bytes and their encoding, unless they are damaged.
    pub fn payload(&self, key: u128) -> Option<(&'a [u8], u8)> {
        let (_, asset) = self.by_key.get(&key)?;
        Some((asset.checked_bytes().ok()?, asset.entry().encoding))
    }

    /// Which pack has the sprite, and where.
    pub fn sprite(&self, key: u128) -> Option<(usize, Page<'a>, Region)> {
        let &(at, asset) = self.by_key.get(&key)?;
        let region = self.packs[at].texture(asset.index()).ok()?.region()?;
        Some((at, self.packs[at].page(region.page).ok()?, region))
    }
}

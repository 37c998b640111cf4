//! Cuts a plan down to what differs from a base pack.

use std::collections::{HashMap, HashSet};

use pack_runtime::format::{KINDS, NAMED_KINDS, U32};
use pack_runtime::{Kind, Pack};

use super::records::Records;

#[derive(Default)]
pub struct Overlay {
    pub base_id: u128,
    /// By kind: the index that each record has once mounted, and the base's indexes that go.
    pub targets: [Vec<U32>; KINDS.len()],
    pub removed: [Vec<U32>; KINDS.len()],
    /// The levels' indexes in the sources' order, unless that is ascending.
    pub play_order: Vec<U32>,
}

impl Overlay {
    pub fn keep_differences(records: &mut Records, base: &Pack, unchanged: &HashSet<&str>) -> Self {
        let mut overlay = Self { base_id: base.header().pack_id.get(), ..Self::default() };
        for kind in NAMED_KINDS {
            let mut unclaimed: HashMap<&str, _> =
                base.entries(kind).map(|asset| (asset.name(), asset)).collect();
            let mut added = base.entries(kind).len() as u32..;
            let (mut order, mut kept) = (Vec::new(), Vec::new());
            let records_of_kind = std::mem::take(&mut records[kind as usize]);
            let namesakes: Vec<_> =
                records_of_kind.iter().map(|record| unclaimed.remove(record.name)).collect();
            for (record, namesake) in records_of_kind.into_iter().zip(namesakes) {
                // A level or a map that was moved or renamed keeps its index, so that generated ids still find it.
                let before = namesake.or_else(|| {
                    let mut earlier =
                        record.ids(kind).into_iter().filter_map(|id| base.asset_with_id(kind, id));
                    earlier.find_map(|asset| unclaimed.remove(asset.name()))
                });
                let index = before.map(|asset| asset.index()).or_else(|| added.next()).unwrap_or_default();
                order.push(index);
                if !unchanged.contains(record.name) {
                    kept.push((U32::new(index), record));
                }
            }
            kept.sort_by_key(|(index, _)| index.get());
            (overlay.targets[kind as usize], records[kind as usize]) = kept.into_iter().unzip();
            overlay.removed[kind as usize] =
                unclaimed.into_values().map(|asset| asset.index().into()).collect();
            overlay.removed[kind as usize].sort_by_key(|index| index.get());
            if kind == Kind::Level && !order.is_sorted() {
                overlay.play_order = order.into_iter().map(U32::new).collect();
            }
        }
        overlay
    }

    pub fn add_pages(&mut self, count: usize, base: &Pack) {
        self.targets[Kind::Page as usize] = (base.pages().len() as u32..).take(count).map(U32::new).collect();
    }
}

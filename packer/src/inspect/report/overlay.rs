//! What an overlay does to its base.

use std::collections::HashMap;

use pack_runtime::format::NAMED_KINDS;
use pack_runtime::{Asset, Change, Changes, Stack};

use super::item::Item;
use crate::inspect::list::removed;

/// Marks the items that it adds or changes, and gives what it removes. By itself, it knows only those indexes.
pub fn mark(stack: &Stack, assets: &[Asset], items: &mut [Item]) -> Vec<String> {
    if stack.header().is_overlay() {
        let of_kind =
            |kind| removed(stack, kind).into_iter().map(move |at| format!("{kind} {at} of the base"));
        return NAMED_KINDS.into_iter().flat_map(of_kind).collect();
    }
    let patched = &stack.packs()[0];
    let changes = Changes::between(&patched.without_overlay(), patched);
    let by_name: HashMap<_, _> =
        changes.assets().iter().map(|it| ((it.kind, &*it.name), it.change)).collect();
    for (asset, item) in assets.iter().zip(items) {
        item.change = match by_name.get(&(asset.kind(), asset.name())) {
            Some(Change::Added) => Some("added"),
            Some(Change::Changed) => Some("changed"),
            _ => None,
        };
        item.facts.extend(item.change.map(str::to_owned));
    }
    changes.assets().iter().filter(|it| it.change == Change::Removed).map(|it| it.name.clone()).collect()
}

//! What a change of maps does to players' saves.

use std::collections::BTreeMap;

use pack_runtime::map::Object;
use pack_runtime::{Map, Pack};
use serde::Serialize;

use super::levels::Rename;
use super::outdated::Outdated;
use crate::diagnostic::counted;

#[derive(Default, Serialize)]
pub struct Effects<'a> {
    vanished_maps: Vec<&'a str>,
    dropped_former_map_ids: Vec<&'a str>,
    renamed_maps: Vec<Rename<'a>>,
    edited_maps: Vec<Edit<'a>>,
    #[serde(skip)]
    pub outdated: Outdated<'a>,
}

/// Objects go by their ids.
#[derive(Serialize)]
struct Edit<'a> {
    map: &'a str,
    name: &'a str,
    kept_objects: usize,
    moved_objects: Vec<&'a str>,
    added_objects: Vec<Described<'a>>,
    removed_objects: Vec<Described<'a>>,
    changed_kinds: Vec<KindChange<'a>>,
}

#[derive(Serialize)]
struct Described<'a> {
    id: &'a str,
    uid: String,
    name: &'a str,
    kind: &'a str,
}

#[derive(Serialize)]
struct KindChange<'a> {
    #[serde(flatten)]
    object: Described<'a>,
    from: &'a str,
}

pub fn effects<'a>(old: &'a Pack, new: &'a Pack) -> Effects<'a> {
    let mut effects = Effects::default();
    for before in old.maps() {
        let Some(after) = new.find_map_by_id(before.id()).and_then(|index| new.map(index).ok()) else {
            effects.vanished_maps.push(before.id());
            continue;
        };
        effects
            .dropped_former_map_ids
            .extend(before.former_ids().filter(|id| new.find_map_by_id(id).is_none()));
        if after.id() != before.id() {
            effects.renamed_maps.push(Rename { from: before.id(), to: after.id() });
        }
        let hashes = [before.play_hash(), before.gameplay_hash()];
        if effects.outdated.note(after.id(), hashes, after.play_hash(), |hash| after.plays_like(hash)) {
            effects.edited_maps.push(edit(before, after));
        }
    }
    effects
}

fn edit<'a>(before: Map<'a>, after: Map<'a>) -> Edit<'a> {
    let describe = |it: Object<'a>| Described {
        id: it.id(),
        uid: format!("{:016x}", it.uid()),
        name: it.name(),
        kind: it.kind(),
    };
    let mut unmatched: BTreeMap<u64, Object> =
        before.objects().map(|object| (object.uid(), object)).collect();
    let (mut kept_objects, mut moved_objects, mut added_objects, mut changed_kinds) =
        (0, Vec::new(), Vec::new(), Vec::new());
    for object in after.objects() {
        match unmatched.remove(&object.uid()) {
            None => added_objects.push(describe(object)),
            Some(old) if old.kind() != object.kind() => {
                changed_kinds.push(KindChange { object: describe(object), from: old.kind() })
            }
            Some(old) => {
                kept_objects += 1;
                moved_objects.extend((old.position() != object.position()).then(|| object.id()));
            }
        }
    }
    let removed_objects =
        before.objects().filter(|object| unmatched.contains_key(&object.uid())).map(describe).collect();
    Edit {
        map: after.id(),
        name: after.name(),
        kept_objects,
        moved_objects,
        added_objects,
        removed_objects,
        changed_kinds,
    }
}

impl Effects<'_> {
    pub fn renames(&self) -> impl Iterator<Item = String> {
        let renamed =
            |Rename { from, to }: &Rename| format!("map `{from}` is now `{to}`, and keeps its saved state");
        self.renamed_maps.iter().map(renamed)
    }

    pub fn losses(&self) -> impl Iterator<Item = String> {
        let vanished = |id| {
            format!(
                "map `{id}` vanishes, and its saved state is no longer used; if it was renamed, give it the string property `mton_was` = `{id}`"
            )
        };
        let dropped = |id| {
            format!("`{id}` is gone from `mton_was`, so saves from before that rename no longer find the map")
        };
        (self.vanished_maps.iter().map(vanished))
            .chain(self.dropped_former_map_ids.iter().map(dropped))
            .chain(self.edited_maps.iter().flat_map(Edit::sentences))
    }
}

impl Edit<'_> {
    fn sentences(&self) -> impl Iterator<Item = String> {
        let (map, kept) = (self.name, counted(self.kept_objects, "object"));
        let whole = format!(
            "map `{map}` plays differently, so its records are outdated; saved state holds for {kept} ({} moved), and {} will start afresh",
            self.moved_objects.len(),
            counted(self.added_objects.len(), "new object"),
        );
        let label = move |it: &Described| {
            format!(
                "in `{map}`, object {}{}",
                it.id,
                if it.name.is_empty() { String::new() } else { format!(" `{}`", it.name) }
            )
        };
        let removed = self.removed_objects.iter().map(move |it| {
            let twin =
                self.added_objects.iter().take(1000).find(|new| (new.kind, new.name) == (it.kind, it.name));
            let hint = twin.map(|new| {
                format!("; if it was cut and pasted as object {}, undo that and move it instead", new.id)
            });
            format!(
                "{} ({}) is removed, so its saved state is no longer used{}",
                label(it),
                it.kind,
                hint.unwrap_or_default()
            )
        });
        let changed = self.changed_kinds.iter().map(move |KindChange { object, from }| {
            format!(
                "{} changes kind from {from} to {}, so its saved state is dropped",
                label(object),
                object.kind
            )
        });
        [whole].into_iter().chain(removed).chain(changed)
    }
}

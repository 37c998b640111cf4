//! What a change of levels does to players' saves.

use std::collections::HashMap;

use pack_runtime::Pack;
use serde::Serialize;

use super::outdated::Outdated;

#[derive(Default, Serialize)]
pub struct Effects<'a> {
    vanished_levels: Vec<&'a str>,
    dropped_former_ids: Vec<&'a str>,
    renamed_levels: Vec<Rename<'a>>,
    outdated_records: Vec<&'a str>,
    changed_kinds: Vec<KindChange<'a>>,
    #[serde(skip)]
    pub outdated: Outdated<'a>,
}

#[derive(Serialize)]
pub struct Rename<'a> {
    pub from: &'a str,
    pub to: &'a str,
}

#[derive(Serialize)]
struct KindChange<'a> {
    level: &'a str,
    uid: String,
    id: Option<&'a str>,
    from: &'a str,
    to: &'a str,
}

pub fn effects<'a>(old: &'a Pack, new: &'a Pack) -> Effects<'a> {
    let mut players = Effects::default();
    for before in old.levels() {
        let Some(after) = new.find_level_by_id(before.id()).and_then(|index| new.level(index).ok()) else {
            players.vanished_levels.push(before.id());
            continue;
        };
        players
            .dropped_former_ids
            .extend(before.former_ids().filter(|id| new.find_level_by_id(id).is_none()));
        if after.id() != before.id() {
            players.renamed_levels.push(Rename { from: before.id(), to: after.id() });
        }
        let hashes = [before.play_hash(), before.gameplay_hash()];
        if players.outdated.note(after.id(), hashes, after.play_hash(), |hash| after.plays_like(hash)) {
            players.outdated_records.push(after.id());
        }
        let old_kinds: HashMap<u64, &str> =
            before.entities().map(|entity| (entity.uid(), entity.kind())).collect();
        for entity in after.entities() {
            if let Some(&from) = old_kinds.get(&entity.uid()).filter(|&&kind| kind != entity.kind()) {
                let uid = format!("{:016x}", entity.uid());
                players.changed_kinds.push(KindChange {
                    level: after.id(),
                    uid,
                    id: entity.id(),
                    from,
                    to: entity.kind(),
                });
            }
        }
    }
    players
}

impl Effects<'_> {
    pub fn renames(&self) -> impl Iterator<Item = String> {
        let renamed =
            |Rename { from, to }: &Rename| format!("level `{from}` is now `{to}`, and keeps its progress");
        self.renamed_levels.iter().map(renamed)
    }

    pub fn losses(&self, old: &Pack) -> impl Iterator<Item = String> {
        let vanished = |&id| {
            let remedy = match old.find_level_by_id(id).and_then(|index| old.level(index).ok()) {
                Some(level) if level.rules() == levels_text::sokoban::RULES => {
                    "a Sokoban level is known by its grid and its file's name".to_owned()
                }
                _ => format!("if it was renamed, add `was: {id}`"),
            };
            format!("level `{id}` vanishes, and its progress is no longer shown; {remedy}")
        };
        let dropped =
            |id| format!("`was: {id}` is gone, so saves from before that rename no longer find the level");
        let outdated = |id| format!("level `{id}` plays differently, so its records are outdated");
        let changed = |KindChange { level, uid, id, from, to }: &KindChange| {
            format!(
                "in `{level}`, `{}` (uid {uid}) changes kind from {from} to {to}, so its saved state is dropped",
                id.unwrap_or("?")
            )
        };
        (self.vanished_levels.iter().map(vanished))
            .chain(self.dropped_former_ids.iter().map(dropped))
            .chain(self.outdated_records.iter().map(outdated))
            .chain(self.changed_kinds.iter().map(changed))
    }
}

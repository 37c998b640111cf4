//! What changed between two packs, and what that does to players' saves.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::Path;

use bytesize::ByteSize;
use pack_runtime::{AssetChange, Change, Changes, Encoding, Pack};
use serde::Serialize;
use serde_json::json;

use super::said::json_text;
use crate::diagnostic::{Result, printable};

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    kind: &'static str,
    old_size: Option<u64>,
    new_size: Option<u64>,
}

#[derive(Default, Serialize)]
struct Players<'a> {
    vanished_levels: Vec<&'a str>,
    dropped_former_ids: Vec<&'a str>,
    renamed_levels: Vec<Rename<'a>>,
    outdated_records: Vec<&'a str>,
    changed_kinds: Vec<KindChange<'a>>,
}

#[derive(Serialize)]
struct Rename<'a> {
    from: &'a str,
    to: &'a str,
}

#[derive(Serialize)]
struct KindChange<'a> {
    level: &'a str,
    uid: String,
    id: Option<&'a str>,
    from: &'a str,
    to: &'a str,
}

/// `new` may be an overlay on `old`.
pub fn diff(old_path: &Path, new_path: &Path, as_json: bool) -> Result<String> {
    let (old, mut new) = (Pack::open(old_path)?, Pack::open_single_file(new_path)?);
    if new.header().is_overlay() {
        new = old.with_overlay(new_path)?;
    }
    for pack in [&old, &new] {
        pack.verify_sections()?;
        pack.entries(pack_runtime::Kind::Level).try_for_each(|level| level.verify())?;
    }
    let (changes, players) = (Changes::between(&old, &new), effect_on_players(&old, &new));
    let groups = [("added", Change::Added), ("removed", Change::Removed), ("changed", Change::Changed)].map(
        |(label, change)| {
            (
                label,
                changes
                    .assets()
                    .iter()
                    .filter(|it| it.change == change)
                    .map(|it| row(it, &old, &new))
                    .collect::<Vec<_>>(),
            )
        },
    );
    if as_json {
        let [(_, added), (_, removed), (_, changed)] = groups;
        let all = json!({
            "added": added, "removed": removed, "changed": changed, "indexes_moved": changes.indexes_moved(),
            "levels_reordered": changes.levels_reordered(), "players": players,
        });
        return Ok(json_text(&all));
    }

    let mut text = String::new();
    for (label, row) in groups.iter().flat_map(|(label, rows)| rows.iter().map(move |row| (label, row))) {
        let sizes: Vec<String> =
            row.old_size.into_iter().chain(row.new_size).map(|size| ByteSize(size).to_string()).collect();
        let _ =
            writeln!(text, "{label:<8} {:<8} {}  ({})", row.kind, printable(row.name), sizes.join(" -> "));
    }
    let totals = groups.map(|(label, rows)| format!("{} {label}", rows.len())).join(", ");
    let notes = [
        (changes.indexes_moved(), "; indexes have moved"),
        (changes.levels_reordered(), "; levels are in a new order"),
    ];
    let _ = writeln!(text, "{totals}{}", notes.map(|(is_so, note)| if is_so { note } else { "" }).concat());
    text.extend(players.sentences(&old).map(|sentence| format!("players: {}\n", printable(&sentence))));
    Ok(text)
}

fn row<'a>(change: &'a AssetChange, old: &Pack, new: &Pack) -> Row<'a> {
    let size =
        |pack: &Pack| match pack.find_asset(&change.name).filter(|asset| asset.kind() == change.kind)? {
            sprite if sprite.encoding() == Encoding::Atlas => {
                Some(pack.texture(sprite.index()).ok()?.unpacked_len().ok()? as u64)
            }
            asset => Some(asset.stored_size()),
        };
    Row { name: &change.name, kind: change.kind.as_str(), old_size: size(old), new_size: size(new) }
}

fn effect_on_players<'a>(old: &'a Pack, new: &'a Pack) -> Players<'a> {
    let mut players = Players::default();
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
        if after.gameplay_hash() != before.gameplay_hash() {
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

impl Players<'_> {
    fn sentences(&self, old: &Pack) -> impl Iterator<Item = String> {
        let vanished = |&id| {
            let remedy = match old.find_level_by_id(id).and_then(|index| old.level(index).ok()) {
                Some(level) if level.rules() == "sokoban" => {
                    "a Sokoban level is known by its grid and its file's name".to_owned()
                }
                _ => format!("if it was renamed, add `was: {id}`"),
            };
            format!("level `{id}` vanishes, and its progress is no longer shown; {remedy}")
        };
        let dropped =
            |id| format!("`was: {id}` is gone, so saves from before that rename no longer find the level");
        let renamed =
            |Rename { from, to }: &Rename| format!("level `{from}` is now `{to}`, and keeps its progress");
        let outdated = |id| format!("level `{id}` plays differently, so its records are outdated");
        let changed = |KindChange { level, uid, id, from, to }: &KindChange| {
            format!(
                "in `{level}`, `{}` (uid {uid}) changes kind from {from} to {to}, so its saved state is dropped",
                id.unwrap_or("?")
            )
        };
        (self.vanished_levels.iter().map(vanished))
            .chain(self.dropped_former_ids.iter().map(dropped))
            .chain(self.renamed_levels.iter().map(renamed))
            .chain(self.outdated_records.iter().map(outdated))
            .chain(self.changed_kinds.iter().map(changed))
    }
}

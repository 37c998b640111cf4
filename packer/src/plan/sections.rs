//! What a pack says beside its assets: its name, its rules, and notes on its levels and maps.

use std::collections::{BTreeMap, HashMap};

use pack_runtime::format::map::{SharedTilesHeader, SharedTilesRecord};
use pack_runtime::format::notes::{NoteRecord, NotesHeader, base};
use pack_runtime::format::{U64, tag};
use pack_runtime::{Kind, Level, Map, Pack};

use super::records::{Record, Records};
use crate::import::Note;
use crate::survey::Survey;
use pack_runtime::format::write::Parts;

pub type Section = ([u8; 4], Vec<u8>);

/// An overlay has only those that differ from its base's.
pub fn of(records: &Records, survey: &Survey, base: Option<&Pack>) -> Vec<Section> {
    let mut sections = vec![
        (tag::PACK_NAME, survey.about.name.clone().unwrap_or_default().into_bytes()),
        (tag::CONFIG, survey.stored_config.clone().into_bytes()),
        (tag::NOTES, notes(records, survey)),
    ];
    if let Some(base) = base {
        sections.retain(|(tag, bytes)| base.own_section(*tag) != bytes);
        // An absent section would leave the base's standing.
        sections.iter_mut().filter(|(_, bytes)| bytes.is_empty()).for_each(|(_, bytes)| bytes.push(b'\n'));
    }
    sections
}

/// The described tiles of these maps' tilesets, each once.
pub fn shared_tiles(maps: &[Record]) -> Option<Section> {
    let all: BTreeMap<_, _> =
        maps.iter().flat_map(|map| map.tiles).flatten().map(|it| (it.key(), it)).collect();
    let mut out = Parts::after::<SharedTilesHeader>();
    let records = out.each(&all, |out, (&key, tiles)| SharedTilesRecord {
        key: key.into(),
        bytes: out.items(tiles.bytes()),
    });
    (!all.is_empty()).then(|| (tag::SHARED_TILES, out.finish(&SharedTilesHeader { records })))
}

fn notes(records: &Records, survey: &Survey) -> Vec<u8> {
    let (mut out, mut all) = (Parts::after::<NotesHeader>(), Vec::new());
    for (kind, record) in [Kind::Level, Kind::Map]
        .into_iter()
        .flat_map(|kind| records[kind as usize].iter().map(move |record| (kind, record)))
    {
        let (payload, ids) = (record.ready_bytes(), record.ids(kind));
        let gameplay_hash = match kind {
            Kind::Map => Map::from_payload(payload).gameplay_hash(),
            _ => Level::from_payload(payload).gameplay_hash(),
        };
        let mut note = record.note.cloned().unwrap_or_else(|| Note::plain(gameplay_hash));
        if !survey.about.same_play.is_empty() {
            note.vouch(gameplay_hash, &survey.about.same_play);
        }
        let (base, base_pack, base_uids) = base_of(kind, record, survey);
        if note == Note::plain(gameplay_hash) && base == base::UNKNOWN {
            continue;
        }
        let mut numbers = |list: &[u64]| out.items(&Vec::from_iter(list.iter().map(|&it| U64::new(it))));
        let record = NoteRecord {
            play_hash: note.play_hash.into(),
            same_hashes: numbers(&note.same_hashes),
            optional_terms: numbers(&note.optional_terms),
            base_uids: numbers(&base_uids),
            id: out.items(ids[0].as_bytes()),
            legend: out.text(&note.legend),
            base,
            base_pack: out.text(&base_pack),
        };
        all.push((ids[0], record));
    }
    if all.is_empty() {
        return Vec::new();
    }
    all.sort_by_key(|(id, _)| *id);
    let records = out.items(&Vec::from_iter(all.into_iter().map(|(_, record)| record)));
    out.finish(&NotesHeader { records })
}

/// What it replaces among the mounted packs: whether anything, in which pack, and the objects that it has from there.
fn base_of(kind: Kind, record: &Record, Survey { mounted, about, .. }: &Survey) -> (u8, String, Vec<u64>) {
    let (ids, payload) = (record.ids(kind), record.ready_bytes());
    let Some(replaced) = ids.iter().find_map(|id| mounted.asset_with_id(kind, id)) else {
        let is_known = kind == Kind::Map && !mounted.packs().is_empty();
        return (if is_known { base::NONE } else { base::UNKNOWN }, String::new(), Vec::new());
    };
    let pack =
        Some(replaced.origin()).filter(|&origin| origin > 0).map(|origin| mounted.packs()[origin].name());
    let mut uids = Vec::new();
    if let (Kind::Map, Ok(before)) = (kind, mounted.map(replaced.index())) {
        // Tiled gives the same id to what the game has gained since the mod was begun.
        let names: HashMap<u64, &str> =
            before.objects().map(|object| (object.uid(), object.name())).collect();
        let kept = Map::from_payload(payload).objects().filter(|it| names.get(&it.uid()) == Some(&it.name()));
        let last_id = about.extracted.get(record.name).and_then(|it| it.last_object_id).unwrap_or(u32::MAX);
        uids.extend(kept.filter(|it| it.id().parse().unwrap_or(0) <= last_id).map(|object| object.uid()));
        uids.sort_unstable();
    }
    (base::RECORDED, pack.unwrap_or_default().into_owned(), uids)
}

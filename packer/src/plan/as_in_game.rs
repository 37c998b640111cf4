//! Leaves out of a mod what is as in the game, so that the game's next patch shows through.

use std::collections::HashSet;

use pack_runtime::Kind;
use pack_runtime::format::{KINDS, NAMED_KINDS};

use super::records::Record;
use super::unchanged;
use crate::survey::Survey;
use crate::workers::Workers;

pub fn leave_out(records: &mut [Vec<Record>; KINDS.len()], survey: &Survey, workers: Option<&Workers>) {
    let game = &*survey.mounted;
    if survey.mounted.packs().is_empty() {
        return;
    }
    let has_same_key = |kind, record: &Record| {
        let theirs = game.find_asset(record.name).filter(|asset| asset.kind() == kind);
        let as_extracted = survey.about.extracted.get(record.name).map(|it| it.source_key);
        theirs.is_some_and(|asset| [asset.source_key(), as_extracted].contains(&Some(record.key)))
    };
    let textures =
        records[Kind::Texture as usize].iter().filter(|record| !has_same_key(Kind::Texture, record));
    let same_pixels =
        workers.map(|workers| unchanged::same_pixels(textures, game, workers)).unwrap_or_default();
    let is_same = |kind, record: &Record| has_same_key(kind, record) || same_pixels.contains(record.name);

    // A sheet and its frames stay or go together, since the game's next sheet may have other frames.
    let sheets: HashSet<&str> = records[Kind::Sheet as usize].iter().map(|record| record.name).collect();
    let sheet_of = |kind, name| {
        let file = if kind == Kind::Texture { str::rsplit_once(name, '#')?.0 } else { name };
        sheets.get(file).copied()
    };
    let changed = [Kind::Texture, Kind::Sheet].into_iter().flat_map(|kind| {
        records[kind as usize]
            .iter()
            .filter(move |it| !is_same(kind, it))
            .filter_map(move |it| sheet_of(kind, it.name))
    });
    let changed_sheets: HashSet<&str> = changed.collect();
    for kind in NAMED_KINDS {
        records[kind as usize].retain(|record| {
            !is_same(kind, record)
                || sheet_of(kind, record.name).is_some_and(|sheet| changed_sheets.contains(sheet))
        });
    }
}

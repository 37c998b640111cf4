//! Leaves out of a mod what is as in the game, so that the game's next patch shows through.

use std::collections::HashSet;

use pack_runtime::Kind;
use pack_runtime::format::NAMED_KINDS;

use super::records::{Record, Records};
use super::unchanged;
use crate::survey::Survey;
use crate::workers::Workers;

pub fn leave_out(records: &mut Records, survey: &Survey, workers: Option<&Workers>) {
    let game = &*survey.mounted;
    if survey.mounted.packs().is_empty() {
        return;
    }
    let unchanged = unchanged::find(records, game, workers);
    let is_same = |kind, record: &Record| {
        let is_as_extracted =
            survey.about.extracted.get(record.name).is_some_and(|it| it.source_key == record.key);
        unchanged.contains(record.name)
            || is_as_extracted && game.find_asset(record.name).is_some_and(|asset| asset.kind() == kind)
    };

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

//! Leaves out of a mod what is as in the game, so that the game's next patch shows through.

use std::collections::{HashMap, HashSet};

use pack_runtime::Kind;
use pack_runtime::format::NAMED_KINDS;

use super::records::{Record, Records};
use super::unchanged;
use crate::survey::{Survey, keys::combine};
use crate::workers::Workers;

/// Each asset's name, and a hash that tells whether it has been edited. But for levels and maps, which are compared
/// with the game's, that is of its file and its rules alone, so that it outlasts an update of the packer.
pub fn keys<'a>(records: &Records<'a>, survey: &'a Survey) -> Vec<(&'a str, u128)> {
    let parsed = [Kind::Level, Kind::Map];
    let others = survey.products().filter(|origin| !parsed.contains(&origin.product.form.kind()));
    (others.map(|it| (it.name(), combine(it.imported.hash, it.source.settings.as_written.into()))))
        .chain(
            parsed.iter().flat_map(|&kind| &records[kind as usize]).map(|record| (record.name, record.key)),
        )
        .collect()
}

pub fn leave_out(records: &mut Records, survey: &Survey, workers: Option<&Workers>) {
    let game = &*survey.mounted;
    if survey.mounted.packs().is_empty() {
        return;
    }
    let unchanged = unchanged::find(records, game, workers);
    let keys: HashMap<&str, u128> = keys(records, survey).into_iter().collect();
    let is_same = |kind, record: &Record| {
        let is_as_extracted = survey
            .about
            .extracted
            .get(record.name)
            .is_some_and(|it| Some(&it.source_key) == keys.get(record.name));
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

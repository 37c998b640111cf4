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
    // A font changes with its pictures and with the letters that are used.
    let of_file = |it: crate::import::Origin| {
        if it.source.settings.kind.is_font() { it.product.key } else { it.imported.hash }
    };
    let others = survey.products().filter(|origin| !parsed.contains(&origin.product.form.kind()));
    (others.map(|it| (it.name(), combine(of_file(it), it.source.settings.as_written.into()))))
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

    // A sheet or a font and its textures stay or go together, since the game's next one may have others.
    let file_of = |name| str::rsplit_once(name, '#').map(|(file, _)| file);
    let fonts = records[Kind::Font as usize].iter().map(|record| file_of(record.name).unwrap_or(record.name));
    let sheets: HashSet<&str> =
        records[Kind::Sheet as usize].iter().map(|record| record.name).chain(fonts).collect();
    let sheet_of = |kind, name| {
        let file = match kind {
            Kind::Texture => file_of(name)?,
            Kind::Font => file_of(name).unwrap_or(name),
            _ => name,
        };
        sheets.get(file).copied()
    };
    let changed = [Kind::Texture, Kind::Sheet, Kind::Font].into_iter().flat_map(|kind| {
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

//! From a survey to the records and payloads of one file. Nothing is decoded yet.

mod as_in_game;
mod make;
mod overlay;
mod payload;
mod records;
mod same;
mod sections;
mod unchanged;

use std::collections::HashMap;

pub use make::exactly;
use overlay::Overlay;
use pack_runtime::{Kind, Pack};
pub use payload::{Payload, Recipe};
pub use records::Record;
use records::{Info, Records};
pub use same::have_same_contents;

use crate::diagnostic::{Diagnostic, too_many_assets};
use crate::limits;
use crate::process::atlas;
use crate::survey::Survey;
use crate::workers::Workers;

pub struct Plan<'a> {
    pub records: Records<'a>,
    /// In the file's order. Records with equal keys share one.
    pub payloads: Vec<Payload<'a>>,
    pub payload_of_key: HashMap<u128, usize>,
    pub overlay: Option<Overlay>,
    pub sections: Vec<sections::Section>,
}

impl<'a> Plan<'a> {
    /// With `workers`, an overlay also leaves out what turns out to be as in its base, though its key differs.
    pub fn new(
        survey: &'a Survey,
        base: Option<&Pack>,
        workers: Option<&Workers>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut records = records::from_survey(survey, diagnostics);
        check_limits(&records, diagnostics);
        as_in_game::leave_out(&mut records, survey, workers);
        let mut sections = sections::of(&records, survey, base);
        let mut overlay = base.map(|base| {
            let unchanged = unchanged::find(&records, base, workers);
            Overlay::keep_differences(&mut records, base, &unchanged)
        });
        sections.extend(sections::shared_tiles(&records[Kind::Map as usize]));
        if sections.iter().any(|(_, bytes)| u32::try_from(bytes.len()).is_err()) {
            diagnostics.push(too_many_assets());
        }

        let textures = &mut records[Kind::Texture as usize];
        let (pages, places) =
            atlas::arrange(&textures.iter().filter_map(|record| record.sprite).collect::<Vec<_>>());
        for (record, (page, x, y)) in textures.iter_mut().filter(|record| record.sprite.is_some()).zip(places)
        {
            if let Info::Picture(info, _) = &mut record.info {
                (info.page, info.x, info.y) = (page.into(), (x as u16).into(), (y as u16).into());
            }
        }
        if let (Some(overlay), Some(base)) = (&mut overlay, base) {
            overlay.add_pages(pages.len(), base);
        }
        records[Kind::Page as usize] = pages.into_iter().map(Record::page).collect();

        let (mut payloads, mut payload_of_key) = (Vec::<Payload>::new(), HashMap::new());
        for record in records.iter_mut().flatten() {
            let Some(payload) = record.payload.take() else { continue };
            match *payload_of_key.entry(record.key).or_insert(payloads.len()) {
                new if new == payloads.len() => payloads.push(payload),
                shared => payloads[shared].twins.extend(payload.path()),
            }
        }
        Self { records, payloads, payload_of_key, overlay, sections }
    }

    /// Each asset's name, and the hash that `[extracted]` knows it by.
    pub fn keys_of(survey: &Survey) -> Vec<(&str, u128)> {
        as_in_game::keys(&records::from_survey(survey, &mut Vec::new()), survey)
    }
}

fn check_limits(records: &[Vec<Record>], diagnostics: &mut Vec<Diagnostic>) {
    let names = || records.iter().flatten().map(|record| record.name);
    if names().count() > limits::MAX_ASSETS
        || names().map(|name| name.len() as u64).sum::<u64>() > u64::from(u32::MAX / 2)
    {
        diagnostics.push(too_many_assets());
    }
    let mut with_hash = std::collections::HashSet::new();
    for name in names() {
        if name.len() > limits::MAX_NAME_BYTES {
            let start: String = name.chars().take(80).collect();
            let error = Diagnostic::error(format!(
                "the name `{start}…` is over the limit of {} bytes",
                limits::MAX_NAME_BYTES
            ));
            diagnostics.push(error.with_help("shorten it"));
        } else if name.contains('#')
            && !with_hash.insert(name)
            && !diagnostics.iter().any(Diagnostic::is_error)
        {
            diagnostics.push(
                Diagnostic::error(format!("`{name}` names both a file and a level or a frame"))
                    .with_help("rename one"),
            );
        }
    }
}

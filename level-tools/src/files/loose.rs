use std::path::Path;

use pack_runtime::Level;

use super::{LevelFile, LevelForm, place_in_project, project};
use crate::RuleSets;
use crate::payload::encode;
use crate::source::text::MAX_TEXT_FILE;
use crate::source::{Diagnostic, Error, Result, names, read_named};

/// The levels of one file, for a game to play without building a pack.
///
/// ```no_run
/// # let rule_sets = level_tools::RuleSets::default();
/// let pack = pack_runtime::Pack::open("game.mton")?;
/// let friends = level_tools::LooseLevels::read("friend.lvl", &rule_sets, |id| pack.find_level_by_id(id).is_some())?;
/// for (name, level) in friends.levels() {
///     println!("{name}: {}", level.title());
/// }
/// # Ok::<(), level_tools::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LooseLevels {
    levels: Vec<(String, Vec<u8>)>,
    diagnostics: Vec<Diagnostic>,
}

impl LooseLevels {
    /// Reads a level file of any form, by the nearest `pack.toml` in or above its folder. A level with a
    /// mistake is left out, but an outdated par or solution is only a warning.
    ///
    /// Saves go by id. So a level whose id `is_taken` gets another, with its file's name in front.
    ///
    /// # Errors
    ///
    /// If the file can't be read, or has no level without a mistake.
    pub fn read(
        path: impl AsRef<Path>,
        rule_sets: &RuleSets,
        is_taken: impl Fn(&str) -> bool,
    ) -> Result<Self> {
        let path = path.as_ref();
        let (bytes, (root, file_name)) = (read_named(path, MAX_TEXT_FILE)?, place_in_project(path));
        let (settings, by_rule) = project::settings_for(&root, &file_name, rule_sets)?;
        let form = LevelForm::of_named_file(path, by_rule)?;
        let mut file = LevelFile::parse(
            path,
            (&file_name, &names::extension(&file_name)),
            form,
            &bytes,
            &settings.dialect,
        )?;
        let mut levels = Vec::new();
        for at in 0..file.levels.len() {
            let problems = rule_sets.check(&Level::from_payload(&encode(&file.levels[at].level)));
            let is_unfit = problems.iter().any(|it| it.is_error() && !it.is_about_solution_or_par());
            file.report(at, problems);
            let (name, parsed) = (file.name_of(&file.levels[at], &file_name), &mut file.levels[at]);
            if parsed.has_errors || is_unfit {
                continue;
            }
            while is_taken(&parsed.level.id) {
                parsed.level.id = format!("{file_name}#{}", parsed.level.id);
            }
            parsed.level.former_ids.retain(|id| !is_taken(id));
            levels.push((name, encode(&parsed.level)));
        }
        file.diagnostics.sort_by_key(Diagnostic::position);
        let diagnostics = file.diagnostics.into_iter().map(Diagnostic::for_draft).collect();
        if levels.is_empty() { Err(Error::new(diagnostics)) } else { Ok(Self { levels, diagnostics }) }
    }

    /// Each level with the name that it would have in a pack. Its own [`Level::name`] is empty.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = (&str, Level<'_>)> {
        self.levels.iter().map(|(name, payload)| (name.as_str(), Level::from_payload(payload)))
    }

    /// The warnings, and the errors of the levels that were left out.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

//! From the files, folders and `file#id`s on a command line to level files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use level_tools::files::{LevelFile, place_in_project};
use levels_text::{Diagnostic as Finding, ParsedLevel};
use pack_runtime::Pack;

use crate::config::Config;
use crate::diagnostic::{Diagnostic, Result};
use crate::import::formats;
use crate::source::paths::resolve;
use crate::source::text::without_place;
use crate::source::{names, walk};

pub struct Request {
    pub path: PathBuf,
    /// The ids or numbers of the levels wanted. `None` stands for all.
    wanted: Vec<Option<String>>,
}

impl Request {
    /// A file that is named twice comes once. Whatever can't be listed adds to `diagnostics`.
    pub fn all(arguments: &[PathBuf], game: Option<&Pack>, diagnostics: &mut Vec<Diagnostic>) -> Vec<Self> {
        let (mut requests, mut places) = (Vec::<Self>::new(), HashMap::new());
        for argument in arguments {
            let found = match argument.is_dir() {
                true => {
                    level_files(argument, game, diagnostics).into_iter().map(|path| (path, None)).collect()
                }
                false => vec![split_id(argument)],
            };
            for (path, id) in found {
                let place = *places.entry(resolve(&path)).or_insert_with(|| {
                    requests.push(Self { path, wanted: Vec::new() });
                    requests.len() - 1
                });
                requests[place].wanted.push(id);
            }
        }
        requests
    }

    /// The places of the levels wanted. Moves the file's mistakes to `diagnostics`, if they concern those.
    pub fn select(&self, file: &mut LevelFile, diagnostics: &mut Vec<Diagnostic>) -> Vec<usize> {
        let answers_to = |parsed: &ParsedLevel, id: &str| {
            parsed.level.id == id || file.name_of(parsed, "").strip_prefix('#') == Some(id)
        };
        let mut wants_mistakes = self.wanted.contains(&None);
        for id in self.wanted.iter().flatten() {
            let level = file.levels.iter().find(|parsed| answers_to(parsed, id));
            wants_mistakes |= level.is_none_or(|level| level.has_errors);
            diagnostics.extend(level.is_none().then(|| no_such_level(file, id).in_file(&self.path)));
        }
        let is_wanted = |&at: &usize| {
            self.wanted.iter().any(|id| id.as_ref().is_none_or(|id| answers_to(&file.levels[at], id)))
        };
        let places = (0..file.levels.len()).filter(is_wanted).collect();
        if wants_mistakes {
            diagnostics.append(&mut file.diagnostics);
        }
        places
    }
}

/// A file's name may hold a `#` too, but an id may not.
fn split_id(argument: &Path) -> (PathBuf, Option<String>) {
    match argument.to_str().and_then(|text| text.rsplit_once('#')) {
        Some((file, id)) if !argument.exists() && Path::new(file).is_file() => {
            (file.into(), Some(crate::source::names::composed(id)))
        }
        _ => (argument.to_owned(), None),
    }
}

/// Those that a build over this game would take, in its order.
fn level_files(folder: &Path, game: Option<&Pack>, diagnostics: &mut Vec<Diagnostic>) -> Vec<PathBuf> {
    let mut list = || -> Result<Vec<PathBuf>> {
        let walk::Walk { mut files, failures, .. } = walk::walk(folder, walk::Links::Anywhere)?;
        diagnostics.extend(failures.into_iter().map(|(_, failure)| failure));
        files.sort_by_cached_key(|file| names::natural_key(&file.name));
        let (mut configs, mut paths) = (HashMap::new(), Vec::new());
        for file in files {
            let (root, name) = place_in_project(&file.path);
            if !configs.contains_key(&root) {
                configs.insert(root.clone(), Config::load(&root, game)?);
            }
            let settings = configs.get_mut(&root).and_then(|config| {
                config.rules.settings_for(&name, &file.path, |settings| {
                    Some(formats::by_extension(&settings.extension)?.kind)
                })
            });
            if settings.is_some_and(|it| it.kind.level_form().is_some() && it.converter.is_none()) {
                paths.push(file.path);
            }
        }
        if paths.is_empty() {
            let error = Diagnostic::error("this folder has no level files").in_file(folder);
            return Err(error.with_help("give a folder that holds .lvl, .xsb or .sok files").into());
        }
        Ok(paths)
    };
    list().map_err(|error| diagnostics.extend_from_slice(error.diagnostics())).unwrap_or_default()
}

fn no_such_level(file: &LevelFile, id: &str) -> Diagnostic {
    let state = if file.diagnostics.iter().any(Diagnostic::is_error) { " that can be read" } else { "" };
    let error = Finding::error(format!("this file has no level `{id}`{state}"))
        .help("after the `#`, give a level's id, or its number in a Sokoban collection");
    let with_headers = file.levels.iter().filter(|parsed| parsed.places.header.is_some());
    without_place(&error.suggest(id, with_headers.map(|parsed| parsed.level.id.as_str())))
}

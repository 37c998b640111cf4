//! From the files, folders and `file#id`s on the command line to the levels that can be searched.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use level_tools::files::{LevelFile, place_in_project};
use level_tools::{RuleSets, Subject};
use levels_text::limits::MAX_DIAGNOSTICS;
use levels_text::{Diagnostic as Finding, ParsedLevel};

use crate::config::Config;
use crate::diagnostic::{Diagnostic, Result};
use crate::import::levels::encoded_level;
use crate::import::levels::named::NamedFile;
use crate::import::{Ready, formats};
use crate::source::paths::resolve;
use crate::source::text::without_place;
use crate::source::{names, walk};

pub struct Input {
    pub named: NamedFile,
    pub file: LevelFile,
    pub tasks: Vec<Task>,
}

pub struct Task {
    /// Its place among the file's levels.
    pub position: usize,
    pub level: Ready,
    /// What a build would say of its stored solution.
    pub outdated: Option<Diagnostic>,
}

/// A file, and the ids or numbers of the levels wanted. `None` stands for all.
type Request = (PathBuf, Vec<Option<String>>);

/// Whatever can't be read or searched adds to `diagnostics`, and the rest goes on.
pub fn gather(arguments: &[PathBuf], diagnostics: &mut Vec<Diagnostic>) -> Vec<Input> {
    let (mut requests, mut places) = (Vec::<Request>::new(), HashMap::new());
    for argument in arguments {
        let found = match argument.is_dir() {
            true => level_files(argument, diagnostics).into_iter().map(|path| (path, None)).collect(),
            false => vec![split_id(argument)],
        };
        // A file that is named twice is read once, so that it is also written once.
        for (path, id) in found {
            let place = *places.entry(resolve(&path)).or_insert_with(|| {
                requests.push((path, Vec::new()));
                requests.len() - 1
            });
            requests[place].1.push(id);
        }
    }
    let read = |(path, wanted): Request| {
        let input = Input::read(&path, &wanted, diagnostics);
        input.map_err(|error| diagnostics.extend_from_slice(error.diagnostics())).ok()
    };
    requests.into_iter().filter_map(read).collect()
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

/// Those that a build would take, in its order.
fn level_files(folder: &Path, diagnostics: &mut Vec<Diagnostic>) -> Vec<PathBuf> {
    let mut list = || -> Result<Vec<PathBuf>> {
        let walk::Walk { mut files, failures, .. } = walk::walk(folder, walk::Links::Anywhere)?;
        diagnostics.extend(failures.into_iter().map(|(_, failure)| failure));
        files.sort_by_cached_key(|file| names::natural_key(&file.name));
        let (mut configs, mut paths) = (HashMap::new(), Vec::new());
        for file in files {
            let (root, name) = place_in_project(&file.path);
            if !configs.contains_key(&root) {
                configs.insert(root.clone(), Config::load(&root)?);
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

impl Input {
    fn read(path: &Path, wanted: &[Option<String>], diagnostics: &mut Vec<Diagnostic>) -> Result<Self> {
        let named = NamedFile::read(path)?;
        let (mut file, mut found) = (named.parse()?, Vec::new());
        let answers_to = |parsed: &ParsedLevel, id: &str| {
            parsed.level.id == id || file.name_of(parsed, "").strip_prefix('#') == Some(id)
        };
        let is_wanted = |parsed: &ParsedLevel| {
            wanted.iter().any(|id| id.as_ref().is_none_or(|id| answers_to(parsed, id)))
        };
        let mut wants_mistakes = wanted.contains(&None);
        for id in wanted.iter().flatten() {
            let level = file.levels.iter().find(|parsed| answers_to(parsed, id));
            wants_mistakes |= level.is_none_or(|level| level.has_errors);
            found.extend(level.is_none().then(|| no_such_level(&file, id).in_file(path)));
        }
        let (mut tasks, rule_sets) = (Vec::new(), &named.source.settings.levels.rule_sets);
        for (position, parsed) in file.levels.iter().enumerate().filter(|(_, parsed)| is_wanted(parsed)) {
            // The rules are the file's, so one error speaks for all its levels.
            if !rule_sets.knows(&parsed.level.rules) {
                found.push(file.about_problem(parsed, rule_sets.unknown(&encoded_level(parsed).view())));
                break;
            }
            tasks.extend(prepare(&file, position, rule_sets, &mut found).filter(|_| !parsed.has_errors));
        }
        if wants_mistakes {
            found.append(&mut file.diagnostics);
        }
        found.sort_by_key(Diagnostic::position);
        diagnostics.append(&mut found);
        Ok(Self { named, file, tasks })
    }

    pub fn rule_sets(&self) -> &RuleSets {
        &self.named.source.settings.levels.rule_sets
    }

    pub fn path(&self) -> &Path {
        &self.named.source.path
    }
}

fn no_such_level(file: &LevelFile, id: &str) -> Diagnostic {
    let state = if file.diagnostics.iter().any(Diagnostic::is_error) { " that can be read" } else { "" };
    let error = Finding::error(format!("this file has no level `{id}`{state}"))
        .help("after the `#`, give a level's id, or its number in a Sokoban collection");
    let with_headers = file.levels.iter().filter(|parsed| parsed.places.header.is_some());
    without_place(&error.suggest(id, with_headers.map(|parsed| parsed.level.id.as_str())))
}

fn prepare(
    file: &LevelFile,
    position: usize,
    rule_sets: &RuleSets,
    found: &mut Vec<Diagnostic>,
) -> Option<Task> {
    let parsed = &file.levels[position];
    let level = encoded_level(parsed);
    let problems = rule_sets.check(&level.view());
    let is_fit = problems.iter().all(|it| !it.is_error() || it.is_about_answer());
    let mut outdated = None;
    for problem in problems.into_iter().take(MAX_DIAGNOSTICS.saturating_sub(found.len()).max(1)) {
        match problem.subject {
            Subject::Solution => outdated = Some(file.about_problem(parsed, problem)),
            // The search will say more.
            Subject::Par => {}
            _ => found.push(file.about_problem(parsed, problem)),
        }
    }
    is_fit.then_some(Task { position, level, outdated })
}

//! The levels that a command line names, ready to be searched.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use level_tools::files::LevelFile;
use level_tools::{Limits, Problem, RuleSets, Subject};
use levels_text::limits::MAX_DIAGNOSTICS;

use crate::diagnostic::{Diagnostic, Result};
use crate::import::Ready;
use crate::import::level_requests::Request;
use crate::import::levels::named::NamedFile;
use crate::import::levels::{HOW_TO_NAME_RULES, encoded_level};

pub struct Input {
    pub named: NamedFile,
    pub file: LevelFile,
    pub tasks: Vec<Task>,
    pub rule_sets: RuleSets,
}

pub struct Task {
    /// Its place among the file's levels.
    pub position: usize,
    pub level: Ready,
    /// What a build would say of its stored solution.
    pub outdated: Option<Diagnostic>,
}

/// Whatever can't be read or searched adds to `diagnostics`, and the rest goes on. `permit` lets programs start.
pub fn gather(
    arguments: &[PathBuf],
    game: Option<&pack_runtime::Pack>,
    limits: Limits,
    permit: Option<&Arc<AtomicBool>>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Input> {
    let (mut inputs, mut by_project) = (Vec::new(), HashMap::new());
    for request in Request::all(arguments, game, diagnostics) {
        let mut read = || {
            let named = NamedFile::read_over(&request.path, game)?;
            let file = named.parse()?;
            let open = || named.rulebook(&file, permit.cloned()).map(|rulebook| rulebook.open(limits));
            let rule_sets = by_project
                .entry((named.root.clone(), named.needs_program(&file)))
                .or_insert_with(open)
                .clone()?;
            Result::Ok(Input { named, file, tasks: Vec::new(), rule_sets })
        };
        let read: Result<Input> = read();
        match read {
            Ok(input) => inputs.push(input.with_tasks(&request, diagnostics)),
            Err(error) => diagnostics.extend_from_slice(error.diagnostics()),
        }
    }
    inputs
}

impl Input {
    fn with_tasks(mut self, request: &Request, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut found = Vec::new();
        for position in request.select(&mut self.file, &mut found) {
            let parsed = &self.file.levels[position];
            // The rules are the file's, so one error speaks for all its levels.
            if !self.rule_sets.knows(&parsed.level.rules) {
                let mut unknown = self.rule_sets.unknown_rules(&encoded_level(parsed).view());
                unknown.help += &format!("; for your own, {HOW_TO_NAME_RULES}");
                found.push(self.file.about_problem(parsed, unknown));
                break;
            }
            let task = prepare(&self.file, position, &self.rule_sets, &mut found);
            self.tasks.extend(task.filter(|_| !parsed.has_errors));
        }
        found.sort_by_key(Diagnostic::position);
        diagnostics.append(&mut found);
        self
    }

    pub fn path(&self) -> &Path {
        &self.named.source.path
    }
}

fn prepare(
    file: &LevelFile,
    position: usize,
    rule_sets: &RuleSets,
    found: &mut Vec<Diagnostic>,
) -> Option<Task> {
    let parsed = &file.levels[position];
    let level = encoded_level(parsed);
    let problems: Vec<Problem> = rule_sets.check(&level.view());
    let is_fit = problems.iter().all(|it| !it.is_error() || it.is_about_solution_or_par());
    let mut outdated = None;
    for problem in problems.into_iter().take(MAX_DIAGNOSTICS.saturating_sub(found.len()).max(1)) {
        match problem.subject {
            Subject::Solution | Subject::Move(_) => outdated = Some(file.about_problem(parsed, problem)),
            // The search will say more.
            Subject::Par => {}
            _ => found.push(file.about_problem(parsed, problem)),
        }
    }
    is_fit.then_some(Task { position, level, outdated })
}

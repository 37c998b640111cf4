//! The program that `[levels]` names, which answers for a game's own rules.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use level_tools::protocol::Program;
use level_tools::{Limits, RuleSets};
use levels_text::NO_RULES;

use super::process::Process;
use crate::config::Converter;
use crate::diagnostic::Diagnostic;
use crate::import::convert::find_program;

/// The rule sets of one folder. It holds no process.
#[derive(Clone, Default)]
pub struct Rulebook {
    built_in: RuleSets,
    program: Option<Arc<Start>>,
}

struct Start {
    rules: String,
    run: Arc<Converter>,
    /// Both absolute.
    path: PathBuf,
    folder: PathBuf,
    cancel: Arc<AtomicBool>,
}

impl Rulebook {
    pub fn new(built_in: RuleSets) -> Self {
        Self { built_in, program: None }
    }

    /// With a program for the rules of this name. `permit` is `None` unless programs may be started, and otherwise the
    /// flag that stops them.
    pub fn with_program(
        self,
        rules: &str,
        run: &Arc<Converter>,
        root: &Path,
        permit: Option<Arc<AtomicBool>>,
    ) -> Result<Self, Diagnostic> {
        let Some(cancel) = permit else {
            let error =
                Diagnostic::error(format!("the rules `{rules}` would start the program `{}`", run.program));
            return Err(run
                .place
                .blame(error.with_help("if you trust this folder, allow that with `--allow-run`")));
        };
        let folder = std::path::absolute(Path::new(".").join(root)).unwrap_or_else(|_| root.to_owned());
        let path = find_program(&run.program, &folder).map_err(|error| run.place.blame(error))?;
        let start = Start { rules: rules.to_owned(), run: Arc::clone(run), path, folder, cancel };
        Ok(Self { program: Some(Arc::new(start)), ..self })
    }

    pub fn knows(&self, rules: &str) -> bool {
        self.built_in.knows(rules) || self.has_program_for(rules)
    }

    pub fn has_program_for(&self, rules: &str) -> bool {
        self.program.as_ref().is_some_and(|program| program.rules == rules)
    }

    /// Any process that these start ends when they are dropped, so that its file can be rebuilt.
    pub fn open(&self, limits: Limits) -> RuleSets {
        let Some(start) = &self.program else { return self.built_in.clone() };
        let label =
            Vec::from_iter([&start.run.program].into_iter().chain(&start.run.arguments).map(String::as_str));
        let shared = Arc::clone(start);
        let connect = move || {
            let Start { run, path, folder, cancel, .. } = &*shared;
            Ok(Box::new(Process::start(path, &run.arguments, folder, Arc::clone(cancel))?) as _)
        };
        self.built_in.clone().with_program(Program::new(&start.rules, &label.join(" "), limits, connect))
    }

    /// For levels that name these rules.
    pub fn warning_if_unknown(&self, rules: &str) -> Option<Diagnostic> {
        if rules == NO_RULES || self.knows(rules) {
            return None;
        }
        let help = format!(
            "{HOW_TO_NAME_RULES}; a mod needs only the `run`, and rules that need no checks are called `none`"
        );
        let found =
            levels_text::Diagnostic::warning(format!("nothing checks the levels whose rules are `{rules}`"));
        let guess =
            found.clone().suggest(rules, self.built_in.names()).help.filter(|guess| guess.ends_with('?'));
        Some(Diagnostic::warning(found.message).with_help(guess.unwrap_or(help)))
    }
}

pub const HOW_TO_NAME_RULES: &str = "under `[levels]` in pack.toml, give the `rules` a name, and a `run` that starts their program, as docs/rules.md shows";

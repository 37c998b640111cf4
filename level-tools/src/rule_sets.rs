use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use levels_text::{Dialect, Notation};
use pack_runtime::Level;

use crate::{Answer, Problem, Question, RuleSet, Rules, answer, replay};

/// The rule sets that a program knows. Each level goes to the one that it names.
#[derive(Clone, Default)]
pub struct RuleSets {
    all: Vec<Arc<dyn Referee>>,
    notations: Arc<[Notation]>,
}

/// A [`RuleSet`] with its types erased.
pub(crate) trait Referee: Send + Sync {
    fn name(&self) -> &str;
    fn check(&self, level: &Level) -> Vec<Problem>;
    fn answer(&self, level: &Level, question: Question, cancel: &AtomicBool) -> Result<Answer, Vec<Problem>>;
    fn path(&self, level: &Level) -> Option<Vec<(u32, u32)>>;
}

impl<S: RuleSet> Referee for S {
    fn name(&self) -> &str {
        RuleSet::name(self)
    }

    fn check(&self, level: &Level) -> Vec<Problem> {
        replay::check(self, level)
    }

    fn answer(&self, level: &Level, question: Question, cancel: &AtomicBool) -> Result<Answer, Vec<Problem>> {
        answer::find(self, level, question, cancel)
    }

    fn path(&self, level: &Level) -> Option<Vec<(u32, u32)>> {
        let (letters, puzzle) = (level.solution()?, self.load(level).ok()?);
        let mut stops = vec![self.player(&puzzle, &puzzle.start())?];
        replay::follow(&puzzle, letters, |_, _, after| stops.extend(self.player(&puzzle, after)));
        stops.dedup();
        Some(stops)
    }
}

impl RuleSets {
    /// Adds a rule set, in place of any of the same name. The first that has a [notation](RuleSet::notation) is
    /// assumed for levels that name no rules.
    #[must_use]
    pub fn with(mut self, rule_set: impl RuleSet) -> Self {
        self.notations = self.notations.iter().cloned().chain(rule_set.notation()).collect();
        self.all.insert(0, Arc::new(rule_set));
        self
    }

    /// In the order that they were added.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.all.iter().rev().map(|rules| rules.name())
    }

    /// Whether it has the rules of this name.
    pub fn knows(&self, rules: &str) -> bool {
        self.find(rules).is_some()
    }

    /// The notation of a project that names these rules, or none.
    pub fn dialect(&self, rules: Option<&str>) -> Dialect {
        Dialect::among(rules, Arc::clone(&self.notations))
    }

    /// Checks a level's structure, and replays its stored solution. It never searches, and it finds nothing in a
    /// level whose rules it doesn't know.
    #[must_use]
    pub fn check(&self, level: &Level) -> Vec<Problem> {
        self.find(level.rules()).map_or_else(Vec::new, |rules| rules.check(level))
    }

    /// Searches a level. It gives up soon after another thread sets `cancel`.
    ///
    /// # Errors
    ///
    /// If the level is unfit to play, or its rules aren't known.
    pub fn solve(
        &self,
        level: &Level,
        question: Question,
        cancel: &AtomicBool,
    ) -> Result<Answer, Vec<Problem>> {
        self.find(level.rules()).ok_or_else(|| self.unknown(level))?.answer(level, question, cancel)
    }

    /// Where the player stands at the start of the stored solution, and after each move that shifts them.
    pub fn path(&self, level: &Level) -> Option<Vec<(u32, u32)>> {
        self.find(level.rules())?.path(level)
    }

    /// What to say of a level that can't be solved because its rules aren't known.
    pub fn unknown(&self, level: &Level) -> Problem {
        let known: Vec<String> = self.names().map(|name| format!("`{name}`")).collect();
        let help = format!("only {} levels can be played and solved here", known.join(" and "));
        Problem::new(format!("this level's rules are `{}`", level.rules()), help)
    }

    fn find(&self, name: &str) -> Option<&dyn Referee> {
        self.all.iter().find(|rules| rules.name() == name).map(|rules| &**rules)
    }
}

impl fmt::Debug for RuleSets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}

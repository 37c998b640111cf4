use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use levels_text::{Dialect, Notation};
use pack_runtime::Level;

use crate::protocol::Program;
use crate::referee::Referee;
use crate::{Answer, Budget, Limit, Outcome, Problem, Question, RuleSet, needless};

/// For searches that nobody asked for, so that they stay short.
const MEMORY_FOR_REMARKS: usize = 32 << 20;

/// The rule sets that a program knows. Each level goes to the one that it names.
#[derive(Clone, Default)]
pub struct RuleSets {
    all: Vec<Arc<dyn Referee>>,
    notations: Arc<[Notation]>,
}

impl RuleSets {
    /// Adds a rule set, in place of any of the same name. The first that has a [notation](RuleSet::notation) is
    /// assumed for levels that name no rules.
    #[must_use]
    pub fn with(mut self, rule_set: impl RuleSet + Send + Sync + 'static) -> Self {
        self.notations = self.notations.iter().cloned().chain(rule_set.notation()).collect();
        self.all.insert(0, Arc::new(rule_set));
        self
    }

    /// Adds rules that another program answers for, in place of any of the same name.
    #[must_use]
    pub fn with_program(mut self, program: Program) -> Self {
        self.all.insert(0, Arc::new(program));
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
        let rules = self.find(level.rules()).ok_or_else(|| self.unknown_rules(level))?;
        let mut answer = rules.answer(level, question, cancel)?;
        match &answer.outcome {
            Outcome::GaveUp(Limit::Unsteady) => {
                let mut failure = Problem::unsteady();
                failure.message.insert_str(0, &format!("the rule set `{}` ", rules.name()));
                return Err(failure.into());
            }
            Outcome::Solved(moves) if question.needless => {
                let budget = Budget::start(question.limits, cancel).with_memory(MEMORY_FOR_REMARKS);
                answer.needless = needless::find(rules, level, String::from_iter(moves), &budget);
            }
            _ => {}
        }
        Ok(answer)
    }

    /// Where the player stands at the start of the stored solution, and after each move that shifts them.
    pub fn solution_path(&self, level: &Level) -> Option<Vec<(u32, u32)>> {
        self.find(level.rules())?.path(level)
    }

    /// What to say of a level that can't be solved because its rules aren't known.
    pub fn unknown_rules(&self, level: &Level) -> Problem {
        let known: Vec<String> = self.names().map(|name| format!("`{name}`")).collect();
        let help = format!("only {} levels can be played and solved here", known.join(" and "));
        Problem::new(format!("this level's rules are `{}`, which nothing here plays", level.rules()), help)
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

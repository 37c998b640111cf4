use std::sync::atomic::AtomicBool;

use pack_runtime::Level;

use crate::{Answer, Budget, Problem, Question, RuleSet, Rules, answer, needless, replay};

/// A [`RuleSet`] with its types erased, or one in another program.
pub trait Referee: Send + Sync {
    fn name(&self) -> &str;

    fn check(&self, level: &Level) -> Vec<Problem>;

    /// All but the pieces that aren't needed.
    fn answer(&self, level: &Level, question: Question, cancel: &AtomicBool) -> Result<Answer, Vec<Problem>>;

    /// The level's kinds of entity that it may do without.
    fn piece_kinds(&self, level: &Level) -> Vec<String>;

    /// Whether its solution wins, and nothing shorter does. `None` if the rules refuse the level.
    fn is_shortest(&self, level: &Level, budget: &Budget) -> Option<bool>;

    fn path(&self, _level: &Level) -> Option<Vec<(u32, u32)>> {
        None
    }
}

impl<S: RuleSet + Send + Sync> Referee for S {
    fn name(&self) -> &str {
        RuleSet::name(self)
    }

    fn check(&self, level: &Level) -> Vec<Problem> {
        replay::check(self, level)
    }

    fn answer(&self, level: &Level, question: Question, cancel: &AtomicBool) -> Result<Answer, Vec<Problem>> {
        answer::find(self, level, question, cancel, &mut || ())
    }

    fn piece_kinds(&self, level: &Level) -> Vec<String> {
        needless::kinds(level, |kind| self.is_piece(kind))
    }

    fn is_shortest(&self, level: &Level, budget: &Budget) -> Option<bool> {
        needless::is_shortest(self, level, budget)
    }

    fn path(&self, level: &Level) -> Option<Vec<(u32, u32)>> {
        let (letters, puzzle) = (level.solution()?, self.load(level).ok()?);
        let mut stops = vec![self.player(&puzzle, &puzzle.start())?];
        replay::follow(&puzzle, letters, |_, _, after| stops.extend(self.player(&puzzle, after)));
        stops.dedup();
        Some(stops)
    }
}

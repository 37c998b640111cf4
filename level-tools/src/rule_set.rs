use levels_text::Notation;
use pack_runtime::Level;

use crate::{Budget, Problem, Rules};

pub(crate) type StateOf<S> = <<S as RuleSet>::Puzzle as Rules>::State;

/// A game's rules, for all its levels. Only [`name`](Self::name) and [`load`](Self::load) are needed; the rest add to
/// what authors are told.
pub trait RuleSet {
    /// One level under these rules. In a solution, each move is written as one character.
    type Puzzle: Rules<Move: Into<char>>;

    /// What levels call these rules.
    fn name(&self) -> &str;

    /// Copies what the rules need from a level.
    ///
    /// # Errors
    ///
    /// With all that makes the level unfit to play.
    fn load(&self, level: &Level) -> Result<Self::Puzzle, Vec<Problem>>;

    /// What is allowed in a level, but is likely a mistake.
    fn warnings(&self, _level: &Level) -> Vec<Problem> {
        Vec::new()
    }

    /// Draws a state as rows of characters, for `packer solve --show`.
    fn show(&self, _level: &Level, _puzzle: &Self::Puzzle, _state: &StateOf<Self>) -> Option<Vec<String>> {
        None
    }

    /// The player's column and row, by which a solution's path is drawn.
    fn player(&self, _puzzle: &Self::Puzzle, _state: &StateOf<Self>) -> Option<(u32, u32)> {
        None
    }

    /// Says why a level is unsolvable. If you leave it, the cells that play changes are marked, by [`show`](Self::show).
    fn explain(&self, level: &Level, puzzle: &Self::Puzzle, budget: &Budget) -> Explanation {
        crate::explain::by_reach(self, level, puzzle, budget).unwrap_or_default()
    }

    /// Whether the solver should try a level without each entity of this kind, to find those that aren't needed.
    /// If you leave it, that is every kind but `player`.
    fn is_piece(&self, kind: &str) -> bool {
        crate::needless::is_piece(kind)
    }

    /// How a move is shown to people, if not as its plain character.
    fn spell(&self, _before: &StateOf<Self>, letter: char, _after: &StateOf<Self>) -> char {
        letter
    }

    /// The tiles, kinds and legend that every project with these rules starts from.
    fn notation(&self) -> Option<Notation> {
        None
    }
}

/// Why a level can't be won.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Clauses such as "the door at 3,2 never opens", with causes before their effects.
    pub causes: Vec<String>,
    /// Lines to print under them.
    pub picture: Vec<String>,
}

impl Explanation {
    /// Either part may be empty.
    pub fn new(causes: Vec<String>, picture: Vec<String>) -> Self {
        Self { causes, picture }
    }
}

//! The `slide` and `sokoban` rules, undo, and a solver that finds the fewest moves.
//!
//! ```no_run
//! use puzzle_rules::{Direction, Limits, Outcome, Play, Puzzle, Rules};
//!
//! let pack = pack_runtime::Pack::open("game.mton")?;
//! let puzzle = Puzzle::new(&pack.level(0)?)?;
//! if let Outcome::Solved(moves) = puzzle.solve(Limits::default()) {
//!     println!("{}", puzzle.notation(&moves));
//! }
//! let mut play = Play::new(puzzle);
//! play.make(Direction::Right);
//! play.undo();
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Another game gets [`Play`] and the solver by implementing [`Rules`].

mod board;
mod direction;
mod layout;
mod puzzle;
mod slide;
mod sokoban;
mod state;

pub use direction::Direction;
use level_tools::RuleSets;
pub use level_tools::{Limit, Limits, Outcome, Play, Problem, Rules, Subject};
pub use puzzle::Puzzle;
pub use slide::{Rink, Slide};
pub use sokoban::{Sokoban, Warehouse};
pub use state::{Placement, State};

/// The rule sets that `packer` has built in.
pub fn rule_sets() -> RuleSets {
    RuleSets::default().with(Slide).with(Sokoban)
}

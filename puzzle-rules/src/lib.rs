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
mod check;
mod direction;
mod explore;
mod needless;
mod obstacle;
mod play;
mod puzzle;
mod rules;
mod search;
mod slide;
mod sokoban;
mod state;

pub use check::{Problem, Subject, check};
pub use direction::Direction;
pub use explore::{Exploration, Reach};
pub use needless::{Part, needless_parts};
pub use obstacle::Obstacle;
pub use play::Play;
pub use puzzle::Puzzle;
pub use rules::Rules;
pub use search::{Limit, Limits, Outcome};
pub use state::{Placement, State};

//! Tools for grid puzzle levels, under any game's rules.
//!
//! [`Rules`] says how one level is played, and gives undo and the solver. A [`RuleSet`] makes those from a level, and
//! [`RuleSets`] checks and solves each level by the rules that it names. [`serve`] lets the packer use a game's own.

mod answer;
mod explain;
mod needless;
pub mod payload;
mod play;
mod problem;
pub mod protocol;
mod referee;
mod replay;
mod rule_set;
mod rule_sets;
mod rules;
mod search;

// Shared with the packer, which pins this crate's exact version.
#[cfg(feature = "files")]
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod json;
#[cfg(feature = "files")]
#[doc(hidden)]
pub mod source;

pub use answer::{Answer, Frame, Question};
#[cfg(feature = "files")]
#[doc(inline)]
pub use files::LooseLevels;
pub use levels_text::{Dialect, Notation};
pub use play::Play;
pub use problem::{Problem, Subject};
pub use protocol::serve;
pub use replay::winning_moves;
pub use rule_set::{Explanation, RuleSet};
pub use rule_sets::RuleSets;
pub use rules::{Expansion, Rules};
pub use search::{
    Budget, Exploration, Figures, Limit, Limits, Outcome, SearchProgress, breadth_first, explore,
};
#[cfg(feature = "files")]
#[doc(inline)]
pub use source::{Diagnostic, Error};

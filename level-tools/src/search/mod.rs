//! The searches that work for any rules.

mod batch;
mod breadth_first;
mod budget;
mod explore;
mod seen;

pub use breadth_first::breadth_first;
pub use budget::{Budget, Limit, Limits, Outcome, SearchProgress};
pub use explore::{Exploration, Figures, explore};

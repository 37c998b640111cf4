//! Places to find a result by its key, instead of making it again.

mod earlier;
mod entry;
mod results;
mod shared;

pub use earlier::{Earlier, Untouched};
pub use results::{RESULTS_SUFFIX, Results};
pub use shared::{Cache, DEFAULT_LIMIT};

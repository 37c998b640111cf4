//! Places to find a result by its key, instead of making it again.

mod earlier;

pub use earlier::Earlier;

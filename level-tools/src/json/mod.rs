//! Levels and properties as JSON.

mod read;
mod write;

pub(crate) use read::level_from;
pub use write::{argb, float_json, level_json, properties_json, rgb};

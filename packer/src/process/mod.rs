//! What is done to an imported asset on its way into the pack.

pub mod atlas;
mod blocks;
#[cfg_attr(not(feature = "compress"), path = "no_compress.rs")]
pub mod compress;
pub mod edges;
pub mod levels;
pub mod picture;
pub mod resize;
pub mod sound;
pub mod trim;

/// Raise this when the same products and settings would give other bytes.
const VERSION: u32 = 1;

pub fn version() -> String {
    format!("{VERSION} {} {} {}", compress::version(), blocks::VERSION, sound::VERSION)
}

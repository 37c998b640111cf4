//! What is done to an imported asset on its way into the pack.

pub mod atlas;
mod blocks;
#[cfg_attr(not(feature = "compress"), path = "no_compress.rs")]
pub mod compress;
mod contents;
pub mod edges;
#[cfg(feature = "compress")]
mod filter;
pub mod levels;
pub mod picture;
pub mod resize;
pub mod sound;
pub mod trim;

pub use contents::Contents;

/// Raise this when the same products and settings would give other bytes.
const VERSION: u32 = 2;

pub fn version() -> String {
    format!("{VERSION} {} {} {}", compress::version(), blocks::VERSION, sound::VERSION)
}

//! What is done to an imported asset on its way into the pack.

pub mod atlas;
pub mod compress;
mod edges;
pub mod picture;

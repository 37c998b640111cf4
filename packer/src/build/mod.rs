//! A build's options, its steps in order, and what it remembers for the next.

mod builder;
mod mounts;
mod options;
mod pipeline;
mod size;
mod state;
mod summary;

pub use builder::Build;
pub(crate) use mounts::mount_all;
pub(crate) use options::Options;
pub(crate) use pipeline::Pipeline;
pub(crate) use state::State;
pub use summary::Summary;

//! A build's options, its steps in order, and what it remembers for the next.

mod builder;
mod mounts;
mod options;
mod pipeline;
mod state;
mod summary;

pub use builder::Build;
#[cfg(feature = "cli")]
pub(crate) use mounts::mount_all;
#[cfg(feature = "cli")]
pub(crate) use options::Options;
#[cfg(feature = "cli")]
pub(crate) use pipeline::Pipeline;
#[cfg(feature = "cli")]
pub(crate) use state::State;
pub use summary::Summary;

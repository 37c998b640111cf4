//! `run` rules: an outside program turns a source into a file that an importer knows.

mod program;
mod tool;

pub use tool::{Converted, Tool};

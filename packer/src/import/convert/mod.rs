//! `run` rules: an outside program turns a source into a file that an importer knows.

mod inputs;
mod program;
mod tool;

pub use inputs::files_of_converter;
pub use tool::{Converted, Tool};

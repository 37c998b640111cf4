//! `run` rules: an outside program turns a source into a file that an importer knows.

mod inputs;
mod installed;
mod program;
mod tool;

pub use inputs::{files_of_converter, find_program};
pub use installed::Installed;
pub use program::{SCRIPT_HELP, stop};
pub use tool::{Converted, Tool};

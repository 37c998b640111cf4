//! Text files as people save them, `pack.toml`'s values, and the diagnostics that point into both. The packer reads
//! all its text through these too.

mod diagnostic;
mod error;
pub mod globs;
pub mod names;
pub mod paths;
mod read;
pub mod syntax;
pub mod table;
pub mod text;

pub use diagnostic::{Diagnostic, Excerpt, printable};
pub use error::{Error, Result};
pub use read::{check_file_size, counted, over_limit, read_named, refuse_lfs_pointer, unreadable};

//! Files as files: finding, naming, reading and recognising them.

mod listing;
pub mod names;
mod reader;
pub mod sniff;
mod stamp;
mod tracker;
pub mod walk;

pub use level_tools::source::{paths, read_named, text};
pub use listing::Listing;
pub use reader::{CHUNK, SourceReader, hash_file};
pub use stamp::Stamp;
pub use tracker::{KnownFiles, Tracker};

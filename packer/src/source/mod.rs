//! Files as files: finding, naming, reading and recognising them.

mod listing;
pub mod names;
pub mod paths;
mod reader;
pub mod sniff;
mod stamp;
pub mod text;
mod tracker;
pub mod walk;

pub use listing::Listing;
pub use reader::{CHUNK, SourceReader, hash_file, read_named};
pub use stamp::Stamp;
pub use tracker::{KnownFiles, Tracker};

//! Files as files: finding, naming, reading and recognising them.

pub mod names;
pub mod paths;
mod reader;
pub mod sniff;
mod stamp;
pub mod text;
mod tracker;
pub mod walk;

pub use reader::read_named;
pub use reader::{CHUNK, SourceReader, hash_file};
pub use stamp::Stamp;
pub use tracker::{KnownFiles, Tracker};

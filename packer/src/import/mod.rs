//! Source files to assets. Each format has a module, and a line in the table in `formats.rs`.

mod animated;
mod aseprite;
mod bitmap;
mod bitmap_checks;
mod blob;
mod contain;
mod convert;
pub mod data;
mod dependencies;
mod flac;
pub mod formats;
mod grid;
mod id3;
mod importer;
mod input;
mod jpeg;
pub mod levels;
mod loops;
pub mod maps;
mod mp3;
mod note;
pub mod ogg;
mod parts;
mod passes;
pub mod picture;
mod png;
mod product;
mod reference;
mod sheet;
pub mod sound;
mod source;
pub mod speakers;
mod surroundings;
#[cfg(feature = "symphonia")]
mod symphonia;
mod turned;
mod wav;

pub use convert::{Tool, files_of_converter};
#[cfg(feature = "unstable-fuzzing")]
pub use input::Input;
pub use input::Scratch;
pub use note::Note;
pub use parts::Parts;
pub use passes::{Imported, Origin, inspect};
#[cfg(feature = "unstable-fuzzing")]
pub use passes::{inspect_input, write_input};
#[cfg(feature = "unstable-fuzzing")]
pub use product::Product;
pub use product::{EncodedLevel, Form};
pub use reference::{Reference, Target};
pub use source::Source;
pub use surroundings::Surroundings;

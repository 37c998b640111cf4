//! Source files to assets. Each format has a module, and a line in the table in `formats.rs`.

#[cfg(not(feature = "all-sources"))]
mod absent;
#[cfg(feature = "pictures")]
mod animated;
#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "pictures")]
mod bitmap;
#[cfg(feature = "pictures")]
mod bitmap_checks;
mod blob;
pub mod contain;
mod convert;
pub mod data;
mod dependencies;
mod exported;
#[cfg(feature = "flac")]
mod flac;
#[cfg(feature = "text")]
pub mod font;
pub mod formats;
mod grid;
mod id3;
mod importer;
mod input;
#[cfg(feature = "pictures")]
mod jpeg;
pub mod level_requests;
pub mod levels;
mod links;
mod loops;
pub mod map_ids;
#[cfg(feature = "maps")]
pub mod maps;
mod mp3;
mod note;
pub mod ogg;
mod passes;
pub mod picture;
pub mod placeholders;
mod png;
mod product;
mod reference;
pub mod sheet;
pub mod sound;
mod source;
pub mod speakers;
#[cfg(feature = "text")]
pub mod strings;
mod surroundings;
#[cfg(feature = "symphonia")]
mod symphonia;
#[cfg(feature = "pictures")]
mod turned;
mod wav;

pub use convert::{Installed, Tool, files_of_converter};
#[cfg(feature = "unstable-fuzzing")]
pub use input::Input;
pub use input::Scratch;
pub use links::Linked;
pub use note::Note;
pub use passes::{Imported, Origin, decode_whole_picture, inspect, picture_size};
#[cfg(feature = "unstable-fuzzing")]
pub use passes::{inspect_input, write_input};
pub use product::{Form, Product, Ready, StringNotes};
pub use reference::{Reference, Target};
pub use source::Source;
pub use surroundings::Surroundings;

#[cfg(feature = "text")]
pub use font::script_to_shape;

/// Without the feature, only a mounted pack has fonts, and their letters are all that is checked.
#[cfg(not(feature = "text"))]
pub fn script_to_shape(_: char) -> Option<&'static str> {
    None
}

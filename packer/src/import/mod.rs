//! Source files to assets. Each format has a module, and a line in the table in `formats.rs`.

mod blob;
pub mod formats;
mod id3;
mod importer;
mod input;
mod jpeg;
pub mod levels;
mod loops;
mod ogg;
mod passes;
pub mod picture;
mod png;
mod product;
mod sound;
mod source;
pub mod speakers;
mod wav;

#[cfg(feature = "unstable-fuzzing")]
pub use input::Input;
pub use input::{Scratch, Surroundings};
pub use passes::{Imported, Origin, inspect};
#[cfg(feature = "unstable-fuzzing")]
pub use passes::{inspect_input, write_input};
pub use product::Form;
pub use source::Source;

//! A sound's samples, with its settings applied.

mod target;

pub use target::{check, is_converted, is_streamed, target, weight};

/// All that decides a converted sound's bytes, but for its samples and its settings.
pub const VERSION: &str = "rubato 5.1.1, vorbis_rs 0.5.6";

#[cfg(feature = "convert-sound")]
mod convert;
#[cfg(feature = "convert-sound")]
mod frames;
#[cfg(feature = "convert-sound")]
mod mix;
#[cfg(feature = "convert-sound")]
mod resample;
#[cfg(feature = "convert-sound")]
mod seam;
#[cfg(feature = "convert-sound")]
mod vorbis;

#[cfg(feature = "convert-sound")]
pub use convert::{working_memory, write};

//! Builds the packs that `pack-runtime` reads. This is the library under the `packer` program.
//!
//! A build script needs a few lines:
//!
//! ```no_run
//! let out = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
//! let summary = mton_packer::Build::new("assets").emit_rust(out.join("assets.rs")).write(out.join("game.mton"))?;
//! summary.tell_cargo();
//! # Ok::<(), mton_packer::Error>(())
//! ```
//!
//! | cargo feature | default | gives |
//! |---|---|---|
//! | `cli` | yes | the `packer` program |
//! | `symphonia` | yes | the faster Vorbis codec (MPL-2.0); without it, lewton decodes everything |

mod atlas;
mod build;
mod config;
mod depfile;
mod diagnostic;
mod emit_rust;
mod error;
mod levels;
mod limits;
mod output;
mod pipeline;
mod plan;
mod probe;
mod scan;
mod sniff;
mod sound;
mod source_reader;
mod staged;
mod state;
mod summary;
mod survey;
mod text;
mod texture;
mod workers;
mod write;

// The program's other commands. No part of the promised API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod tools;

#[cfg(feature = "unstable-fuzzing")]
#[doc(hidden)]
pub mod fuzzing;

pub use build::Build;
pub use diagnostic::Diagnostic;
pub use error::{Error, Result};
pub use summary::Summary;

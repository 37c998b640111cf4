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
//! | `symphonia` | yes | MP3, and the faster Vorbis codec (MPL-2.0); without it, lewton decodes all Vorbis |
//! | `astc` | no | `format = "astc"`, with Arm's encoder, which needs a C++ compiler |

mod build;
mod cache;
mod config;
mod diagnostic;
mod import;
mod limits;
mod output;
mod plan;
mod players;
mod process;
mod source;
mod survey;
mod workers;
mod write;

// The `packer` program. No part of the promised API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(feature = "unstable-fuzzing")]
#[doc(hidden)]
pub mod fuzzing;

pub use build::{Build, Summary};
pub use diagnostic::{Diagnostic, Error, Result};
pub use import::levels::LooseLevels;

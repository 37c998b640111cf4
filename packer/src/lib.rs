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
//! The default cargo features give the `packer` program and every format. With none, it reads PNG, Ogg Vorbis, WAV, levels and data
//! files, and a source that needs more gets an error that names the feature. docs/runtime.md lists them.

#![cfg_attr(not(feature = "cli"), allow(unused, reason = "the whole is checked with the default features"))]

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

#[cfg(feature = "cli")]
mod inspect;
#[cfg(feature = "cli")]
mod watch;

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

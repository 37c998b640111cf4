//! `pack.toml`, and the settings that it gives each source.

mod atlases;
mod converter;
mod dialect;
mod file;
mod fits;
mod globs;
mod keys;
mod place;
mod rule;
mod rules;
mod settings;
mod syntax;
mod table;

pub use converter::Converter;
pub use file::{Config, FILE_NAME, LATEST_EDITION, Others};
#[cfg(feature = "unstable-fuzzing")]
pub use place::RulePlace;
pub use settings::{AtlasSettings, Codec, GridSettings, PictureSettings, Settings, SourceKind};

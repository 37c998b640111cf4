//! `pack.toml`, and the settings that it gives each source.

mod dialect;
mod file;
mod globs;
mod rule;
mod rules;
mod settings;
mod syntax;
mod table;

pub use file::{Config, FILE_NAME, Others};
pub use settings::{AtlasSettings, Codec, PictureSettings, RulePlace, Settings, SourceKind};

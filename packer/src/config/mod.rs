//! `pack.toml`, and the settings that it gives each source.

mod converter;
mod dialect;
mod file;
mod globs;
mod place;
mod rule;
mod rules;
mod settings;
mod syntax;
mod table;

pub use converter::Converter;
pub use file::{Config, FILE_NAME, Others};
pub use place::RulePlace;
pub use settings::{AtlasSettings, Codec, PictureSettings, Settings, SourceKind};

//! `pack.toml`, and the settings that it gives each source.

mod about;
mod atlases;
mod converter;
mod dialect;
mod file;
mod fits;
mod globs;
mod keys;
mod place;
mod profiles;
mod rule;
mod rules;
mod settings;
mod sizing;
mod sound_keys;
mod stored;
mod syntax;
mod table;

pub use about::About;
pub use about::name_lines;
pub use atlases::escape_atlas_name;
pub use converter::Converter;
pub use file::{Config, FILE_NAME, Others};
pub use globs::escape_glob;
pub use settings::{
    AtlasSettings, Codec, Effort, Filter, GridSettings, Looping, PictureSettings, Settings, SoundSettings,
    SourceKind, Storage,
};
pub use sizing::{Resize, Sizing};
pub use stored::profile_of;

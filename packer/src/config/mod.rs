//! `pack.toml`, and the settings that it gives each source.

mod about;
mod atlases;
mod converter;
mod file;
mod fits;
mod keys;
mod languages;
mod place;
mod profiles;
mod rule;
mod rules;
mod settings;
mod sizing;
mod sound_keys;
mod stored;
mod text;
mod text_keys;

pub use about::About;
pub use about::name_lines;
pub use atlases::escape_atlas_name;
pub use converter::Converter;
pub use file::{Config, FILE_NAME, Others};
pub use languages::is_well_known;
#[cfg(feature = "text")]
pub use languages::language_tag;
pub use level_tools::source::globs::escape_glob;
pub use settings::{
    AtlasSettings, Codec, Effort, Filter, GridAnimation, GridSettings, Looping, OUTLINE_EXTENSIONS,
    PictureSettings, Settings, SoundSettings, SourceKind, Storage,
};
pub use sizing::Resize;
pub use stored::{is_small, profile_of};
pub use text::TextBox;
#[cfg(feature = "text")]
pub use text::TextSettings;

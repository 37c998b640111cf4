//! Level files, read as their project's `pack.toml` says.

mod file;
mod loose;
mod project;
mod settings;
mod sprites;

pub use file::{LevelFile, LevelForm};
pub use loose::LooseLevels;
pub use project::{CONFIG_FILE, MAX_CONFIG_FILE, place_in_project};
pub use settings::LevelSettings;
pub use sprites::SpriteRule;

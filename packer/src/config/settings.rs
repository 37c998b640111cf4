//! What the rules decide for one source. Settings that don't apply to its kind are off.

use std::sync::Arc;

use levels_text::Dialect;

use super::converter::Converter;
use super::place::RulePlace;
use crate::diagnostic::Excerpt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SourceKind {
    Texture,
    Sound,
    Levels,
    Sokoban,
    Editor,
    Sheet,
    Map,
    Blob,
    #[default]
    Ignore,
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub kind: SourceKind,
    /// A later edition takes more extensions without being asked.
    pub edition: u32,
    /// The file's, or its converter's result's, in lower case. It promises a format.
    pub extension: String,
    pub converter: Option<Arc<Converter>>,
    pub picture: PictureSettings,
    pub grid: GridSettings,
    pub sound: SoundSettings,
    pub levels: Arc<LevelSettings>,
    pub compress: bool,
    /// Whether the asset's name lacks the file's last extension.
    pub drops_extension: bool,
}

#[derive(Clone, Debug, Default)]
pub struct PictureSettings {
    pub atlas: Option<(Arc<AtlasSettings>, Arc<RulePlace>)>,
    pub bleed: bool,
    pub premultiply: bool,
    pub trim: bool,
    /// Whether a sprite that is too big for a page stays a plain texture.
    pub is_loose_if_oversize: bool,
    pub pivot: Option<[f32; 2]>,
    pub nine_slice: Option<[u32; 4]>,
}

/// How a picture is cut into a sheet.
#[derive(Clone, Debug, Default)]
pub struct GridSettings {
    pub cell: Option<([u32; 2], Arc<RulePlace>)>,
    pub margin: u32,
    pub spacing: u32,
    pub frame_ms: Option<u32>,
    pub animations: Arc<Vec<GridAnimation>>,
}

#[derive(Debug, PartialEq)]
pub struct GridAnimation {
    pub name: String,
    pub frames: Vec<u32>,
    /// Where it is written.
    pub excerpt: Excerpt,
}

#[derive(Clone, Debug, Default)]
pub struct SoundSettings {
    pub codec: Codec,
    pub stream: Option<Arc<RulePlace>>,
}

#[derive(Debug, Default)]
pub struct LevelSettings {
    pub dialect: Dialect,
    /// Of all that the dialect was made from.
    pub hash: u128,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Codec {
    #[cfg_attr(feature = "symphonia", default)]
    Symphonia,
    #[cfg_attr(not(feature = "symphonia"), default)]
    Lewton,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AtlasSettings {
    pub name: String,
    pub page_size: u32,
    pub padding: u32,
}

impl AtlasSettings {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), page_size: 2048, padding: 2 }
    }
}

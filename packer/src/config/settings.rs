//! What the rules decide for one source.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use super::{Codec, SourceKind};
use crate::Diagnostic;
use crate::diagnostic::Excerpt;
use crate::sniff::Media;

/// Options that don't apply to the kind are off.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub kind: SourceKind,
    /// The format that the extension promises, if it promises one of this kind.
    pub media: Option<Media>,
    pub atlas: Option<(Arc<AtlasSettings>, Arc<RulePlace>)>,
    pub stream: Option<Arc<RulePlace>>,
    pub bleed: bool,
    pub premultiply: bool,
    pub compress: bool,
    pub codec: Codec,
    pub dialect_hash: u128,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AtlasSettings {
    pub name: String,
    pub page_size: u32,
    pub padding: u32,
}

/// Where a rule is written, for errors that name it.
#[derive(Debug, Default)]
pub struct RulePlace {
    pub glob: String,
    pub excerpt: Excerpt,
}

impl AtlasSettings {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), page_size: 2048, padding: 2 }
    }
}

impl RulePlace {
    pub fn blame(&self, error: Diagnostic) -> Diagnostic {
        error.with_excerpt(self.excerpt.clone())
    }
}

impl Settings {
    /// A hash of what affects the result. Source keys include it, so it is spelt out to stay the same
    /// from release to release.
    pub fn hash(&self) -> u128 {
        let Self { bleed, premultiply, compress, .. } = self;
        let description = match (self.kind, &self.atlas) {
            (SourceKind::Texture, None) => format!("texture {bleed} {premultiply} {compress}"),
            (SourceKind::Texture, Some((atlas, _))) => {
                format!(
                    "sprite {bleed} {premultiply} {compress} {} {} {}",
                    atlas.page_size, atlas.padding, atlas.name
                )
            }
            (SourceKind::Sound, _) if self.stream.is_some() => "sound streamed".to_owned(),
            (SourceKind::Sound, _) if self.media == Some(Media::Wav) => "sound".to_owned(),
            (SourceKind::Sound, _) if self.codec == Codec::Lewton => "sound lewton".to_owned(),
            (SourceKind::Sound, _) => "sound symphonia".to_owned(),
            (SourceKind::Levels, _) => format!("levels {}", self.dialect_hash),
            (SourceKind::Editor, _) => format!("editor {}", self.dialect_hash),
            (SourceKind::Sokoban, _) => "sokoban".to_owned(),
            (SourceKind::Blob | SourceKind::Ignore, _) => format!("blob {compress}"),
        };
        xxh3_128(description.as_bytes())
    }
}

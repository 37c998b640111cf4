//! Source keys: hashes of all that decides a payload.
//!
//! A patch holds the assets whose keys differ from its base's, so these are spelt out to stay the same from
//! release to release. A new setting may add to a description only where it is on.

use xxhash_rust::xxh3::xxh3_128;

use crate::config::{Codec, PictureSettings, Settings, SourceKind};

pub fn of_settings(settings: &Settings) -> u128 {
    let (PictureSettings { atlas, bleed, premultiply }, compress) = (&settings.picture, settings.compress);
    let description = match settings.kind {
        SourceKind::Texture => match atlas {
            None => format!("texture {bleed} {premultiply} {compress}"),
            Some((atlas, _)) => {
                format!(
                    "sprite {bleed} {premultiply} {compress} {} {} {}",
                    atlas.page_size, atlas.padding, atlas.name
                )
            }
        },
        SourceKind::Sound if settings.sound.stream.is_some() => "sound streamed".to_owned(),
        SourceKind::Sound if settings.extension == "wav" => "sound".to_owned(),
        SourceKind::Sound if settings.sound.codec == Codec::Lewton => "sound lewton".to_owned(),
        SourceKind::Sound => "sound symphonia".to_owned(),
        SourceKind::Levels => format!("levels {}", settings.levels.hash),
        SourceKind::Editor => format!("editor {}", settings.levels.hash),
        SourceKind::Sokoban => "sokoban".to_owned(),
        SourceKind::Blob | SourceKind::Ignore => format!("blob {compress}"),
    };
    xxh3_128(description.as_bytes())
}

/// For a payload that is already made. Hashed twice, so that it can't be the key of any other.
pub fn of_bytes(payload: &[u8]) -> u128 {
    xxh3_128(&xxh3_128(payload).to_le_bytes())
}

pub fn combine(first: u128, second: u128) -> u128 {
    xxh3_128([first, second].map(u128::to_le_bytes).as_flattened())
}

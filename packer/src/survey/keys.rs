//! Source keys: hashes of all that decides a payload.
//!
//! A patch holds the assets whose keys differ from its base's, so these are spelt out to stay the same from
//! release to release. A new setting may add to a description only where it is on.

use xxhash_rust::xxh3::xxh3_128;

use crate::config::{AtlasSettings, Codec, GridSettings, PictureSettings, Settings, SourceKind};

/// Of what decides the stored bytes.
pub fn of_settings(settings: &Settings) -> u128 {
    let (PictureSettings { atlas, bleed, premultiply, trim, .. }, compress) =
        (&settings.picture, settings.compress);
    let description = match settings.kind {
        SourceKind::Texture | SourceKind::Sheet => match atlas {
            None => format!("texture {bleed} {premultiply} {compress}"),
            Some((atlas, _)) => {
                let (kind, AtlasSettings { name, page_size, padding }) =
                    (if *trim { "trimmed" } else { "sprite" }, &**atlas);
                format!("{kind} {bleed} {premultiply} {compress} {page_size} {padding} {name}")
            }
        },
        SourceKind::Sound if settings.sound.stream.is_some() => "sound streamed".to_owned(),
        SourceKind::Sound if settings.extension == "wav" => "sound".to_owned(),
        SourceKind::Sound if settings.sound.codec == Codec::Lewton => "sound lewton".to_owned(),
        SourceKind::Sound => "sound symphonia".to_owned(),
        SourceKind::Levels => format!("levels {}", settings.levels.hash),
        SourceKind::Editor => format!("editor {}", settings.levels.hash),
        SourceKind::Map => "map".to_owned(),
        SourceKind::Sokoban => "sokoban".to_owned(),
        SourceKind::Blob | SourceKind::Ignore => format!("blob {compress}"),
    };
    xxh3_128(description.as_bytes())
}

/// Adds what only a texture's record holds, if there is any. `trimmed` is the whole size, and then the part kept.
pub fn with_shape(key: u128, settings: &PictureSettings, trimmed: Option<[u32; 6]>) -> u128 {
    let mut description = String::new();
    let mut add = |name: &str, numbers: &[u32]| {
        description.extend([name.to_owned()].into_iter().chain(numbers.iter().map(|it| format!(" {it}"))))
    };
    trimmed.inspect(|numbers| add("trimmed", numbers));
    settings.pivot.inspect(|pivot| add("pivot", &pivot.map(f32::to_bits)));
    settings.nine_slice.inspect(|borders| add("nine_slice", borders));
    if description.is_empty() { key } else { combine(key, xxh3_128(description.as_bytes())) }
}

/// Of all that decides what the first pass finds, which is more than what decides any one payload.
pub fn of_first_pass(settings: &Settings) -> u128 {
    let key = combine(with_shape(of_settings(settings), &settings.picture, None), settings.edition.into());
    if settings.kind != SourceKind::Sheet {
        return key ^ u128::from(settings.picture.is_loose_if_oversize);
    }
    let GridSettings { cell, margin, spacing, frame_ms, animations } = &settings.grid;
    let animations: Vec<_> =
        animations.iter().map(|animation| (&animation.name, &animation.frames)).collect();
    let sheet = (
        cell.as_ref().map(|(cell, _)| cell),
        margin,
        spacing,
        frame_ms,
        animations,
        settings.picture.is_loose_if_oversize,
    );
    combine(key, xxh3_128(&postcard::to_stdvec(&sheet).unwrap_or_default()))
}

/// For a payload that is already made. Hashed twice, so that it can't be the key of any other.
pub fn of_bytes(payload: &[u8]) -> u128 {
    xxh3_128(&xxh3_128(payload).to_le_bytes())
}

pub fn combine(first: u128, second: u128) -> u128 {
    xxh3_128([first, second].map(u128::to_le_bytes).as_flattened())
}

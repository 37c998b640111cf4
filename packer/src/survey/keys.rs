//! Source keys: hashes of all that decides a payload. The settings of pictures and of sounds are hashed whole.

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_128;

use crate::config::{PictureSettings, Settings, SourceKind};

/// Of what decides the stored bytes, beside what the importer gives.
pub fn of_settings(settings: &Settings) -> u128 {
    // These change no pixel, so sprites that differ in them share theirs.
    let picture = PictureSettings {
        pivot: None,
        nine_slice: None,
        is_loose_if_oversize: false,
        ..settings.picture.clone()
    };
    let sound = (settings.kind == SourceKind::Sound).then_some(&settings.sound);
    of(&(picture, sound, settings.compress))
}

/// Adds what only a texture's record holds. `trimmed` is the whole size, and then the part kept.
pub fn with_shape(key: u128, settings: &PictureSettings, trimmed: Option<[u32; 6]>) -> u128 {
    of(&(key, trimmed, settings.pivot, settings.nine_slice))
}

/// Of all that decides what the first pass finds.
pub fn of_first_pass(settings: &Settings) -> u128 {
    let levels = settings
        .kind
        .level_form()
        .map(|_| (&settings.levels.written, Vec::from_iter(settings.levels.rule_sets.names())));
    of(&(settings, levels))
}

/// For a payload that is already made. Hashed twice, so that it can't be the key of any other.
pub fn of_bytes(payload: &[u8]) -> u128 {
    xxh3_128(&xxh3_128(payload).to_le_bytes())
}

pub fn combine(first: u128, second: u128) -> u128 {
    xxh3_128([first, second].map(u128::to_le_bytes).as_flattened())
}

fn of(value: &impl Serialize) -> u128 {
    xxh3_128(&postcard::to_stdvec(value).expect("settings are plain data"))
}

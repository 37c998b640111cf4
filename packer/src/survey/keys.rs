//! Source keys: hashes of all that decides a payload.
//!
//! A patch holds the assets whose keys differ from its base's, so these are spelt out to stay the same from
//! release to release. A new setting may add to a description only where it is on. The patterns name every field, so
//! that a new one doesn't compile until it has a place here.

use pack_runtime::PixelFormat;
use xxhash_rust::xxh3::xxh3_128;

use crate::config::{
    AtlasSettings, Codec, Effort, Filter, GridSettings, Looping, PictureSettings, Settings, Sizing,
    SoundSettings, SourceKind,
};

/// Of what decides the stored bytes. The choice of codec means nothing to a file that `is_wav`.
pub fn of_settings(settings: &Settings, is_wav: bool) -> u128 {
    let (PictureSettings { atlas, bleed, premultiply, trim, .. }, compress) =
        (&settings.picture, settings.compress.is_some());
    let mut description = match settings.kind {
        SourceKind::Texture | SourceKind::Sheet => match atlas {
            None => format!("texture {bleed} {premultiply} {compress}"),
            Some((atlas, _)) => {
                let (kind, AtlasSettings { name, page_size, padding, clean_mips: _ }) =
                    (if *trim { "trimmed" } else { "sprite" }, &**atlas);
                format!("{kind} {bleed} {premultiply} {compress} {page_size} {padding} {name}")
            }
        },
        SourceKind::Sound if settings.sound.stream => "sound streamed".to_owned(),
        SourceKind::Sound if is_wav => "sound".to_owned(),
        SourceKind::Sound if settings.sound.codec == Codec::Lewton => "sound lewton".to_owned(),
        SourceKind::Sound => "sound symphonia".to_owned(),
        SourceKind::Levels => format!("levels {}", settings.levels.hash),
        SourceKind::Editor => format!("editor {}", settings.levels.hash),
        SourceKind::Map => "map".to_owned(),
        SourceKind::Sokoban => "sokoban".to_owned(),
        SourceKind::Blob | SourceKind::Ignore => format!("blob {compress}"),
    };
    description.extend(for_target(settings).into_iter().flatten());
    xxh3_128(description.as_bytes())
}

/// The settings that came after the first release, where they are on.
fn for_target(settings: &Settings) -> [Option<String>; 12] {
    // The other functions here take what is passed over, except that a converter's result is hashed as a source is, and
    // that names, places and what is left out decide no bytes.
    let Settings {
        picture,
        sound,
        compress,
        kind: _,
        is_kind_given: _,
        extension: _,
        converter: _,
        grid: _,
        levels: _,
        drops_extension: _,
        is_left_out: _,
    } = settings;
    let PictureSettings {
        atlas,
        sizing: Sizing { scale, max_size },
        filter,
        mips,
        format,
        bleed: _,
        premultiply: _,
        trim: _,
        is_loose_if_oversize: _,
        pivot: _,
        nine_slice: _,
        format_rule: _,
    } = picture;
    let SoundSettings { codec, sample_rate, channels, quality, looping, stream: _ } = sound;
    let is_decoded = sample_rate.is_some() || channels.is_some() || quality.is_some();
    // Each starts with a byte that no atlas's name is likely to have.
    [
        scale.map(|scale| format!("\0scale {}", scale.to_bits())),
        max_size.map(|side| format!("\0max_size {side}")),
        (*filter == Filter::Nearest).then(|| "\0nearest".to_owned()),
        mips.then(|| "\0mips".to_owned()),
        atlas.as_ref().filter(|_| *mips).map(|(atlas, _)| format!("\0clean_mips {}", atlas.clean_mips)),
        (*format != PixelFormat::Rgba8).then(|| format!("\0format {format}")),
        sample_rate.map(|rate| format!("\0sample_rate {rate}")),
        channels.map(|channels| format!("\0channels {channels}")),
        quality.map(|quality| format!("\0quality {}", quality.to_bits())),
        (is_decoded && *codec == Codec::Lewton).then(|| "\0lewton".to_owned()),
        looping.as_ref().map(|(looping, _)| match looping {
            Looping::Never => "\0loop never".to_owned(),
            Looping::Whole => "\0loop whole".to_owned(),
            Looping::Frames(range) => format!("\0loop {} {}", range.start, range.end),
        }),
        (*compress == Some(Effort::Best)).then(|| "\0best".to_owned()),
    ]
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
    let key = combine(
        with_shape(of_settings(settings, false), &settings.picture, None),
        settings.is_kind_given.into(),
    );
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

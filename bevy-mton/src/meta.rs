//! `.meta` files. Bevy takes the loader that one names whatever type was asked for, so those that only name its own
//! loaders are kept from it, and a picture's settings are applied here.

use std::io;

use bevy::asset::meta::{AssetAction, AssetMeta};
use bevy::asset::{AssetMetaCheck, AssetPath};
use bevy::image::{ImageLoader, ImageLoaderSettings};
use bevy::prelude::*;
use pack_runtime::{Kind, Pack};

use crate::files::name_of;

pub fn text(pack: &Pack, name: &str) -> io::Result<Option<String>> {
    let Some(meta) = pack.find_blob(&format!("{name}.meta")) else { return Ok(None) };
    io::read_to_string(pack.blob(meta).and_then(|blob| blob.open()).map_err(io::Error::other)?).map(Some)
}

pub fn is_ours_to_apply(pack: &Pack, name: &str, text: &str) -> bool {
    match pack.find_asset(name).map(|asset| asset.kind()) {
        Some(Kind::Texture) => settings_in(text).is_some(),
        #[cfg(feature = "audio")]
        Some(Kind::Sound) => text.contains(bevy::audio::AudioLoader::type_path()),
        _ => false,
    }
}

/// What the game has asked for, and the file's settings for whatever it left at the default.
pub fn image_settings(
    pack: &Pack,
    path: &AssetPath,
    check: &AssetMetaCheck,
    asked: &ImageLoaderSettings,
) -> io::Result<ImageLoaderSettings> {
    let is_read = match check {
        AssetMetaCheck::Always => true,
        AssetMetaCheck::Paths(paths) => paths.iter().any(|listed| listed == path),
        AssetMetaCheck::Never => false,
    };
    let text = if is_read { text(pack, &name_of(path.path()))? } else { None };
    let Some(saved) = text.as_deref().and_then(settings_in) else { return Ok(asked.clone()) };
    let usual = ImageLoaderSettings::default();
    Ok(ImageLoaderSettings {
        format: saved.format,
        texture_format: asked.texture_format.or(saved.texture_format),
        is_srgb: asked.is_srgb && saved.is_srgb,
        sampler: if asked.sampler == usual.sampler { saved.sampler } else { asked.sampler.clone() },
        asset_usage: if asked.asset_usage == usual.asset_usage {
            saved.asset_usage
        } else {
            asked.asset_usage
        },
        array_layout: asked.array_layout.or(saved.array_layout),
    })
}

fn settings_in(text: &str) -> Option<ImageLoaderSettings> {
    match AssetMeta::<ImageLoader, ()>::deserialize(text.as_bytes()).ok()?.asset {
        AssetAction::Load { loader, settings } if loader == ImageLoader::type_path() => Some(settings),
        _ => None,
    }
}

//! The first pass over one source, and the keys of what it gives.

use pack_runtime::PixelFormat;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use super::keys;
use crate::config::{PictureSettings, Resize};
use crate::diagnostic::{Diagnostic, Failure};
use crate::import::picture::{Cutout, Picture};
use crate::import::{self, Form, Imported, Origin, Ready, Scratch, Source, Surroundings};
use crate::process::{atlas, levels, picture, sound, trim};

pub fn probe(source: &Source, scratch: &mut Scratch, around: &Surroundings) -> Result<Imported, Diagnostic> {
    if source.settings.compress.is_some() && cfg!(not(feature = "compress")) {
        return Err(crate::diagnostic::needs_feature("compressing it", "compress"));
    }
    let mut imported = import::inspect(source, scratch, around)?;
    let settings = keys::of_settings(&source.settings);
    let mut is_translucent = false;
    for at in 0..imported.products.len() {
        let origin = Origin { source, imported: &imported, product: &imported.products[at] };
        let (key, cutout) = match &origin.product.form {
            Form::Ready(Ready { payload, .. }) => (keys::of_bytes(payload), None),
            Form::Sound(found) => {
                sound::check(found, &source.settings.sound)?;
                (keys::combine(hash_contents(origin), settings), None)
            }
            // A font that is cut down is in its notes.
            Form::Blob { .. } => {
                let contents = origin.product.hash_of_notes().unwrap_or_else(|| hash_contents(origin));
                (keys::combine(contents, settings), None)
            }
            &Form::Picture(picture) => {
                let found =
                    key_picture(origin, picture, settings, scratch, around).map_err(Failure::about_source)?;
                is_translucent = is_translucent
                    || loses_alpha(origin, picture, scratch, around).map_err(Failure::about_source)?;
                found
            }
        };
        (imported.products[at].key, imported.products[at].cutout) = (key, cutout);
    }
    scratch.close();
    if is_translucent {
        let warning = Diagnostic::warning(
            "it has partly clear pixels, which `format = \"bc1\"` makes either clear or opaque",
        );
        imported
            .diagnostics
            .push(warning.with_help("give it `format = \"bc7\"` to keep them").in_file(&source.path));
    }
    Ok(imported)
}

fn loses_alpha(
    origin: Origin,
    picture: Picture,
    scratch: &mut Scratch,
    around: &Surroundings,
) -> Result<bool, Failure> {
    if origin.source.settings.picture.format != PixelFormat::Bc1 {
        return Ok(false);
    }
    let _reservation = around.workers.memory.reserve(picture::working_memory(origin, picture));
    let pixels = picture::untouched(origin, picture, scratch)?;
    Ok(pixels.as_chunks::<4>().0.iter().any(|pixel| !matches!(pixel[3], 0 | 255)))
}

/// Sprites and frames go by their pixels. Equal ones are then stored once, and an edit to one frame changes no other.
fn key_picture(
    origin: Origin,
    picture: Picture,
    settings_key: u128,
    scratch: &mut Scratch,
    around: &Surroundings,
) -> Result<(u128, Option<Cutout>), Failure> {
    let (settings, sizes) = (&origin.picture_settings(), picture::sizes(origin, picture));
    check_borders(picture, settings)?;
    levels::check(settings)?;
    let (settings, packed) = (&settings.resized(sizes), check_size(sizes)?);
    let plain = |hash| Ok((keys::with_shape(keys::combine(hash, settings_key), settings, None), None));
    let whole = [0, 0, packed.width, packed.height];
    let is_frame = origin.product.name.is_some();
    let may_be_sprite = settings.trim && settings.atlas.is_some() || atlas::fits(whole, settings)?;
    if !is_frame && !may_be_sprite {
        return plain(hash_contents(origin));
    }

    let _reservation = around.workers.memory.reserve(picture::working_memory(origin, picture));
    let (mut hasher, mut kept) = (Xxh3Default::new(), whole);
    if settings.trim {
        let mut pixels = picture::resized(origin, picture, scratch)?;
        kept = trim::bounds(&pixels, packed.width);
        if !atlas::fits(kept, settings)? {
            return plain(keys::combine(packed.width.into(), xxh3_128(&pixels)));
        }
        trim::crop(&mut pixels, packed.width, kept);
        hasher.update(&kept[2].to_le_bytes());
        hasher.update(&pixels);
    } else {
        hasher.update(&packed.width.to_le_bytes());
        picture::write(origin, picture, scratch, &mut hasher)?;
    }
    if !may_be_sprite {
        return plain(hasher.digest128());
    }
    let (key, [x, y, width, height]) = (keys::combine(hasher.digest128(), settings_key), kept);
    let trimmed = settings.trim.then_some([packed.width, packed.height, x, y, width, height]);
    Ok((keys::with_shape(key, settings, trimmed), Some(Cutout { kept, key })))
}

/// Gives the picture as the pack has it.
fn check_size(Resize { to: [width, height], .. }: Resize) -> Result<Picture, Diagnostic> {
    Picture::new(width, height, false).map_err(|error| {
        Diagnostic::error(format!("after `scale`, {}", error.message()))
            .with_help("lower `scale`, or add a `max_size`")
    })
}

fn check_borders(
    Picture { width, height, .. }: Picture,
    settings: &PictureSettings,
) -> Result<(), Diagnostic> {
    match settings.nine_slice {
        Some(borders @ [left, top, right, bottom]) if left + right > width || top + bottom > height => {
            let error = Diagnostic::error(format!(
                "the borders `nine_slice = {borders:?}` overlap in a picture of {width}×{height}"
            ));
            Err(error.with_help("give the thickness of the left, top, right and bottom borders, in pixels"))
        }
        _ => Ok(()),
    }
}

/// Of the importer's version, of all that it read, and of which of its products this is.
fn hash_contents(Origin { source, imported, product }: Origin) -> u128 {
    let others = imported.dependencies.hashes();
    let part = product.name.as_ref().map(|name| xxh3_128(name.trim_start_matches(&source.name).as_bytes()));
    others.chain(part).chain([imported.importer.into()]).fold(imported.hash, keys::combine)
}

//! The first pass over one source, and the keys of what it gives.

use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use super::keys;
use crate::diagnostic::{Diagnostic, Failure, unreadable};
use crate::import::picture::Picture;
use crate::import::{self, Form, Imported, Origin, Scratch, Source, Surroundings};
use crate::process::{atlas, picture};

pub fn probe(source: &Source, scratch: &mut Scratch, around: &Surroundings) -> Result<Imported, Diagnostic> {
    let mut imported = import::inspect(source, scratch, around)?;
    let settings = keys::of_settings(&source.settings);
    for at in 0..imported.products.len() {
        let origin = Origin { source, imported: &imported, product: &imported.products[at] };
        imported.products[at].key = match (&origin.product.form, &source.settings.picture.atlas) {
            (Form::Level(level), _) => keys::of_bytes(&level.payload),
            // By its pixels, so that equal pictures share a rectangle whatever their files.
            (&Form::Picture(picture), Some((atlas, rule))) => {
                atlas::check_fits(picture, atlas, rule)?;
                keys::combine(hash_pixels(origin, picture, scratch, around)?, settings)
            }
            (Form::Picture(_) | Form::Sound(_) | Form::Blob { .. }, _) => {
                keys::combine(hash_contents(origin), settings)
            }
        };
    }
    Ok(imported)
}

/// Of all that the importer read, and of which of its products this is.
fn hash_contents(Origin { source, imported, product }: Origin) -> u128 {
    let others = imported.dependencies.hashes();
    let part = product.name.as_ref().map(|name| xxh3_128(name.trim_start_matches(&source.name).as_bytes()));
    others.chain(part).chain(product.corrected_in.map(u128::from)).fold(imported.hash, keys::combine)
}

fn hash_pixels(
    origin: Origin,
    picture: Picture,
    scratch: &mut Scratch,
    around: &Surroundings,
) -> Result<u128, Diagnostic> {
    let _reservation = around.workers.memory.reserve(picture::working_memory(origin, picture));
    let mut hasher = Xxh3Default::new();
    hasher.update(&picture.width.to_le_bytes());
    match picture::write(origin, picture, scratch, &mut hasher) {
        Ok(()) => Ok(hasher.digest128()),
        Err(Failure::Source(error)) => Err(error),
        Err(Failure::Output(error)) => Err(unreadable(error)),
    }
}

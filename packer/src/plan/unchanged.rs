//! Finds the pictures that were saved again with the pixels that the base has.

use std::collections::HashSet;
use std::io::{self, Write};

use pack_runtime::{Encoding, Pack, PixelFormat};
use rayon::prelude::*;

use super::payload::Recipe;
use super::records::Record;
use crate::import::{Form, Scratch};
use crate::process::picture;
use crate::workers::Workers;

/// Sprites need none of this, since their keys go by their pixels.
pub fn same_pixels<'a: 'r, 'r>(
    textures: impl Iterator<Item = &'r Record<'a>>,
    base: &Pack,
    workers: &Workers,
) -> HashSet<&'a str> {
    let compare = |scratch: &mut Scratch, record: &'r Record<'a>| {
        let (before, payload) = (base.texture(record.name).ok()?, record.payload.as_ref()?);
        let Recipe::Import(origin) = payload.recipe else { return None };
        let (&Form::Picture(picture), settings) = (&origin.product.form, &origin.source.settings.picture)
        else {
            return None;
        };
        let sizes = picture::sizes(origin, picture);
        let settings = settings.resized(sizes);
        // Other levels and blocks would have to be made to be compared.
        let are_plain = settings.storage().is_plain()
            && (before.format().ok()?, before.mip_count()) == (PixelFormat::Rgba8, 1);
        // A game that asks for no compression may rely on borrowing the pixels.
        let is_stored_alike = match before.asset().encoding() {
            Encoding::Raw => true,
            Encoding::Compressed => payload.compress.is_some(),
            _ => false,
        };
        let may_be_same = before.asset().source_key() != Some(record.key)
            && is_stored_alike
            && are_plain
            && [before.width(), before.height()] == sizes.to
            && (before.asset().entry().flags, before.pivot(), before.nine_slice())
                == (record.flags, settings.pivot, settings.nine_slice);
        if !may_be_same || workers.is_cancelled() {
            return None;
        }
        let _reservation = workers.memory.reserve(payload.working_memory() + payload.size);
        let pixels = before.asset().verify().and_then(|()| before.asset().open()).ok()?;
        let mut expected = Expecting(pixels.as_slice());
        picture::write(origin, picture, scratch, &mut expected).ok()?;
        expected.0.is_empty().then_some(record.name)
    };
    Vec::from_iter(textures).into_par_iter().map_init(Scratch::default, compare).flatten().collect()
}

/// Fails at the first byte that differs, which ends the decoding.
struct Expecting<'a>(&'a [u8]);

impl Write for Expecting<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = self.0.strip_prefix(bytes).ok_or(io::ErrorKind::InvalidData)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

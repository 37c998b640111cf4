//! One run of stored bytes, and how to make it.

use std::borrow::Cow;
use std::path::Path;

use pack_runtime::format::encoding;
use pack_runtime::{Kind, Level, Map, PixelFormat};
use xxhash_rust::xxh3::xxh3_128;

use crate::config::Effort;
use crate::import::{Form, Origin};
use crate::process::atlas::Page;
use crate::process::{self, Contents, levels, picture, sound};

pub struct Payload<'a> {
    pub key: u128,
    pub recipe: Recipe<'a>,
    /// Before any compression, or any encoding as Vorbis.
    pub size: u64,
    pub compress: Option<Effort>,
    /// Other files with the same bytes, which fail if this one does.
    pub twins: Vec<&'a Path>,
}

pub enum Recipe<'a> {
    Import(Origin<'a>),
    Ready(Cow<'a, [u8]>),
    Page(Page<'a>),
}

impl<'a> Payload<'a> {
    pub fn new(key: u128, recipe: Recipe<'a>, size: u64, compress: Option<Effort>) -> Self {
        Self { key, recipe, size, compress, twins: Vec::new() }
    }

    pub fn path(&self) -> Option<&'a Path> {
        if let Recipe::Import(origin) = self.recipe { Some(&origin.source.path) } else { None }
    }

    /// The id that saves know it by and then its former ones, if its kind has them.
    pub fn ids(&self, kind: Kind) -> Vec<&str> {
        let Recipe::Ready(bytes) = &self.recipe else { return Vec::new() };
        let (level, map) = (Level::from_payload(bytes), Map::from_payload(bytes));
        match kind {
            Kind::Level => [level.id()].into_iter().chain(level.former_ids()).collect(),
            Kind::Map => [map.id()].into_iter().chain(map.former_ids()).collect(),
            _ => Vec::new(),
        }
    }

    /// `None` if it waits in the spool, where its size becomes known and the cache can reach it.
    pub fn stored_size(&self) -> Option<u64> {
        (self.compress.is_none() && !self.is_converted()).then_some(self.size)
    }

    /// Whether it is resized, given mips, mixed, resampled or encoded, and so is worth keeping in the cache.
    pub fn is_converted(&self) -> bool {
        match &self.recipe {
            Recipe::Import(origin) => match &origin.product.form {
                &Form::Picture(found) => {
                    picture::sizes(*origin, found).changes_size()
                        || !origin.source.settings.picture.storage().is_plain()
                }
                Form::Sound(found) => sound::is_converted(found, &origin.source.settings.sound),
                Form::Ready(_) | Form::Blob { .. } => false,
            },
            Recipe::Page(page) => !page.settings().storage().is_plain(),
            Recipe::Ready(_) => false,
        }
    }

    /// The source key, with the versions of the code that makes the stored bytes.
    pub fn cache_key(&self) -> u128 {
        xxh3_128(format!("payload {} {}", self.key, process::version()).as_bytes())
    }

    /// Unless compression pays.
    pub fn plain_encoding(&self) -> u8 {
        match self.recipe {
            Recipe::Import(origin) if sound::is_streamed(origin) => encoding::VORBIS,
            _ => encoding::RAW,
        }
    }

    pub fn compressed_encoding(&self) -> u8 {
        if self.contents() == Contents::Bytes { encoding::ZSTD } else { encoding::FILTERED }
    }

    pub fn contents(&self) -> Contents {
        let of_picture =
            |format| if format == PixelFormat::Rgba8 { Contents::Pixels } else { Contents::Bytes };
        match &self.recipe {
            Recipe::Import(Origin { source, product, .. }) => match &product.form {
                Form::Picture(_) => of_picture(source.settings.picture.format),
                Form::Sound(found) => {
                    Contents::Samples { channels: sound::target(found, &source.settings.sound).channels }
                }
                Form::Ready(_) | Form::Blob { .. } => Contents::Bytes,
            },
            Recipe::Page(page) => of_picture(page.settings().format),
            Recipe::Ready(_) => Contents::Bytes,
        }
    }

    /// Roughly the time that it takes, so that the longest jobs can start first.
    pub fn weight(&self) -> u64 {
        const OF_OPENING: u64 = 16 * 1024;
        match self.recipe {
            Recipe::Import(origin @ Origin { source, imported, product }) => {
                let converting = match &product.form {
                    &Form::Picture(found) => {
                        levels::weight(picture::sizes(origin, found).to, source.settings.picture.storage())
                    }
                    Form::Sound(found) if self.is_converted() => sound::weight(origin, found),
                    Form::Sound(_) | Form::Ready(_) | Form::Blob { .. } => 0,
                };
                OF_OPENING + product.size() + imported.size * 8 / imported.products.len() as u64 + converting
            }
            Recipe::Page(ref page) => page.size() + levels::weight(page.sides(), page.settings().storage()),
            Recipe::Ready(_) => self.size,
        }
    }

    pub fn working_memory(&self) -> u64 {
        match &self.recipe {
            Recipe::Import(origin) => match origin.product.form {
                Form::Picture(picture) => picture::working_memory(*origin, picture),
                #[cfg(feature = "convert-sound")]
                Form::Sound(ref found) if self.is_converted() => sound::working_memory(*origin, found),
                Form::Sound(_) | Form::Ready(_) | Form::Blob { .. } => 0,
            },
            // The page, an earlier one to cut sprites from, and the costliest sprite.
            Recipe::Page(page) => {
                let costs = page
                    .sprites
                    .iter()
                    .map(|(it, ..)| it.picture.size() + picture::working_memory(it.origin, it.picture));
                page.size() * 2 + costs.max().unwrap_or(0)
            }
            Recipe::Ready(_) => 0,
        }
    }
}

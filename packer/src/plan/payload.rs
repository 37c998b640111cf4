//! One run of stored bytes, and how to make it.

use std::borrow::Cow;
use std::path::Path;

use pack_runtime::format::encoding;

use crate::atlas::Page;
use crate::probe::{Contents, Probe};
use crate::scan::Source;

pub struct Payload<'a> {
    pub key: u128,
    pub recipe: Recipe<'a>,
    /// Before any compression.
    pub size: u64,
    pub compress: bool,
    /// Other files with the same bytes, which fail if this one does.
    pub twins: Vec<&'a Path>,
}

pub enum Recipe<'a> {
    File(&'a Source, &'a Probe),
    Level(Cow<'a, [u8]>),
    Page(Page<'a>),
}

impl<'a> Payload<'a> {
    pub fn new(key: u128, recipe: Recipe<'a>, size: u64, compress: bool) -> Self {
        Self { key, recipe, size, compress, twins: Vec::new() }
    }

    pub fn path(&self) -> Option<&'a Path> {
        if let Recipe::File(source, _) = self.recipe { Some(&source.path) } else { None }
    }

    /// Unless compression pays.
    pub fn plain_encoding(&self) -> u8 {
        match self.recipe {
            Recipe::File(source, _) if source.settings.stream.is_some() => encoding::VORBIS,
            _ => encoding::RAW,
        }
    }

    /// Roughly the time that it takes, so that the longest jobs can start first.
    pub fn weight(&self) -> u64 {
        const OF_OPENING: u64 = 16 * 1024;
        match self.recipe {
            Recipe::File(source, _) => OF_OPENING + self.size + source.stamp.size * 8,
            _ => self.size,
        }
    }

    pub fn working_memory(&self) -> u64 {
        match &self.recipe {
            Recipe::File(source, Probe { contents: Contents::Texture(picture), .. }) => {
                picture.working_memory(source)
            }
            // The page, an earlier one to cut sprites from, and the costliest sprite.
            Recipe::Page(page) => {
                let costs = page
                    .sprites
                    .iter()
                    .map(|(it, ..)| it.picture.size() + it.picture.working_memory(it.source));
                self.size * 2 + costs.max().unwrap_or(0)
            }
            _ => 0,
        }
    }
}

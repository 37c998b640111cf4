//! Which sprites share a page, and where each lies.

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3Default;

use super::cells::Cells;
use super::layout;
use crate::config::{AtlasSettings, PictureSettings};
use crate::diagnostic::Diagnostic;
use crate::import::Origin;
use crate::import::picture::{BYTES_PER_PIXEL, Cutout, Picture};

#[derive(Clone, Copy)]
pub struct Sprite<'a> {
    pub origin: Origin<'a>,
    pub picture: Picture,
    pub cutout: Cutout,
    pub atlas: &'a AtlasSettings,
}

#[derive(Clone)]
pub struct Page<'a> {
    pub atlas: &'a AtlasSettings,
    pub cells: Cells,
    pub width: u32,
    pub height: u32,
    /// Each distinct sprite with its top left corner, inside its padding. Never empty.
    pub sprites: Vec<(Sprite<'a>, u32, u32)>,
}

/// A sprite's page and its top left corner there.
pub type Place = (u32, u32, u32);

/// Whether a picture goes in an atlas, given the x, y, width and height of what would be kept of it.
pub fn fits([.., width, height]: [u32; 4], settings: &PictureSettings) -> Result<bool, Diagnostic> {
    let Some((atlas, rule)) = &settings.atlas else { return Ok(false) };
    let (name, page_size) = (&atlas.name, Cells::new(atlas, settings.storage()).page_side);
    if width.max(height) <= page_size || settings.is_loose_if_oversize {
        return Ok(width.max(height) <= page_size);
    }
    let why = if page_size < atlas.page_size {
        ", which is `page_size` rounded down for its blocks and mips"
    } else {
        ""
    };
    let message = format!(
        "the rule for `{}` puts it in an atlas, but {width}×{height} is larger than a page of {page_size}{why}",
        rule.glob
    );
    let help = format!(
        "add `oversize = \"loose\"` to keep it a plain texture, or raise `page_size` under `[atlas.{}]`",
        toml::Value::from(&**name)
    );
    Err(rule.blame(Diagnostic::error(message).with_help(help)))
}

/// Gives the pages, and each sprite's place.
pub fn arrange<'a>(sprites: &[Sprite<'a>]) -> (Vec<Page<'a>>, Vec<Place>) {
    let mut sets: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (at, sprite) in sprites.iter().enumerate() {
        // A page is blended and stored in one way.
        let settings = &sprite.origin.source.settings;
        let way = (settings.picture.premultiply, settings.compress, settings.picture.storage());
        sets.entry((sprite.atlas, way)).or_default().push(at);
    }
    let sets: Vec<Vec<usize>> = sets.into_values().collect();
    let arranged: Vec<_> =
        sets.par_iter().map(|set| arrange_set(set.iter().map(|&at| sprites[at]).collect())).collect();
    let (mut pages, mut places) = (Vec::new(), vec![Place::default(); sprites.len()]);
    for (set, (mut new_pages, new_places)) in sets.iter().zip(arranged) {
        for (&at, (page, x, y)) in set.iter().zip(new_places) {
            places[at] = (page + pages.len() as u32, x, y);
        }
        pages.append(&mut new_pages);
    }
    (pages, places)
}

/// Equal sprites share a rectangle, and the frames of a sheet a page.
fn arrange_set(sprites: Vec<Sprite>) -> (Vec<Page>, Vec<Place>) {
    let (atlas, mut distinct, mut by_key) = (sprites[0].atlas, Vec::<Sprite>::new(), HashMap::new());
    let mut sources: Vec<Vec<usize>> = Vec::new();
    for frames in sprites.chunk_by(|a, b| std::ptr::eq(a.origin.source, b.origin.source)) {
        let rectangle = |&sprite| {
            let Sprite { cutout, .. } = sprite;
            *by_key.entry(cutout.key).or_insert_with(|| {
                distinct.push(sprite);
                distinct.len() - 1
            })
        };
        sources.push(frames.iter().map(rectangle).collect());
    }

    let cells = Cells::new(atlas, sprites[0].origin.source.settings.picture.storage());
    let sizes: Vec<_> =
        distinct.iter().map(|it| (cells.length(it.width()), cells.length(it.height()))).collect();
    let layout = layout::pack(&sizes, &sources, cells.page_side);
    let inset = |at: usize, x: u32, y: u32| {
        let sprite = distinct[at];
        (sprite, x + cells.inset(sprite.width()), y + cells.inset(sprite.height()))
    };
    let places =
        sources.iter().flat_map(|frames| layout.places_of(frames).zip(frames)).map(|((page, x, y), &at)| {
            let (_, x, y) = inset(at, x, y);
            (page as u32, x, y)
        });
    let pages = layout.bins.iter().map(|bin| {
        let sprites = bin.places.iter().map(|&(at, x, y)| inset(at, x, y)).collect();
        Page { atlas, cells, width: bin.width, height: bin.height, sprites }
    });
    (pages.collect(), places.collect())
}

impl Sprite<'_> {
    /// On the page.
    pub fn width(&self) -> u32 {
        self.cutout.kept[2]
    }

    pub fn height(&self) -> u32 {
        self.cutout.kept[3]
    }
}

impl Page<'_> {
    /// One sprite's. They all agree on what decides how the page is stored.
    pub fn settings(&self) -> &PictureSettings {
        &self.sprites[0].0.origin.source.settings.picture
    }

    pub fn sides(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    pub fn source_key(&self) -> u128 {
        let mut hasher = Xxh3Default::new();
        hasher.update(b"page");
        for (sprite, x, y) in &self.sprites {
            hasher.update(&sprite.cutout.key.to_le_bytes());
            hasher.update([*x, *y].map(u32::to_le_bytes).as_flattened());
        }
        hasher.digest128()
    }

    pub fn size(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height) * BYTES_PER_PIXEL as u64
    }
}

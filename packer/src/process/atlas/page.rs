//! Which sprites share a page, and where each lies.

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3Default;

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

pub struct Page<'a> {
    pub atlas: &'a AtlasSettings,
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
    let AtlasSettings { name, page_size, .. } = &**atlas;
    if width.max(height) <= *page_size || settings.is_loose_if_oversize {
        return Ok(width.max(height) <= *page_size);
    }
    let message = format!(
        "the rule for `{}` puts it in an atlas, but {width}×{height} is larger than a page of {page_size}",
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
        sets.entry((sprite.atlas, settings.picture.premultiply, settings.compress)).or_default().push(at);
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

    // A sprite that spans its page has no neighbours to be kept from.
    let padded = |side: u32| (side + atlas.padding).min(atlas.page_size);
    let sizes: Vec<_> = distinct.iter().map(|it| (padded(it.width()), padded(it.height()))).collect();
    let layout = layout::pack(&sizes, &sources, atlas.page_size);
    let inset = |at: usize, x: u32, y: u32| {
        let sprite = distinct[at];
        (sprite, x + (sizes[at].0 - sprite.width()) / 2, y + (sizes[at].1 - sprite.height()) / 2)
    };
    let places =
        sources.iter().flat_map(|frames| layout.places_of(frames).zip(frames)).map(|((page, x, y), &at)| {
            let (_, x, y) = inset(at, x, y);
            (page as u32, x, y)
        });
    let pages = layout.bins.iter().map(|bin| {
        let sprites = bin.places.iter().map(|&(at, x, y)| inset(at, x, y)).collect();
        Page { atlas, width: bin.width, height: bin.height, sprites }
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

//! Which sprites share a page, and where each lies.

use std::collections::{BTreeMap, HashMap, HashSet};

use xxhash_rust::xxh3::Xxh3Default;

use super::layout;
use crate::config::{AtlasSettings, RulePlace};
use crate::diagnostic::Diagnostic;
use crate::import::Origin;
use crate::import::picture::{BYTES_PER_PIXEL, Picture};

#[derive(Clone, Copy)]
pub struct Sprite<'a> {
    pub origin: Origin<'a>,
    pub picture: Picture,
    pub atlas: &'a AtlasSettings,
}

pub struct Page<'a> {
    pub atlas: &'a AtlasSettings,
    pub width: u32,
    pub height: u32,
    /// Each sprite with its top left corner, inside its padding. Never empty.
    pub sprites: Vec<(Sprite<'a>, u32, u32)>,
}

pub fn check_fits(picture: Picture, atlas: &AtlasSettings, rule: &RulePlace) -> Result<(), Diagnostic> {
    let AtlasSettings { name, page_size, .. } = atlas;
    if picture.width.max(picture.height) <= *page_size {
        return Ok(());
    }
    let size = format!("{}×{}", picture.width, picture.height);
    let message = format!(
        "the rule for `{}` puts it in an atlas, but {size} is larger than a page of {page_size}",
        rule.glob
    );
    let help = format!("raise `page_size` under `[atlas.{name}]`, or add a later rule with `atlas = false`");
    Err(rule.blame(Diagnostic::error(message).with_help(help)))
}

/// Lays out each distinct sprite once. In an overlay each has a page to itself, so that one edit costs
/// one small page.
pub fn arrange<'a>(sprites: impl Iterator<Item = Sprite<'a>>, is_overlay: bool) -> Vec<Page<'a>> {
    let mut seen = HashSet::new();
    let mut groups: BTreeMap<_, Vec<Sprite>> = BTreeMap::new();
    for (position, sprite) in sprites.filter(|sprite| seen.insert(sprite.key())).enumerate() {
        // A page is blended and stored in one way.
        let settings = &sprite.origin.source.settings;
        let group =
            (sprite.atlas, settings.picture.premultiply, settings.compress, is_overlay.then_some(position));
        groups.entry(group).or_default().push(sprite);
    }
    let mut pages = Vec::new();
    for ((atlas, ..), sprites) in groups {
        // A sprite that spans its page has no neighbours to be kept from.
        let padded = |side: u32| (side + atlas.padding).min(atlas.page_size);
        let sizes: Vec<_> =
            sprites.iter().map(|it| (padded(it.picture.width), padded(it.picture.height))).collect();
        for bin in layout::pack(&sizes, atlas.page_size) {
            let inset = |side: u32| (padded(side) - side) / 2;
            let place = |&(at, x, y): &(usize, u32, u32)| {
                let sprite: Sprite = sprites[at];
                (sprite, x + inset(sprite.picture.width), y + inset(sprite.picture.height))
            };
            pages.push(Page {
                atlas,
                width: bin.width,
                height: bin.height,
                sprites: bin.places.iter().map(place).collect(),
            });
        }
    }
    pages
}

/// Each sprite's page and corner, by source key.
pub fn places(pages: &[Page]) -> HashMap<u128, (u32, u32, u32)> {
    let on_page = |(index, page): (u32, &Page)| {
        page.sprites.iter().map(|(sprite, x, y)| (sprite.key(), (index, *x, *y))).collect::<Vec<_>>()
    };
    (0..).zip(pages).flat_map(on_page).collect()
}

impl Sprite<'_> {
    pub fn key(&self) -> u128 {
        self.origin.product.key
    }
}

impl Page<'_> {
    pub fn source_key(&self) -> u128 {
        let mut hasher = Xxh3Default::new();
        hasher.update(b"page");
        for (sprite, x, y) in &self.sprites {
            hasher.update(&sprite.key().to_le_bytes());
            hasher.update([*x, *y].map(u32::to_le_bytes).as_flattened());
        }
        hasher.digest128()
    }

    pub fn size(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height) * BYTES_PER_PIXEL as u64
    }
}

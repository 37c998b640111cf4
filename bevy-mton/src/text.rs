//! Translations, and fonts that were baked when they were packed.

use bevy::asset::LoadContext;
use bevy::prelude::*;
use pack_runtime::{Align, FontId, Pack, PageId, Quad, StringsId};

use crate::parts::FromPack;
use crate::picture::load_holder;

/// A PO file, or one language of a CSV file, such as `text/all.csv#de`. Most games read a whole language instead, with
/// `packs.stack().language("de")`.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct Strings {
    pack: Pack,
    index: StringsId,
}

/// A font at one size, such as `fonts/ui.ttf#24`. One with `subset = true` is Bevy's own `Font` instead.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct BakedFont {
    pack: Pack,
    index: FontId,
    /// The page of each of `images`.
    pages: Vec<Option<PageId>>,
    #[dependency]
    images: Vec<Handle<Image>>,
}

impl Strings {
    /// Its entries, read in place.
    pub fn get(&self) -> pack_runtime::Strings<'_> {
        self.pack.strings(self.index).expect("loading fetched it from this same pack")
    }
}

impl BakedFont {
    /// Its metrics, and the calls that measure text.
    pub fn get(&self) -> pack_runtime::Font<'_> {
        self.pack.font(self.index).expect("loading fetched it from this same pack")
    }

    /// A sprite for each visible letter, to spawn as the children of an entity at the text's top left.
    pub fn sprites(&self, text: &str, width: f32, align: Align) -> impl Iterator<Item = (Sprite, Transform)> {
        self.get().layout(text, width, align).filter_map(|Quad { page, source, target, .. }| {
            let image = self.images[self.pages.iter().position(|own| *own == page)?].clone();
            let rect = Some(Rect::new(source.x, source.y, source.x + source.width, source.y + source.height));
            let place =
                Transform::from_xyz(target.x + target.width / 2.0, -target.y - target.height / 2.0, 0.0);
            Some((Sprite { image, rect, ..default() }, place))
        })
    }
}

impl FromPack for Strings {
    fn from_pack(pack: &Pack, name: &str, _: &mut LoadContext) -> Result<Self> {
        Ok(Self { pack: pack.clone(), index: pack.strings(name)?.index() })
    }
}

impl FromPack for BakedFont {
    fn from_pack(pack: &Pack, name: &str, context: &mut LoadContext) -> Result<Self> {
        let font = pack.font(name)?;
        let textures = font.textures().flatten();
        let (pages, images) =
            textures.map(|it| (it.page().map(|page| page.index()), load_holder(it, context))).unzip();
        Ok(Self { pack: pack.clone(), index: font.index(), pages, images })
    }
}

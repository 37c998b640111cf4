//! Where a texture's pixels are, and how Bevy draws them in their place.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use bevy::sprite::Anchor;
use pack_runtime::Texture;

use crate::files::{SharedFiles, name_of, path_of};

/// A texture as it is packed: on its atlas page if it has one, with its trimming, pivot and nine-slice allowed for.
///
/// Show it with [`Drawn`](crate::Drawn), or take its [`sprite`](Self::sprite).
#[derive(Asset, TypePath, Clone, Debug)]
#[non_exhaustive]
pub struct Picture {
    /// Its page, or its own image.
    #[dependency]
    pub image: Handle<Image>,
    /// Its part of that image.
    pub rect: URect,
    /// Its size before trimming.
    pub size: UVec2,
    /// Puts its pivot, or else the centre of the untrimmed picture, at the entity's position.
    pub anchor: Anchor,
    /// The borders of `rect` that don't stretch.
    pub nine_slice: Option<BorderRect>,
}

#[derive(TypePath)]
pub struct PictureLoader(pub SharedFiles);

impl Picture {
    /// What to spawn to show it.
    pub fn sprite(&self) -> (Sprite, Anchor) {
        let mut sprite = Sprite::from_image(self.image.clone());
        sprite.rect = Some(self.rect.as_rect());
        sprite.image_mode = self.slicer().map_or_else(default, SpriteImageMode::Sliced);
        (sprite, self.anchor)
    }

    pub(crate) fn slicer(&self) -> Option<TextureSlicer> {
        // Bevy slices nothing unless there is a middle, so borders that fill a side give up a sliver.
        const SLIVER: f32 = 1.0 / 256.0;
        let room = self.rect.size().as_vec2() - SLIVER;
        let BorderRect { min_inset, max_inset } = self.nine_slice?;
        let min_inset = min_inset.min(room);
        let border = BorderRect { min_inset, max_inset: max_inset.min(room - min_inset) };
        Some(TextureSlicer { border, ..default() })
    }

    pub(crate) fn new(texture: Texture, image: Handle<Image>) -> Self {
        let size = UVec2::new(texture.width(), texture.height());
        let (corner, kept, offset) = match texture.region() {
            Some(it) => {
                ([it.x, it.y].into(), [it.width, it.height].into(), [it.offset_x, it.offset_y].into())
            }
            None => (UVec2::ZERO, size, UVec2::ZERO),
        };
        let pivot = texture.pivot().map_or(size.as_vec2() / 2.0, Vec2::from);
        let along = (pivot - offset.as_vec2()) / kept.max(UVec2::ONE).as_vec2();
        let nine_slice = texture.nine_slice().map(|[left, top, right, bottom]| BorderRect {
            min_inset: UVec2::new(left, top).saturating_sub(offset).as_vec2(),
            max_inset: UVec2::new(right, bottom).saturating_sub(size - offset - kept).as_vec2(),
        });
        let anchor = Anchor(Vec2::new(along.x - 0.5, 0.5 - along.y));
        Self { image, rect: URect::from_corners(corner, corner + kept), size, anchor, nine_slice }
    }
}

impl AssetLoader for PictureLoader {
    type Asset = Picture;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, _: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> Result<Picture> {
        let files = self.0.get();
        let texture = files.pack.texture(name_of(context.path().path()).as_str())?;
        Ok(Picture::new(texture, load_holder(texture, context)))
    }
}

/// The image that has a texture's pixels.
pub fn load_holder(texture: Texture, context: &mut LoadContext) -> Handle<Image> {
    context.load(path_of(&texture.page().map_or(texture.asset(), |page| page.asset())))
}

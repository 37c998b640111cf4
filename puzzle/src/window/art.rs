//! The pack's sprites, on the GPU.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::{Context, Result};
use macroquad::prelude::{FilterMode, Rect, Texture2D};
use pack_runtime::{Pack, Texture};

use super::font::Font;

macro_rules! sprites {
    ($($variant:ident $file:literal)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Sprite { $($variant),* }

        const NAMES: &[(Sprite, &str)] = &[$((Sprite::$variant, concat!("sprites/", $file, ".png"))),*];
    };
}

sprites! {
    Ice "ice"
    IceGlint "ice-glint"
    Snow "snow"
    Wall "wall"
    WallFace "wall-face"
    WallSnow "wall-snow"
    Goal "goal-1"
    GoalFluttering "goal-2"
    Roll "roll"
    Plate "plate"
    Door "door"
    DoorOpen "door-open"
    Puddle "puddle"
    IceBlock "ice-block"
    Peg "peg"
    Boards "boards"
    Mark "mark"
    Box "box"
    BoxPlaced "box-placed"
    PenguinFront "penguin-front"
    PenguinBack "penguin-back"
    PenguinSide "penguin-side"
    PenguinSlide "penguin-slide"
    PenguinCheer "penguin-cheer"
    Star "star"
    StarEmpty "star-empty"
    SmallStar "small-star"
    SmallStarEmpty "small-star-empty"
    Mountains "mountains"
    Font "font"
}

#[derive(Default)]
pub struct Art {
    pictures: HashMap<Sprite, Picture>,
    pub font: Font,
}

/// A rectangle of a GPU texture.
pub struct Picture {
    pub sheet: Texture2D,
    pub source: Rect,
}

/// Fails if the pack lacks a sprite or its font is unusable. Needs no window.
pub fn check(pack: &Pack) -> Result<()> {
    NAMES.iter().try_for_each(|(_, name)| find(pack, name).map(drop))?;
    measure_font(pack).map(drop)
}

impl Art {
    /// Uploads each atlas page once. A sprite that is in no atlas gets a texture of its own.
    pub fn upload(pack: &Pack) -> Result<Self> {
        let mut art = Self { pictures: HashMap::new(), font: measure_font(pack)? };
        let mut pages = HashMap::new();
        for &(sprite, name) in NAMES {
            let texture = find(pack, name)?;
            let (width, height) = (texture.width(), texture.height());
            let (sheet, x, y) = match texture.region() {
                None => (to_gpu(width, height, texture.pixels(), || texture.unpack())?, 0, 0),
                Some(region) => {
                    let page = pack.page(region.page)?;
                    let sheet = match pages.entry(region.page) {
                        Entry::Occupied(uploaded) => uploaded.into_mut(),
                        Entry::Vacant(new) => {
                            new.insert(to_gpu(page.width(), page.height(), page.pixels(), || page.unpack())?)
                        }
                    };
                    (sheet.clone(), region.x, region.y)
                }
            };
            let source = Rect::new(x as f32, y as f32, width as f32, height as f32);
            art.pictures.insert(sprite, Picture { sheet, source });
        }
        Ok(art)
    }

    pub fn picture(&self, sprite: Sprite) -> Option<&Picture> {
        self.pictures.get(&sprite)
    }
}

fn find<'a>(pack: &'a Pack, name: &str) -> Result<Texture<'a>> {
    let id = pack.find_texture(name).with_context(|| format!("the pack lacks the sprite `{name}`"))?;
    Ok(pack.texture(id)?)
}

fn measure_font(pack: &Pack) -> Result<Font> {
    let sheet = find(pack, "sprites/font.png")?;
    Font::measure(sheet.width(), sheet.height(), &sheet.unpack()?).context(sheet.name().to_owned())
}

/// Raw pixels go to the GPU straight from the map. Only compressed ones need a buffer.
fn to_gpu(
    width: u32,
    height: u32,
    borrowed: pack_runtime::Result<&[u8]>,
    unpack: impl FnOnce() -> pack_runtime::Result<Vec<u8>>,
) -> Result<Texture2D> {
    let pixels = borrowed.map(Cow::Borrowed).or_else(|_| unpack().map(Cow::Owned))?;
    let texture = Texture2D::from_rgba8(width.try_into()?, height.try_into()?, &pixels);
    texture.set_filter(FilterMode::Nearest);
    Ok(texture)
}

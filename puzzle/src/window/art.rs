//! The pack's sprites and its font, on the GPU.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::time::Duration;

use anyhow::{Context, Result};
use macroquad::prelude::{FilterMode, Rect, Texture2D, Vec2, get_time, vec2};
use pack_runtime::{AnimationId, Font, Language, Pack, PageId, Quad, Texture};

const FONT: &str = "fonts/pixel.png";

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
}

/// Sprites that move, each with its sheet and its animation. A pack without that sheet has the still above instead.
const ANIMATED: [(Sprite, &str, &str); 6] = [
    (Sprite::Goal, "sprites/flag.png", "flutter"),
    (Sprite::PenguinFront, "sprites/penguin.png", "front"),
    (Sprite::PenguinBack, "sprites/penguin.png", "back"),
    (Sprite::PenguinSide, "sprites/penguin.png", "side"),
    (Sprite::PenguinSlide, "sprites/penguin.png", "slide"),
    (Sprite::PenguinCheer, "sprites/penguin.png", "cheer"),
];

#[derive(Default)]
pub struct Art {
    /// A still has one picture, and an animation one for each frame of its sheet.
    pictures: HashMap<Sprite, (Option<AnimationId>, Vec<Picture>)>,
    pack: Option<Pack>,
    pub pages: HashMap<PageId, Texture2D>,
}

/// A rectangle of a GPU texture.
pub struct Picture {
    pub uploaded: Texture2D,
    pub source: Rect,
    /// Where that rectangle lies in the whole picture, whose clear borders may have been trimmed off.
    pub offset: Vec2,
    pub size: Vec2,
}

/// Fails if the pack lacks a sprite or its font is unusable. Needs no window.
pub fn check(pack: &Pack) -> Result<()> {
    NAMES.iter().try_for_each(|&(sprite, name)| textures(pack, sprite, name).map(drop))?;
    Ok(pack.font(FONT).map(drop)?)
}

impl Art {
    /// Uploads each atlas page once. A sprite that is in no atlas gets a texture of its own.
    pub fn upload(pack: &Pack) -> Result<Self> {
        let mut art = Self { pack: Some(pack.clone()), ..Self::default() };
        for texture in pack.font(FONT)?.textures() {
            Picture::upload(texture?, &mut art.pages)?;
        }
        for &(sprite, name) in NAMES {
            let (animation, textures) = textures(pack, sprite, name)?;
            let pictures = textures.into_iter().map(|texture| Picture::upload(texture, &mut art.pages));
            art.pictures.insert(sprite, (animation, pictures.collect::<Result<_>>()?));
        }
        Ok(art)
    }

    pub fn font(&self) -> Font<'_> {
        self.pack.as_ref().and_then(|pack| pack.font(FONT).ok()).unwrap_or(Font::from_payload(&[]))
    }

    pub fn language(&self, tag: &str) -> Option<Language<'_>> {
        self.pack.as_ref()?.language(tag).ok()
    }

    /// As it looks at this moment.
    pub fn picture(&self, sprite: Sprite) -> Option<&Picture> {
        let (animation, pictures) = self.pictures.get(&sprite)?;
        let Some(animation) = *animation else { return pictures.first() };
        let frame =
            self.pack.as_ref()?.animation(animation).ok()?.frame_at(Duration::from_secs_f64(get_time()));
        pictures.get(frame.number() as usize)
    }
}

impl Picture {
    fn upload(texture: Texture, pages: &mut HashMap<PageId, Texture2D>) -> Result<Self> {
        let (width, height) = (texture.width(), texture.height());
        let uploaded = match texture.page() {
            None => to_gpu(width, height, texture.pixels(), || texture.unpack())?,
            Some(page) => match pages.entry(page.index()) {
                Entry::Occupied(uploaded) => uploaded.get().clone(),
                Entry::Vacant(new) => {
                    new.insert(to_gpu(page.width(), page.height(), page.pixels(), || page.unpack())?).clone()
                }
            },
        };
        let Quad { source, target, .. } = texture.quad();
        let source = Rect::new(source.x, source.y, source.width, source.height);
        Ok(Self {
            uploaded,
            source,
            offset: vec2(target.x, target.y),
            size: vec2(width as f32, height as f32),
        })
    }
}

fn textures<'a>(
    pack: &'a Pack,
    sprite: Sprite,
    still: &str,
) -> Result<(Option<AnimationId>, Vec<Texture<'a>>)> {
    let Some(&(_, sheet, name)) = ANIMATED.iter().find(|(animated, ..)| *animated == sprite) else {
        return Ok((None, vec![find(pack, still)?]));
    };
    let Some(id) = pack.find_sheet(sheet) else {
        return Ok((
            None,
            vec![find(pack, still).ok().with_context(|| format!("the pack lacks the sheet `{sheet}`"))?],
        ));
    };
    let sheet = pack.sheet(id)?;
    sheet.animation(name)?;
    Ok((
        Some(AnimationId::new(id, name)),
        sheet.frames().map(|frame| frame.texture()).collect::<Result<_, _>>()?,
    ))
}

fn find<'a>(pack: &'a Pack, name: &str) -> Result<Texture<'a>> {
    let id = pack.find_texture(name).with_context(|| format!("the pack lacks the sprite `{name}`"))?;
    Ok(pack.texture(id)?)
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

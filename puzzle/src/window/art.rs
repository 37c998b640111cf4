//! The sprites and the font that the game needs of a pack.

use std::time::Duration;

use anyhow::{Context, Result};
use pack_runtime::{Pack, Texture};

pub const FONT: &str = "fonts/pixel.png";

macro_rules! sprites {
    ($($variant:ident $file:literal)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Sprite { $($variant),* }

        /// In the order of the variants.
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

/// Fails if the pack lacks a sprite or its font is unusable. Needs no window.
pub fn check(pack: &Pack) -> Result<()> {
    NAMES.iter().try_for_each(|&(sprite, _)| texture(pack, sprite, Duration::ZERO).map(drop))?;
    Ok(pack.font(FONT).map(drop)?)
}

/// As it looks after this time.
pub fn texture(pack: &Pack, sprite: Sprite, elapsed: Duration) -> Result<Texture<'_>> {
    let (_, name) = NAMES[sprite as usize];
    let still = || pack.texture(name).ok();
    let Some(&(_, sheet, animation)) = ANIMATED.iter().find(|(animated, ..)| *animated == sprite) else {
        return still().with_context(|| format!("the pack lacks the sprite `{name}`"));
    };
    match pack.find_sheet(sheet) {
        Some(sheet) => Ok(pack.sheet(sheet)?.animation(animation)?.frame_at(elapsed).texture()?),
        None => still().with_context(|| format!("the pack lacks the sheet `{sheet}`")),
    }
}

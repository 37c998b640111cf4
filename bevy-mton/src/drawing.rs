//! Components that keep an entity's `Sprite` on a picture or an animation.

use std::borrow::Cow;
use std::time::Duration;

use bevy::prelude::*;
use bevy::sprite::Anchor;

use crate::{Picture, Sheet};

/// Where [`Drawn`] and [`Animated`] set their sprites, in `PostUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DrawSystems;

/// Shows a [`Picture`]. It sets the `Anchor` and the `Sprite`'s image, rectangle and slicing; the rest are yours.
#[derive(Component, Clone, Debug, Default)]
#[require(Sprite = clear_sprite())]
pub struct Drawn(pub Handle<Picture>);

/// Plays a [`Sheet`]. It sets the `Anchor` and the `Sprite`'s image and atlas, whose index is the frame's number.
#[derive(Component, Clone, Debug)]
#[require(Sprite = clear_sprite())]
#[non_exhaustive]
pub struct Animated {
    /// The sheet.
    pub sheet: Handle<Sheet>,
    /// The animation, or `None` for all the frames.
    pub animation: Option<Cow<'static, str>>,
    /// How long it has played.
    pub elapsed: Duration,
    /// How fast time passes for it: 1 at first, and 0 to pause.
    pub speed: f32,
}

impl Animated {
    /// Plays all of a sheet's frames.
    pub fn new(sheet: Handle<Sheet>) -> Self {
        Self { sheet, animation: None, elapsed: Duration::ZERO, speed: 1.0 }
    }

    /// Plays one animation instead.
    #[must_use]
    pub fn playing(mut self, animation: impl Into<Cow<'static, str>>) -> Self {
        self.play(animation);
        self
    }

    /// Starts an animation, unless it is the one that is playing.
    pub fn play(&mut self, animation: impl Into<Cow<'static, str>>) {
        let animation = Some(animation.into());
        if self.animation != animation {
            (self.animation, self.elapsed) = (animation, Duration::ZERO);
        }
    }

    /// Whether the animation has an end, and has reached it.
    pub fn has_ended(&self, sheets: &Assets<Sheet>) -> bool {
        let duration = || sheets.get(&self.sheet)?.get().animation(self.animation.as_ref()?).ok()?.duration();
        duration().is_some_and(|duration| self.elapsed >= duration)
    }
}

/// Bevy's default is a white pixel, which would show until the asset has loaded.
fn clear_sprite() -> Sprite {
    Sprite::from_image(bevy::image::TRANSPARENT_IMAGE_HANDLE)
}

pub fn draw(pictures: Res<Assets<Picture>>, mut drawn: Query<(&Drawn, &mut Sprite, &mut Anchor)>) {
    for (Drawn(handle), mut sprite, anchor) in &mut drawn {
        let Some(picture) = pictures.get(handle) else { continue };
        sprite.reborrow().map_unchanged(|it| &mut it.rect).set_if_neq(Some(picture.rect.as_rect()));
        sprite.reborrow().map_unchanged(|it| &mut it.texture_atlas).set_if_neq(None);
        show(picture, sprite, anchor);
    }
}

pub fn animate(
    time: Res<Time>,
    sheets: Res<Assets<Sheet>>,
    mut playing: Query<(&mut Animated, &mut Sprite, &mut Anchor)>,
) {
    for (mut animated, mut sprite, anchor) in &mut playing {
        let Some(sheet) = sheets.get(&animated.sheet) else { continue };
        let index = sheet.frame_at(animated.animation.as_deref(), animated.elapsed).unwrap_or_else(|error| {
            error!("{error}; playing all its frames instead");
            animated.animation = None;
            0
        });
        let step = Duration::try_from_secs_f64(time.delta_secs_f64() * f64::from(animated.speed));
        animated.elapsed = animated.elapsed.saturating_add(step.unwrap_or_default());
        let Some(picture) = sheet.frames().get(index) else { continue };
        let atlas = Some(TextureAtlas { layout: sheet.layout().clone(), index });
        sprite.reborrow().map_unchanged(|it| &mut it.texture_atlas).set_if_neq(atlas);
        // Bevy anchors slices by `rect` alone, which is measured from the frame's corner.
        let rect = picture.nine_slice.map(|_| Rect::from_corners(Vec2::ZERO, picture.rect.size().as_vec2()));
        sprite.reborrow().map_unchanged(|it| &mut it.rect).set_if_neq(rect);
        show(picture, sprite, anchor);
    }
}

fn show(picture: &Picture, mut sprite: Mut<Sprite>, mut anchor: Mut<Anchor>) {
    sprite.reborrow().map_unchanged(|it| &mut it.image).set_if_neq(picture.image.clone());
    if let Some(slicer) = picture.slicer() {
        sprite.reborrow().map_unchanged(|it| &mut it.image_mode).set_if_neq(SpriteImageMode::Sliced(slicer));
    } else if matches!(sprite.image_mode, SpriteImageMode::Sliced(_)) {
        sprite.image_mode = SpriteImageMode::Auto;
    }
    // Bevy flips the pixels within their rectangle, which would move a trimmed picture off its pivot.
    let mirror = Vec2::select(BVec2::new(sprite.flip_x, sprite.flip_y), Vec2::NEG_ONE, Vec2::ONE);
    anchor.set_if_neq(Anchor(picture.anchor.0 * mirror));
}

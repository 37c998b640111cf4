//! A call for each thing that can be drawn.

use std::time::Duration;

use macroquad::color::Color;
use macroquad::material::{gl_use_default_material, gl_use_material};
use macroquad::math::{Affine2, Rect, Vec2, vec2};
use macroquad::texture::Texture2D;
use pack_runtime::map::{Layer, Sprite};
use pack_runtime::{
    Align, AnimationId, AssetIndex, FontId, MapId, Quad, Result, SheetId, Texture, TextureId,
};

use crate::{Assets, Place};

/// Each takes a key, a name or an index, and fails if that asset is missing or damaged.
impl Assets {
    /// A texture, or a sheet's first frame.
    pub fn draw_sprite(&self, texture: impl AssetIndex<TextureId>, place: Place) -> Result<()> {
        let texture = self.texture(texture)?;
        let size = vec2(texture.width() as f32, texture.height() as f32);
        let middle = if texture.pivot().is_some() { Vec2::ZERO } else { size / 2.0 };
        self.draw_quads(texture, [texture.quad()], middle, place)
    }

    /// The frame that an animation shows this many seconds after it began.
    pub fn draw_animation(
        &self,
        animation: AnimationId<impl AssetIndex<SheetId> + Copy>,
        seconds: f64,
        place: Place,
    ) -> Result<()> {
        self.draw_sprite(self.animation(animation)?.frame_at(duration(seconds)).texture()?.index(), place)
    }

    /// As [`draw_animation`](Self::draw_animation), for all of a sheet's frames in turn.
    pub fn draw_sheet(&self, sheet: impl AssetIndex<SheetId>, seconds: f64, place: Place) -> Result<()> {
        self.draw_sprite(self.sheet(sheet)?.frame_at(duration(seconds)).texture()?.index(), place)
    }

    /// A texture that is stretched to a size in its own pixels, but for its `nine_slice` borders. A pivot moves in proportion.
    pub fn draw_nine_slice(
        &self,
        texture: impl AssetIndex<TextureId>,
        size: Vec2,
        place: Place,
    ) -> Result<()> {
        let texture = self.texture(texture)?;
        let growth = size / vec2(texture.width() as f32, texture.height() as f32);
        let (pivot, middle) =
            texture.pivot().map_or((Vec2::ZERO, size / 2.0), |it| (Vec2::from(it) * growth, Vec2::ZERO));
        let quads = texture.stretched(size.x, size.y).map(|quad| quad.at(-pivot.x, -pivot.y));
        self.draw_quads(texture, quads, middle, place)
    }

    /// Text that breaks only at its own line breaks.
    pub fn draw_text(&self, font: impl AssetIndex<FontId>, text: &str, place: Place) -> Result<()> {
        self.draw_paragraph(font, text, f32::INFINITY, Align::Left, place)
    }

    /// Text that is wrapped to a width in the font's own pixels. With an infinite width, it starts, is centred or ends
    /// at the position.
    pub fn draw_paragraph(
        &self,
        font: impl AssetIndex<FontId>,
        text: &str,
        width: f32,
        align: Align,
        place: Place,
    ) -> Result<()> {
        let font = self.font(font)?;
        let [widest, height] = font.measure(text, width);
        let middle = match align {
            _ if width.is_finite() => width / 2.0,
            Align::Left => widest / 2.0,
            Align::Center => 0.0,
            Align::Right => -widest / 2.0,
        };
        for texture in font.textures() {
            let texture = texture?;
            let (page, area) = (texture.quad().page, rect(texture.quad().source));
            let is_its = |quad: &Quad| quad.page == page && area.contains(rect(quad.source).center());
            let quads = font.layout(text, width, align).filter(is_its);
            self.draw_quads(texture, quads, vec2(middle, height / 2.0), place)?;
        }
        Ok(())
    }

    /// What a map's visible layers show in `view`, a rectangle of its pixels, with parallax, after this many seconds. Tiles
    /// that cross the view's edge are drawn whole, unless the place is [clipped](Place::clipped).
    pub fn draw_map(
        &self,
        map: impl AssetIndex<MapId>,
        view: Rect,
        seconds: f64,
        place: Place,
    ) -> Result<()> {
        let mut visible = self.map(map)?.layers().filter(Layer::is_visible);
        visible.try_for_each(|layer| self.draw_layer(layer, view, seconds, place))
    }

    /// As [`draw_map`](Self::draw_map), for one layer, so that a hero can walk between two.
    pub fn draw_layer(&self, layer: Layer, view: Rect, seconds: f64, place: Place) -> Result<()> {
        let transform = place.transform(view.size() / 2.0) * Affine2::from_translation(-view.point());
        let view = pack_runtime::Rect { x: view.x, y: view.y, width: view.w, height: view.h };
        let material = self.gpu.borrow_mut().material(layer.blend());
        material.iter().for_each(gl_use_material);
        let mut sprites = layer.sprites(view, duration(seconds));
        let drawn = sprites.try_for_each(|sprite| self.draw_placed(sprite?, transform, place));
        material.inspect(|_| gl_use_default_material());
        drawn
    }

    /// One tile or object of a map, for a game that moves or changes it. The position stands for the sprite's 0, 0.
    pub fn draw_map_sprite(&self, sprite: Sprite, place: Place) -> Result<()> {
        self.draw_placed(sprite, place.transform(rect(sprite.quad.target).center()), place)
    }

    /// What holds a texture's pixels on the GPU, and its part of that, for macroquad's own calls and for shaders.
    /// Ask each frame, since a reload replaces it.
    pub fn uploaded(&self, texture: impl AssetIndex<TextureId>) -> Result<(Texture2D, Rect)> {
        let texture = self.texture(texture)?;
        Ok((self.gpu.borrow_mut().holder(texture, None)?, rect(texture.quad().source)))
    }

    fn draw_placed(&self, sprite: Sprite, transform: Affine2, place: Place) -> Result<()> {
        let mut gpu = self.gpu.borrow_mut();
        let holder = gpu.holder(sprite.texture, sprite.color_key)?;
        let corners = sprite.corners().map(|corner| transform.transform_point2(corner.into()));
        let color = Color::from_vec(Color::from(sprite.color).to_vec() * place.color.to_vec());
        gpu.draw(&holder, corners, sprite.quad.uv, color, place.clip);
        Ok(())
    }

    fn draw_quads(
        &self,
        texture: Texture,
        quads: impl IntoIterator<Item = Quad>,
        middle: Vec2,
        place: Place,
    ) -> Result<()> {
        let (mut gpu, transform) = (self.gpu.borrow_mut(), place.transform(middle));
        let holder = gpu.holder(texture, None)?;
        for quad in quads {
            let Rect { x, y, w, h } = rect(quad.target);
            let corners = [vec2(x, y), vec2(x + w, y), vec2(x + w, y + h), vec2(x, y + h)];
            let corners = corners.map(|corner| transform.transform_point2(corner));
            gpu.draw(&holder, corners, quad.uv, place.color, place.clip);
        }
        Ok(())
    }
}

fn rect(pack_runtime::Rect { x, y, width, height }: pack_runtime::Rect) -> Rect {
    Rect::new(x, y, width, height)
}

/// A time before the start is the start.
fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX)
}

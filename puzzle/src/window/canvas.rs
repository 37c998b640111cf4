//! Drawing in art pixels, whatever the window's size.

use std::time::Duration;

use macroquad::prelude::*;
use macroquad_mton::{Assets, Place};
use pack_runtime::{Font, Texture};

use super::art::{self, Sprite};
use super::input::Command;
use super::pointer::Pointer;
use super::theme;
use crate::words::Words;

/// Every screen fits in this. A larger window gets larger pixels, then more room.
pub const LEAST_SIZE: Vec2 = vec2(320.0, 240.0);

const LEAST_UPRIGHT_SIZE: Vec2 = vec2(180.0, 330.0);
/// What the font's rule puts after each letter.
const LETTER_GAP: f32 = 1.0;

#[derive(Clone, Copy)]
pub struct Canvas<'a> {
    assets: &'a Assets,
    pointer: &'a Pointer,
    pub font: Font<'a>,
    pub words: &'a Words<'a>,
    /// In the window's coordinates.
    origin: Vec2,
    scale: f32,
    pub size: Vec2,
    /// Whether the window is much higher than it is wide, as a phone's is.
    pub is_upright: bool,
    pub is_muted: bool,
    /// Nothing is drawn outside this.
    clip: Option<Rect>,
}

impl<'a> Canvas<'a> {
    pub fn of_window(assets: &'a Assets, pointer: &'a Pointer, words: &'a Words, is_muted: bool) -> Self {
        let window = vec2(screen_width(), screen_height());
        let is_upright = window.y >= 1.25 * window.x;
        let scale = crisp((window / if is_upright { LEAST_UPRIGHT_SIZE } else { LEAST_SIZE }).min_element());
        Self {
            assets,
            pointer,
            font: assets.font(art::FONT).unwrap_or(Font::from_payload(&[])),
            words,
            origin: Vec2::ZERO,
            scale,
            size: window / scale,
            is_upright,
            is_muted,
            clip: None,
        }
    }

    /// A canvas of this size in the middle of `area`, with pixels about `zoom` times this one's. If it is too
    /// large, `area` shows the part around `focus`.
    pub fn view(&self, size: Vec2, area: Rect, zoom: f32, focus: Vec2) -> Self {
        let scale = crisp(zoom * self.scale);
        let room = area.size().max(Vec2::ZERO) * self.scale / scale;
        let margin = room.min(size) / 2.0;
        let middle = focus.min(size - margin).max(margin);
        let origin = (self.to_window(area.center()) - middle * scale).round();
        let corner = middle - room / 2.0;
        Self { origin, scale, size, clip: Some(Rect::new(corner.x, corner.y, room.x, room.y)), ..*self }
    }

    pub fn has_keys(&self) -> bool {
        self.pointer.has_keys
    }

    /// The part that is drawn.
    pub fn visible(&self) -> Rect {
        self.clip.unwrap_or(self.bounds())
    }

    /// A canvas that starts at `at`, with larger pixels.
    pub fn zoomed(&self, at: Vec2, zoom: f32) -> Self {
        Self { origin: self.to_window(at), scale: self.scale * zoom, clip: None, ..*self }
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size.x, self.size.y)
    }

    pub fn fill(&self, area: Rect, color: Color) {
        let Some(area) = self.clipped(area).map(|area| self.on_window(area)) else { return };
        draw_rectangle(area.x, area.y, area.w, area.h, color);
    }

    /// A filled rectangle with a border and clipped corners.
    pub fn panel(&self, area: Rect, fill: Color, edge: Color) {
        let Rect { x, y, w, h } = area;
        self.fill(Rect::new(x + 1.0, y, w - 2.0, h), edge);
        self.fill(Rect::new(x, y + 1.0, w, h - 2.0), edge);
        self.fill(Rect::new(x + 1.0, y + 1.0, w - 2.0, h - 2.0), fill);
    }

    /// A panel that can be clicked.
    pub fn button(&self, area: Rect, is_selected: bool, command: Command) {
        let fill = if self.offer(area, command) || is_selected { theme::EDGE } else { theme::PANEL };
        self.panel(area, fill, if is_selected { theme::GOLD } else { theme::EDGE });
    }

    /// Makes a click in the area give the command, and says whether the pointer is there.
    pub fn offer(&self, area: Rect, command: Command) -> bool {
        self.offer_by_point(area, |_| command)
    }

    /// As [`offer`](Self::offer), where the command depends on the point that is clicked.
    pub fn offer_by_point(&self, area: Rect, command_at: impl FnOnce(Vec2) -> Command) -> bool {
        self.pointer.offer(self.on_window(area), |click| command_at((click - self.origin) / self.scale))
    }

    pub fn sprite(&self, sprite: Sprite, at: Vec2) {
        self.styled_sprite(sprite, at, WHITE, false);
    }

    pub fn styled_sprite(&self, sprite: Sprite, at: Vec2, tint: Color, mirrored: bool) {
        let Some((texture, size)) = self.picture(sprite) else { return };
        // Both corners are on whole pixels of the display, so that tiles meet.
        let scale = (self.to_window(at + size) - self.to_window(at)) / size;
        let place = self.place(at, tint).scaled_xy(scale.x, scale.y).flipped_x(mirrored);
        let _ = self.assets.draw_sprite(texture.index(), place);
    }

    pub fn sprite_size(&self, sprite: Sprite) -> Vec2 {
        self.picture(sprite).map_or(Vec2::ONE, |(_, size)| size)
    }

    /// Returns the text's width.
    pub fn text(&self, text: &str, at: Vec2, color: Color) -> f32 {
        let text = self.legible(text);
        let _ = self.assets.draw_text(self.font.index(), &text, self.place(at, color).scaled(self.scale));
        self.width(&text) + LETTER_GAP
    }

    pub fn width(&self, text: &str) -> f32 {
        (self.font.measure(&self.legible(text), f32::INFINITY)[0] - LETTER_GAP).max(0.0)
    }

    /// The text, ending in dots if it had to be cut.
    pub fn shorten(&self, text: &str, width: f32) -> String {
        let text = self.legible(text);
        match self.font.lines(&text, width - self.width(" ...")).next() {
            Some(first) if self.width(&text) > width => format!("{}...", first.text),
            _ => text.clone(),
        }
    }

    /// A stranger's level may have a title in any script, which reads better in Latin letters than in boxes.
    pub fn legible(&self, text: &str) -> String {
        let spell = |(at, letter): (usize, char)| {
            let latin = deunicode::deunicode_char(letter).filter(|_| !self.font.has(letter));
            latin.unwrap_or(&text[at..at + letter.len_utf8()])
        };
        text.char_indices().map(spell).collect()
    }

    pub fn centred_text(&self, text: &str, at: Vec2, color: Color) {
        self.text(text, (at - vec2(self.width(text) / 2.0, 0.0)).round(), color);
    }

    pub fn text_ending_at(&self, text: &str, at: Vec2, color: Color) -> f32 {
        self.text(text, at - vec2(self.width(text), 0.0), color)
    }

    fn picture(&self, sprite: Sprite) -> Option<(Texture<'a>, Vec2)> {
        let texture = art::texture(self.assets, sprite, Duration::from_secs_f64(get_time())).ok()?;
        Some((texture, vec2(texture.width() as f32, texture.height() as f32)))
    }

    fn place(&self, at: Vec2, tint: Color) -> Place {
        let Vec2 { x, y } = self.to_window(at);
        let place = macroquad_mton::at(x, y).tinted(tint);
        self.clip.map_or(place, |clip| place.clipped(self.on_window(clip)))
    }

    fn clipped(&self, area: Rect) -> Option<Rect> {
        self.clip.map_or(Some(area), |clip| clip.intersect(area))
    }

    fn to_window(self, point: Vec2) -> Vec2 {
        let density = screen_dpi_scale();
        ((self.origin + point * self.scale) * density).round() / density
    }

    fn on_window(&self, area: Rect) -> Rect {
        let (start, end) = (self.to_window(area.point()), self.to_window(area.point() + area.size()));
        Rect::new(start.x, start.y, end.x - start.x, end.y - start.y)
    }
}

/// Rounds a scale down to whole pixels of the display, unless that would nearly halve it.
fn crisp(scale: f32) -> f32 {
    const ROUNDING_ERROR: f32 = 0.001;
    let physical = scale * screen_dpi_scale();
    (if physical >= 2.0 { (physical + ROUNDING_ERROR).floor() } else { physical.max(0.01) })
        / screen_dpi_scale()
}

//! The strips along the top and bottom of a screen.

use macroquad::prelude::{Color, Rect, vec2};

use crate::window::canvas::Canvas;
use crate::window::input::Command;
use crate::window::theme;

pub const HEIGHT: f32 = 16.0;

/// The title gives way to the figures.
pub fn header(canvas: &Canvas, title: &str, figures: &str) {
    canvas.fill(Rect::new(0.0, 0.0, canvas.size.x, HEIGHT), theme::INK);
    let taken = canvas.text_ending_at(figures, vec2(canvas.size.x - 6.0, 4.0), theme::ICE);
    canvas.text(&canvas.font().shorten(title, canvas.size.x - taken - 22.0), vec2(6.0, 4.0), theme::TEXT);
}

/// Draws a line just above the footer, and returns the room that is left for the board below `top`.
pub fn remark(canvas: &Canvas, top: f32, text: &str, color: Color) -> Rect {
    let bottom = canvas.size.y - 2.0 * HEIGHT;
    if !text.is_empty() {
        canvas.fill(Rect::new(0.0, bottom + 2.0, canvas.size.x, HEIGHT), theme::INK.with_alpha(0.7));
        canvas.centred_text(text, vec2(canvas.size.x / 2.0, bottom + 5.0), color);
    }
    Rect::new(4.0, top, canvas.size.x - 8.0, bottom - top)
}

/// Each key with what it does. They can be clicked too.
pub fn footer(canvas: &Canvas, keys: &[(&str, &str, Command)]) {
    const WIDEST_GAP: f32 = 12.0;
    let top = canvas.size.y - HEIGHT;
    canvas.fill(Rect::new(0.0, top, canvas.size.x, HEIGHT), theme::INK);
    let keys = keys.iter().chain(&[("M", "Mute", Command::Mute)]);
    let width_of = |key, label| canvas.font().width(key) + 3.0 + canvas.font().width(label);
    let words: f32 = keys.clone().map(|&(key, label, _)| width_of(key, label)).sum();
    let gaps = keys.clone().count() as f32 - 1.0;
    let gap = ((canvas.size.x - words - 4.0) / gaps).floor().min(WIDEST_GAP);
    let mut left = ((canvas.size.x - words - gaps * gap) / 2.0).round();
    for &(key, label, command) in keys {
        let width = width_of(key, label);
        let is_hovered = canvas.offer(Rect::new(left, top, width, HEIGHT), command);
        canvas.text(key, vec2(left, top + 4.0), theme::GOLD);
        let color = if is_hovered { theme::TEXT } else { theme::FAINT };
        canvas.text_ending_at(label, vec2(left + width, top + 4.0), color);
        left += width + gap;
    }
}

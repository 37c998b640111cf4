//! The strips along the top and bottom of a screen.

use macroquad::prelude::{Color, Rect, vec2};

use crate::window::canvas::Canvas;
use crate::window::input::Command;
use crate::window::theme;

pub const HEIGHT: f32 = 16.0;

/// On a phone that is held upright, the footer is two rows of buttons of a finger's size.
const BUTTON_HEIGHT: f32 = 44.0;

fn has_buttons(canvas: &Canvas) -> bool {
    canvas.size.y >= 1.25 * canvas.size.x
}

pub fn footer_top(canvas: &Canvas) -> f32 {
    canvas.size.y - if has_buttons(canvas) { 2.0 * BUTTON_HEIGHT } else { HEIGHT }
}

/// The title gives way to the figures.
pub fn header(canvas: &Canvas, title: &str, figures: &str) {
    canvas.fill(Rect::new(0.0, 0.0, canvas.size.x, HEIGHT), theme::INK);
    let taken = canvas.text_ending_at(figures, vec2(canvas.size.x - 6.0, 4.0), theme::ICE);
    canvas.text(&canvas.shorten(title, canvas.size.x - taken - 22.0), vec2(6.0, 4.0), theme::TEXT);
}

/// Draws a line just above the footer, and returns the room that is left for the board below `top`.
pub fn remark(canvas: &Canvas, top: f32, text: &str, color: Color) -> Rect {
    let bottom = footer_top(canvas) - HEIGHT;
    if !text.is_empty() {
        canvas.fill(Rect::new(0.0, bottom + 2.0, canvas.size.x, HEIGHT), theme::INK.with_alpha(0.7));
        canvas.centred_text(canvas.words.get(text), vec2(canvas.size.x / 2.0, bottom + 5.0), color);
    }
    Rect::new(4.0, top, canvas.size.x - 8.0, bottom - top)
}

/// Each key with what it does. They can be clicked too.
pub fn footer(canvas: &Canvas, keys: &[(&str, &str, Command)]) {
    const WIDEST_GAP: f32 = 12.0;
    let top = footer_top(canvas);
    canvas.fill(Rect::new(0.0, top, canvas.size.x, canvas.size.y - top), theme::INK);
    let keys = keys.iter().chain(&[("M", "Mute", Command::Mute)]);
    let keys = keys.map(|&(key, label, command)| (key, canvas.words.get(label), command));
    if has_buttons(canvas) {
        return buttons(canvas, &keys.collect::<Vec<_>>());
    }
    let width_of = |key, label| canvas.width(key) + 3.0 + canvas.width(label);
    let words: f32 = keys.clone().map(|(key, label, _)| width_of(key, label)).sum();
    let gaps = keys.clone().count() as f32 - 1.0;
    let gap = ((canvas.size.x - words - 4.0) / gaps).floor().min(WIDEST_GAP);
    let mut left = ((canvas.size.x - words - gaps * gap) / 2.0).round();
    for (key, label, command) in keys {
        let width = width_of(key, label);
        let is_hovered = canvas.offer(Rect::new(left, top, width, HEIGHT), command);
        canvas.text(key, vec2(left, top + 4.0), theme::GOLD);
        let color = if is_hovered { theme::TEXT } else { theme::FAINT };
        canvas.text_ending_at(label, vec2(left + width, top + 4.0), color);
        left += width + gap;
    }
}

fn buttons(canvas: &Canvas, keys: &[(&str, &str, Command)]) {
    for (row, keys) in keys.chunks(keys.len().div_ceil(2)).enumerate() {
        let (top, width) =
            (footer_top(canvas) + row as f32 * BUTTON_HEIGHT, canvas.size.x / keys.len() as f32);
        for (column, &(key, label, command)) in keys.iter().enumerate() {
            let area = Rect::new(column as f32 * width + 1.0, top + 1.0, width - 2.0, BUTTON_HEIGHT - 2.0);
            canvas.button(area, false, command);
            canvas.centred_text(label, area.center() - vec2(0.0, 9.0), theme::TEXT);
            canvas.centred_text(key, area.center() + vec2(0.0, 3.0), theme::GOLD);
        }
    }
}

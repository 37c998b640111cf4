//! The strips along the top and bottom of a screen.

use macroquad::prelude::{Color, Rect, vec2};

use crate::window::canvas::Canvas;
use crate::window::input::Command;
use crate::window::theme::{self, FINGER, LINE_HEIGHT};

pub const HEIGHT: f32 = 16.0;
/// Each place's share of a footer that is one line. An upright screen has the places in two rows of buttons.
const PLACES: [f32; 8] = [52.0, 37.0, 33.0, 46.0, 30.0, 37.0, 51.0, 42.0];

/// A command is in the same place on every screen, and one that leads to a screen has no other in its place there. So a
/// second tap never does something else.
fn place_of(command: Command) -> usize {
    match command {
        Command::Confirm => 0,
        Command::Undo | Command::Export => 1,
        Command::Redo | Command::PreviousPage => 2,
        Command::Restart | Command::DeleteForGood => 3,
        Command::Hint | Command::NextPage | Command::Import => 4,
        Command::ShowSolution | Command::Quit => 5,
        Command::Back => 6,
        _ => 7,
    }
}

/// On an upright screen the title and the figures each have a line.
fn header_height(canvas: &Canvas) -> f32 {
    HEIGHT + if canvas.is_upright { LINE_HEIGHT } else { 0.0 }
}

/// Just below the header.
pub fn content_top(canvas: &Canvas) -> f32 {
    header_height(canvas) + 4.0
}

pub fn footer_top(canvas: &Canvas) -> f32 {
    canvas.size.y - if canvas.is_upright { 2.0 * (FINGER + 2.0) } else { HEIGHT }
}

/// The title gives way to the figures.
pub fn header(canvas: &Canvas, title: &str, figures: &str) {
    let height = header_height(canvas);
    canvas.fill(Rect::new(0.0, 0.0, canvas.size.x, height), theme::INK);
    let taken = canvas.text_ending_at(figures, vec2(canvas.size.x - 6.0, height - 12.0), theme::ICE);
    let room = canvas.size.x - if canvas.is_upright { 12.0 } else { taken + 22.0 };
    canvas.text(&canvas.shorten(title, room), vec2(6.0, 4.0), theme::TEXT);
}

/// Draws it just above the footer, and returns the room that is left for the board below `top`.
pub fn remark(canvas: &Canvas, top: f32, text: &str, color: Color) -> Rect {
    let text = canvas.legible(canvas.words.get(text));
    let lines = Vec::from_iter(canvas.font.lines(&text, canvas.size.x - 2.0));
    let start = footer_top(canvas) - 4.0 - lines.len() as f32 * LINE_HEIGHT;
    if !lines.is_empty() {
        canvas.fill(
            Rect::new(0.0, start, canvas.size.x, footer_top(canvas) - start),
            theme::INK.with_alpha(0.7),
        );
    }
    for (row, line) in lines.iter().enumerate() {
        canvas.centred_text(
            line.text,
            vec2(canvas.size.x / 2.0, start + 3.0 + row as f32 * LINE_HEIGHT),
            color,
        );
    }
    Rect::new(4.0, top, canvas.size.x - 8.0, footer_top(canvas) - header_height(canvas) - top)
}

/// Each key with what it does. They can be clicked too.
pub fn footer(canvas: &Canvas, keys: &[(&str, &str, Command)]) {
    let top = footer_top(canvas);
    canvas.fill(Rect::new(0.0, top, canvas.size.x, canvas.size.y - top), theme::INK);
    let mute = ("M", if canvas.is_muted { "Unmute" } else { "Mute" }, Command::Mute);
    for &(key, label, command) in keys.iter().chain([&mute]) {
        let (key, label) = (if canvas.has_keys() { key } else { "" }, canvas.words.get(label));
        if canvas.is_upright {
            button(canvas, key, label, command)
        } else {
            link(canvas, key, label, command)
        }
    }
}

fn link(canvas: &Canvas, key: &str, label: &str, command: Command) {
    let (place, unit) = (place_of(command), canvas.size.x / PLACES.iter().sum::<f32>());
    let area = Rect::new(
        PLACES[..place].iter().sum::<f32>() * unit,
        footer_top(canvas),
        PLACES[place] * unit,
        HEIGHT,
    );
    let color = if canvas.offer(area, command) { theme::TEXT } else { theme::FAINT };
    let width = canvas.width(label) + if key.is_empty() { 0.0 } else { canvas.width(key) + 3.0 };
    let left = (area.center().x - width / 2.0).max(2.0).round();
    canvas.text(key, vec2(left, area.y + 4.0), theme::GOLD);
    canvas.text_ending_at(label, vec2(left + width, area.y + 4.0), color);
}

fn button(canvas: &Canvas, key: &str, label: &str, command: Command) {
    let (place, width) = (place_of(command), canvas.size.x / 4.0);
    let corner =
        vec2((place % 4) as f32 * width, footer_top(canvas) + (place / 4) as f32 * (FINGER + 2.0)) + 1.0;
    let area = Rect::new(corner.x, corner.y, width - 2.0, FINGER);
    canvas.button(area, false, command);
    canvas.centred_text(
        label,
        area.center() - vec2(0.0, if key.is_empty() { 4.0 } else { 9.0 }),
        theme::TEXT,
    );
    canvas.centred_text(key, area.center() + vec2(0.0, 3.0), theme::GOLD);
}

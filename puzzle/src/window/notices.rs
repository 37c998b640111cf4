//! Messages along the top of any screen.

use std::collections::BTreeMap;

use macroquad::prelude::{Color, Rect, vec2};

use super::canvas::Canvas;
use super::theme;
use super::theme::LINE_HEIGHT;

const MOST_SHOWN: usize = 2;

/// The terminal has the whole of a longer message.
const MOST_LINES: usize = 6;

#[derive(Default)]
pub struct Notices {
    /// Each message, with the seconds that it has left.
    passing: Vec<(String, f32)>,
    faults: BTreeMap<Fault, String>,
}

/// Something that is shown for as long as it is wrong, and no longer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    Saving,
    #[cfg(target_family = "wasm")]
    Storage,
    Pack,
    LevelFile,
}

impl Notices {
    pub fn post(&mut self, message: String) {
        eprintln!("note: {message}");
        self.passing.retain(|(shown, _)| *shown != message);
        let seconds_to_read = 2.0 + message.len() as f32 / 16.0;
        self.passing.push((message, seconds_to_read));
    }

    /// `None` once it is mended.
    pub fn set(&mut self, fault: Fault, message: Option<String>) {
        match message {
            Some(message) => self.faults.insert(fault, message),
            None => self.faults.remove(&fault),
        };
    }

    pub fn age(&mut self, seconds: f32) {
        self.passing.iter_mut().take(MOST_SHOWN).for_each(|(_, left)| *left -= seconds);
        self.passing.retain(|&(_, left)| left > 0.0);
    }

    /// Draws from `top` down, and returns where the room below them begins.
    pub fn draw(&self, canvas: &Canvas, mut top: f32) -> f32 {
        let faults = self.faults.values().map(|message| (message, theme::ALARM));
        let passing = self.passing.iter().take(MOST_SHOWN).map(|(message, _)| (message, theme::PANEL));
        for (message, color) in faults.chain(passing) {
            top += draw_banner(canvas, message, top, color);
        }
        top
    }
}

/// Returns its height, with the gap below it.
fn draw_banner(canvas: &Canvas, message: &str, top: f32, color: Color) -> f32 {
    let message = canvas.legible(canvas.words.get(message));
    let lines = Vec::from_iter(canvas.font.lines(&message, canvas.size.x - 21.0).take(MOST_LINES));
    let height = lines.len() as f32 * LINE_HEIGHT + 6.0;
    canvas.panel(Rect::new(6.0, top, canvas.size.x - 12.0, height), color, theme::GOLD);
    for (row, line) in lines.iter().enumerate() {
        canvas.text(line.text, vec2(11.0, top + 4.0 + row as f32 * LINE_HEIGHT), theme::TEXT);
    }
    height + 2.0
}

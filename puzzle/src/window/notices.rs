//! Messages over the top of any screen.

use macroquad::prelude::{Color, Rect, vec2};

use super::canvas::Canvas;
use super::font::LINE_HEIGHT;
use super::theme;

const MOST_SHOWN: usize = 2;

/// Each message, with the seconds that it has left.
#[derive(Default)]
pub struct Notices(Vec<(String, f32)>);

impl Notices {
    pub fn post(&mut self, message: String) {
        eprintln!("note: {message}");
        self.0.retain(|(shown, _)| *shown != message);
        let seconds_to_read = 2.0 + message.len() as f32 / 16.0;
        self.0.push((message, seconds_to_read));
    }

    pub fn age(&mut self, seconds: f32) {
        self.0.iter_mut().take(MOST_SHOWN).for_each(|(_, left)| *left -= seconds);
        self.0.retain(|&(_, left)| left > 0.0);
    }

    /// Draws from `top` down.
    pub fn draw(&self, canvas: &Canvas, mut top: f32) {
        for (notice, _) in self.0.iter().take(MOST_SHOWN) {
            let banner = Banner::new(canvas, notice);
            banner.draw(canvas, top, theme::PANEL);
            top += banner.height();
        }
    }
}

/// A message wrapped to the window's width.
pub struct Banner<'a>(Vec<&'a str>);

impl<'a> Banner<'a> {
    pub fn new(canvas: &Canvas, message: &'a str) -> Self {
        Self(canvas.font().wrap(message, canvas.size.x - 22.0))
    }

    /// The gap below it included.
    pub fn height(&self) -> f32 {
        self.0.len() as f32 * LINE_HEIGHT + 8.0
    }

    pub fn draw(&self, canvas: &Canvas, top: f32, color: Color) {
        canvas.panel(Rect::new(6.0, top, canvas.size.x - 12.0, self.height() - 2.0), color, theme::GOLD);
        for (row, line) in self.0.iter().enumerate() {
            canvas.text(line, vec2(11.0, top + 4.0 + row as f32 * LINE_HEIGHT), theme::TEXT);
        }
    }
}

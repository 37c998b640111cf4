//! Messages over the top of any screen.

use macroquad::prelude::{Rect, vec2};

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

    pub fn draw(&self, canvas: &Canvas, warning: Option<String>) {
        let warning = warning.iter().map(|warning| (warning, theme::ALARM));
        let notices = self.0.iter().take(MOST_SHOWN).map(|(notice, _)| (notice, theme::PANEL));
        let (width, mut top) = (canvas.size.x - 12.0, 20.0);
        for (message, color) in warning.chain(notices) {
            let lines = canvas.font().wrap(message, width - 10.0);
            let height = lines.len() as f32 * LINE_HEIGHT + 6.0;
            canvas.panel(Rect::new(6.0, top, width, height), color, theme::GOLD);
            for (row, line) in lines.iter().enumerate() {
                canvas.text(line, vec2(11.0, top + 4.0 + row as f32 * LINE_HEIGHT), theme::TEXT);
            }
            top += height + 2.0;
        }
    }
}

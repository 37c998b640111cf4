//! A proportional pixel font, from a sheet of the printable ASCII characters.

use anyhow::{Result, ensure};
use macroquad::prelude::Rect;

pub const LINE_HEIGHT: f32 = CELL_HEIGHT as f32;

const CELL_WIDTH: u32 = 8;
const CELL_HEIGHT: u32 = 10;
const COLUMNS: u32 = 16;
const ROWS: u32 = 6;
const SPACE_WIDTH: u32 = 3;

#[derive(Default)]
pub struct Font {
    /// From the space onwards.
    widths: Vec<u32>,
}

impl Font {
    /// Takes each glyph's width from its pixels, so the sheet is all that an artist edits.
    pub fn measure(width: u32, height: u32, rgba: &[u8]) -> Result<Self> {
        let (across, down) = (COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT);
        ensure!((width, height) == (across, down), "it is {width}x{height} pixels; make it {across}x{down}");
        let is_inked = |x, y| rgba.get((y * width + x) as usize * 4 + 3).is_some_and(|&alpha| alpha > 0);
        let width_of = |glyph| {
            let (left, top) = corner(glyph);
            let last = (0..CELL_WIDTH).rfind(|x| (0..CELL_HEIGHT).any(|y| is_inked(left + x, top + y)));
            last.map_or(SPACE_WIDTH, |x| x + 1)
        };
        Ok(Self { widths: (0..COLUMNS * ROWS).map(width_of).collect() })
    }

    /// Each glyph's place in the sheet. Other scripts are transliterated, so any title can be drawn.
    pub fn glyphs(&self, text: &str) -> impl Iterator<Item = Rect> {
        deunicode::deunicode_with_tofu(text, "?").into_bytes().into_iter().map(|byte| {
            let glyph = byte.saturating_sub(b' ');
            let (x, y) = corner(glyph.into());
            let width = self.widths.get(usize::from(glyph)).copied().unwrap_or(SPACE_WIDTH);
            Rect::new(x as f32, y as f32, width as f32, LINE_HEIGHT)
        })
    }

    pub fn width(&self, text: &str) -> f32 {
        (self.glyphs(text).map(|glyph| glyph.w + 1.0).sum::<f32>() - 1.0).max(0.0)
    }

    /// The text, ending in dots if it had to be cut.
    pub fn shorten(&self, text: &str, width: f32) -> String {
        if self.fitting(text, width) == text.len() {
            return text.to_owned();
        }
        format!("{}...", text[..self.fitting(text, width - self.width(" ..."))].trim_end())
    }

    /// Breaks at spaces, and within a word that is too long, as a path may be.
    pub fn wrap<'a>(&self, mut text: &'a str, width: f32) -> Vec<&'a str> {
        let mut lines = Vec::new();
        while !text.is_empty() {
            let fits = self.fitting(text, width).max(text.ceil_char_boundary(1));
            let space = text[..text.ceil_char_boundary(fits + 1)].rfind(' ');
            let (line, rest) = text.split_at(space.filter(|_| fits < text.len()).unwrap_or(fits));
            lines.push(line);
            text = rest.trim_start();
        }
        lines
    }

    /// The length in bytes of the longest start of the text that fits.
    fn fitting(&self, text: &str, width: f32) -> usize {
        // One transliterated letter is measured with the space that may follow it in a sentence.
        let advance = |letter: char| match letter {
            _ if letter.is_ascii() => self.width(letter.encode_utf8(&mut [0; 4])) + 1.0,
            _ => self.width(deunicode::deunicode_char(letter).unwrap_or("?")) + 1.0,
        };
        let mut used = -1.0;
        let overflow = text.char_indices().find(|&(_, letter)| {
            used += advance(letter);
            used > width
        });
        overflow.map_or(text.len(), |(at, _)| at)
    }
}

fn corner(glyph: u32) -> (u32, u32) {
    (glyph % COLUMNS * CELL_WIDTH, glyph / COLUMNS * CELL_HEIGHT)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every glyph is 8 wide, so `n` of them take `9n - 1`.
    fn solid_font() -> Font {
        Font::measure(128, 60, &[255; 128 * 60 * 4]).unwrap()
    }

    #[test]
    fn wraps_at_spaces_and_inside_long_words() {
        assert_eq!(solid_font().wrap("ab cd efghijkl m", 44.0), ["ab cd", "efghi", "jkl m"]);
        assert_eq!(solid_font().wrap("é氷", 0.0), ["é", "氷"]);
    }

    #[test]
    fn any_title_is_drawn_within_its_width() {
        let font = solid_font();
        assert!(font.glyphs("Crème\t\u{7f}").take(5).eq(font.glyphs("Creme")));
        for title in ["Short", &"long ".repeat(99), &"氷の洞窟🐧".repeat(9), &"\u{10ffff}".repeat(30)] {
            let shown = font.shorten(title, 150.0);
            assert!((1.0..=150.0).contains(&font.width(&shown)), "{shown}");
        }
    }
}

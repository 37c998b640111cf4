//! Characters of 8 × 8 dots.

use font8x8::{BASIC_FONTS, BLOCK_FONTS, BOX_FONTS, GREEK_FONTS, HIRAGANA_FONTS, LATIN_FONTS, UnicodeFonts};
use pack_runtime::Rect;
use xxhash_rust::xxh3::xxh3_64;

use super::canvas::Canvas;

/// Fills a square with this top left corner and this side.
pub fn draw(canvas: &mut Canvas, letter: char, [left, top]: [f32; 2], side: f32, colour: [u8; 4]) {
    let dot = side / 8.0;
    for (y, row) in (0_u8..).zip(rows(letter)) {
        for x in (0..8_u8).filter(|x| row >> x & 1 == 1) {
            canvas.fill_rect(
                Rect { x: left + f32::from(x) * dot, y: top + f32::from(y) * dot, width: dot, height: dot },
                colour,
            );
        }
    }
}

/// A character that the font lacks gets a steady pattern of its own.
fn rows(letter: char) -> [u8; 8] {
    let fonts: [&dyn UnicodeFonts; 6] =
        [&BASIC_FONTS, &LATIN_FONTS, &GREEK_FONTS, &BOX_FONTS, &BLOCK_FONTS, &HIRAGANA_FONTS];
    let pattern = || {
        xxh3_64(&u32::from(letter).to_le_bytes())
            .to_le_bytes()
            .map(|row| row >> 4 | (row >> 4).reverse_bits())
    };
    fonts.iter().find_map(|font| font.get(letter)).unwrap_or_else(pattern)
}

//! Many levels in one picture, each over its id.

use pack_runtime::{Level, Rect};

use super::canvas::{Canvas, Drawing};
use super::level::{Artist, SMALLEST_LETTERED_CELL};
use super::{letters, pictures};
use crate::diagnostic::Result;

const LONGEST_SIDE: f32 = 512.0;
const LETTER: f32 = 8.0;
const GAP: f32 = 16.0;
const NARROWEST: f32 = 16.0 * LETTER;

/// A level, who draws it, and the lines of its own legend.
pub type Subject<'a> = (Level<'a>, &'a Artist<'a>, &'a str);

/// One level alone is drawn as it is.
pub fn draw(levels: &[Subject], scale: f32) -> Result<Drawing> {
    if let &[(level, artist, legend)] = levels {
        return artist.draw_with_legend(level, legend, scale);
    }
    let fitted = |&(level, artist, _): &Subject| {
        let [width, height] = artist.size(level);
        let fitting = LONGEST_SIDE / width.max(height);
        // A little over, so that rounding can't take the characters away.
        let legible = 1.001 * SMALLEST_LETTERED_CELL * level.width() as f32 / width;
        let factor = legible.clamp(fitting, 4.0 * fitting).min(1.0);
        (factor, [width * factor, height * factor])
    };
    let largest = |axis: usize| levels.iter().map(|level| fitted(level).1[axis]).fold(0.0, f32::max).ceil();
    let step = [largest(0).max(NARROWEST) + GAP, largest(1) + 2.0 * LETTER + GAP];
    let columns = (levels.len() as f32).sqrt().ceil().max(1.0) as usize;
    let rows = levels.len().div_ceil(columns);
    let area =
        Rect { x: 0.0, y: 0.0, width: columns as f32 * step[0] + GAP, height: rows as f32 * step[1] + GAP };
    let mut canvas = Canvas::new(area, scale)?;
    canvas.fill_rect(area, [0x20, 0x22, 0x28, 0xff]);
    for (at, subject @ &(level, artist, legend)) in levels.iter().enumerate() {
        let (x, y) = (GAP + (at % columns) as f32 * step[0], GAP + (at / columns) as f32 * step[1]);
        let (factor, [width, height]) = fitted(subject);
        pictures::paste(
            &mut canvas,
            artist.draw_with_legend(level, legend, factor * scale)?,
            Rect { x, y, width, height },
        );
        let caption = if level.rules() == levels_text::sokoban::RULES { level.title() } else { level.id() };
        for (place, letter) in
            deunicode::deunicode(caption).chars().take(((step[0] - GAP) / LETTER) as usize).enumerate()
        {
            letters::draw(
                &mut canvas,
                letter,
                [x + place as f32 * LETTER, y + height.ceil() + LETTER / 2.0],
                LETTER,
                [255; 4],
            );
        }
    }
    Ok(canvas.finish())
}

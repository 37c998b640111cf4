//! Text as lines, and lines as quads.

use super::breaks::{is_gap, may_break};
use super::font::{Font, Glyph, Pen};
use crate::{Quad, Rect};

/// Where each line lies within the width. With an infinite width, it starts, is centred or ends at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Align {
    /// At the left.
    #[default]
    Left,
    /// In the middle.
    Center,
    /// At the right.
    Right,
}

/// One line of wrapped text.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line<'t> {
    /// Its letters, without the spaces or the line break that end it.
    pub text: &'t str,
    /// How far they move the pen.
    pub width: f32,
}

/// Where a font's texture lies on its page.
#[derive(Clone, Copy)]
struct Sheet {
    number: usize,
    whole: Quad,
    uv_per_pixel: [f32; 2],
}

impl<'a> Font<'a> {
    /// A quad for each visible letter, with the top left of the text at 0, 0, on whole pixels. It allocates nothing.
    /// Give `f32::INFINITY` for no wrapping.
    pub fn layout<'t>(
        &self,
        text: &'t str,
        width: f32,
        align: Align,
    ) -> impl Iterator<Item = Quad> + use<'a, 't> {
        let (font, room) = (*self, if width.is_finite() { width } else { 0.0 });
        let (mut lines, mut letters, mut pen) =
            (self.lines(text, width).enumerate(), "".chars(), Pen::default());
        let (mut corner, mut sheet) = ([0.0; 2], None::<Sheet>);
        std::iter::from_fn(move || {
            loop {
                let Some(letter) = letters.next() else {
                    let (row, line) = lines.next()?;
                    let share = [0.0, 0.5, 1.0][align as usize];
                    corner = [(room - line.width) * share, row as f32 * font.line_height()].map(f32::round);
                    (letters, pen) = (line.text.chars(), Pen::default());
                    continue;
                };
                let Some((record, x)) = font.step(&mut pen, letter).filter(|(it, _)| it.area[2] != 0) else {
                    continue;
                };
                let glyph = Glyph::of(record);
                if sheet.is_none_or(|sheet| sheet.number != glyph.texture) {
                    sheet = font.sheet(glyph.texture);
                }
                if let Some(sheet) = &sheet {
                    // Rounds as `round` does for what isn't negative, with no call.
                    return Some(sheet.quad(&glyph, [corner[0] + (x + 0.5) as i32 as f32, corner[1]]));
                }
            }
        })
    }

    /// The width of the longest line, and the height of them all.
    pub fn measure(&self, text: &str, width: f32) -> [f32; 2] {
        let add =
            |[widest, height]: [f32; 2], line: Line| [widest.max(line.width), height + self.line_height()];
        self.lines(text, width).fold([0.0; 2], add)
    }

    /// Breaks at line breaks, and then as late as fits: at a space, after a hyphen, between Chinese or Japanese letters, or
    /// else within a word.
    pub fn lines<'t>(&self, text: &'t str, width: f32) -> impl Iterator<Item = Line<'t>> + use<'a, 't> {
        let (font, mut rest) = (*self, text);
        std::iter::from_fn(move || {
            let (line, next) = (!rest.is_empty()).then(|| font.first_line(rest, width))?;
            rest = &rest[next..];
            Some(line)
        })
    }

    /// With where the next one starts.
    fn first_line<'t>(&self, text: &'t str, width: f32) -> (Line<'t>, usize) {
        // The end of the last letter that is no gap, and the pen there.
        let (mut pen, mut before, mut ink) = (Pen::default(), ' ', (0, 0.0));
        let mut last_chance = None;
        let line = |(end, width): (usize, f32)| Line { text: &text[..end], width };
        for (at, letter) in text.char_indices() {
            if letter == '\n' {
                return (line(ink), at + 1);
            }
            let is_drawn = self.step(&mut pen, letter).is_some();
            if !is_gap(letter) {
                if ink.0 > 0 && (ink.0 < at || may_break(before, letter)) {
                    last_chance = Some((ink, at));
                }
                if pen.x > width && ink.0 > 0 && is_drawn {
                    let (ink, next) = last_chance.unwrap_or((ink, at));
                    return (line(ink), next);
                }
                (before, ink) = (letter, (at + letter.len_utf8(), pen.x));
            }
        }
        (line(ink), text.len())
    }

    fn sheet(&self, number: usize) -> Option<Sheet> {
        let whole = self.texture(number)?.ok()?.quad();
        let ([left, top, right, bottom], source) = (whole.uv, whole.source);
        Some(Sheet {
            number,
            whole,
            uv_per_pixel: [(right - left) / source.width, (bottom - top) / source.height],
        })
    }
}

impl Sheet {
    #[inline]
    fn quad(&self, &Glyph { area, offset, .. }: &Glyph, [x, y]: [f32; 2]) -> Quad {
        let source = Rect { x: self.whole.source.x + area.x, y: self.whole.source.y + area.y, ..area };
        let [across, down] = self.uv_per_pixel;
        let uv = [
            source.x * across,
            source.y * down,
            (source.x + area.width) * across,
            (source.y + area.height) * down,
        ];
        Quad { source, target: Rect { x: x + offset[0], y: y + offset[1], ..area }, uv, ..self.whole }
    }
}

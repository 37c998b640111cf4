//! A font's glyphs at one size, wherever they came from.

use std::collections::BTreeMap;

use crate::diagnostic::Diagnostic;
use crate::limits::MAX_GLYPH_PIXELS;

pub const CLEAR: [u8; 4] = [255, 255, 255, 0];

#[derive(Default)]
pub struct Glyphs {
    pub size: u32,
    pub line_height: f32,
    pub ascent: f32,
    pub all: BTreeMap<char, Glyph>,
    pub kerning: BTreeMap<(char, char), f32>,
    /// The font's own glyph for a letter that it lacks.
    pub missing: Option<Glyph>,
}

#[derive(Default)]
pub struct Glyph {
    pub advance: f32,
    /// From the pen, at the top of the line.
    pub offset: [i32; 2],
    pub picture: Pixels,
}

#[derive(Default)]
pub struct Pixels {
    pub size: [u32; 2],
    pub rows: Vec<[u8; 4]>,
}

impl Pixels {
    pub fn from_fn([width, height]: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        Self {
            size: [width, height],
            rows: (0..width * height).map(|at| pixel(at % width, at / width)).collect(),
        }
    }

    pub fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.rows[y as usize * self.size[0] as usize + x as usize]
    }

    /// The part must lie within it.
    pub fn part(&self, [left, top]: [u32; 2], size: [u32; 2]) -> Self {
        Self::from_fn(size, |x, y| self.at(left + x, top + y))
    }
}

impl Glyph {
    /// Without the clear borders of its picture.
    pub fn new(advance: f32, [x, y]: [i32; 2], picture: &Pixels) -> Self {
        let [width, height] = picture.size;
        let columns = Vec::from_iter((0..width).filter(|&x| (0..height).any(|y| picture.at(x, y)[3] > 0)));
        let rows = Vec::from_iter((0..height).filter(|&y| (0..width).any(|x| picture.at(x, y)[3] > 0)));
        let ([left, .., right] | [left @ right], [top, .., bottom] | [top @ bottom]) = (&*columns, &*rows)
        else {
            return Self { advance, ..Self::default() };
        };
        let picture = picture.part([*left, *top], [right - left + 1, bottom - top + 1]);
        Self { advance, offset: [x.saturating_add_unsigned(*left), y.saturating_add_unsigned(*top)], picture }
    }
}

impl Glyphs {
    /// A hollow box that stands on the baseline.
    pub fn box_glyph(&self) -> Glyph {
        let (height, stroke) = ((self.size * 7 / 10).max(3), (self.size / 16).max(1));
        let width = (self.size / 2).max(3);
        let is_edge = |at: u32, side: u32| at < stroke || at >= side - stroke;
        let picture = Pixels::from_fn([width, height], |x, y| {
            if is_edge(x, width) || is_edge(y, height) { [255; 4] } else { CLEAR }
        });
        Glyph {
            advance: (width + 2 * stroke) as f32,
            offset: [stroke as i32, self.ascent as i32 - height as i32],
            picture,
        }
    }
}

/// Call it before a glyph is drawn or copied.
pub fn count_pixels(total: &mut u64, [width, height]: [u32; 2]) -> Result<(), Diagnostic> {
    *total += u64::from(width) * u64::from(height);
    if *total > MAX_GLYPH_PIXELS {
        let error =
            Diagnostic::error(format!("its glyphs take more than the limit of {MAX_GLYPH_PIXELS} pixels"));
        return Err(
            error.with_help("bake fewer sizes or `languages`, or keep it a font file with `subset = true`")
        );
    }
    Ok(())
}

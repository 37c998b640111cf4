//! Glyphs drawn from outlines, by the first of several faces that has each letter.

use std::collections::BTreeMap;

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{GlyphId, MetadataProvider};
use zeno::{Command, Mask, PathBuilder};

use super::face::Face;
use super::glyphs::{Glyph, Glyphs, Pixels, count_pixels};
use super::kerning;
use crate::diagnostic::{Diagnostic, damaged};

/// No real glyph reaches this many ems from its origin.
const FARTHEST: f32 = 8.0;

pub struct Outlines<'a> {
    /// Each face, with the letters that are its to draw.
    shares: Vec<(&'a Face, Vec<(char, GlyphId)>)>,
    /// In ems.
    kerning: BTreeMap<(char, char), f32>,
}

/// With y downward.
#[derive(Default)]
struct Path {
    commands: Vec<Command>,
    reach: f32,
}

/// A face's metrics at a size, with no glyphs yet.
pub fn empty(face: &Face, size: u32) -> Glyphs {
    let metrics = face.font().metrics(Size::new(size as f32), LocationRef::default());
    let (ascent, descent) = (metrics.ascent.round(), metrics.descent.abs().round());
    let (ascent, line_height) = match ascent + descent + metrics.leading.max(0.0).round() {
        height if height > 0.0 => (ascent, height),
        _ => (size as f32, size as f32),
    };
    Glyphs { size, line_height, ascent, ..Glyphs::default() }
}

impl<'a> Outlines<'a> {
    pub fn new(faces: &'a [Face], letters: impl Iterator<Item = char>) -> Self {
        let (mut left, mut all) =
            (Vec::from_iter(letters), Self { shares: Vec::new(), kerning: BTreeMap::new() });
        for face in faces {
            let (font, mut own) = (face.font(), Vec::new());
            let (map, outlines) = (font.charmap(), font.outline_glyphs());
            left.retain(|&letter| {
                // A colour font's glyph may be there, but have no outline.
                let is_drawn = |glyph: &GlyphId| {
                    let mut path = Path::default();
                    let drawn = outlines.get(*glyph).map(|it| it.draw(Size::unscaled(), &mut path));
                    letter.is_whitespace() || drawn.is_some_and(|it| it.is_err()) || !path.commands.is_empty()
                };
                let glyph = map
                    .map(letter)
                    .filter(|&glyph| glyph != GlyphId::NOTDEF && letter != '\t')
                    .filter(is_drawn);
                own.extend(glyph.map(|glyph| (letter, glyph)));
                glyph.is_none()
            });
            all.kerning.extend(kerning::pairs(face, own.iter().map(|(letter, _)| *letter)));
            all.shares.push((face, own));
        }
        all
    }

    /// Adds them to a font at its size. Crisp glyphs have no partly clear pixels, and whole advances.
    pub fn draw(&self, glyphs: &mut Glyphs, is_crisp: bool, pixels: &mut u64) -> Result<(), Diagnostic> {
        let (em, place) = (glyphs.size as f32, LocationRef::default());
        let snap = |length: f32| if is_crisp { length.round() } else { (length * 64.0).round() / 64.0 };
        for (face, letters) in &self.shares {
            let font = face.font();
            let (outlines, metrics) = (font.outline_glyphs(), font.glyph_metrics(Size::new(em), place));
            for &(letter, glyph) in letters {
                let mut path = Path::default();
                let drawn = outlines
                    .get(glyph)
                    .map(|it| it.draw(DrawSettings::unhinted(Size::new(em), place), &mut path));
                if drawn.is_some_and(|it| it.is_err()) || path.reach > FARTHEST * em {
                    return Err(damaged(format!("the outline of `{letter}` can't be drawn")));
                }
                let (coverage, area) = Mask::new(&path.commands).render();
                count_pixels(pixels, [area.width, area.height])?;
                let picture = Pixels::from_fn([area.width, area.height], |x, y| {
                    let alpha = coverage[(y * area.width + x) as usize];
                    [255, 255, 255, if is_crisp { alpha / 128 * 255 } else { alpha }]
                });
                let advance = snap(metrics.advance_width(glyph).unwrap_or_default());
                glyphs.all.insert(
                    letter,
                    Glyph::new(advance, [area.left, glyphs.ascent as i32 + area.top], &picture),
                );
            }
        }
        let kerning = self.kerning.iter().map(|(&pair, amount)| (pair, snap(amount * em)));
        glyphs.kerning.extend(kerning.filter(|&(_, amount)| amount != 0.0));
        Ok(())
    }
}

impl Path {
    fn point(&mut self, x: f32, y: f32) -> [f32; 2] {
        self.reach = self.reach.max(x.abs()).max(y.abs());
        [x, -y]
    }
}

impl OutlinePen for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.commands.move_to(to);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.commands.line_to(to);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let (control, to) = (self.point(control_x, control_y), self.point(x, y));
        self.commands.quad_to(control, to);
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        let (first, second, to) =
            (self.point(first_x, first_y), self.point(second_x, second_y), self.point(x, y));
        self.commands.curve_to(first, second, to);
    }

    fn close(&mut self) {
        self.commands.close();
    }
}

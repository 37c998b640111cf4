//! A picture with a letter in each cell of a grid.

use super::glyphs::{Glyph, Glyphs, count_pixels};
use super::linked;
use crate::config::GridSettings;
use crate::diagnostic::Diagnostic;
use crate::import::input::Input;

pub fn read(bytes: &[u8], input: &Input) -> Result<Glyphs, Diagnostic> {
    let (settings, text) = (&input.source.settings, input.source.settings.text());
    let GridSettings { cell: Some((cell @ [width, height], ref rule)), margin, spacing, .. } = settings.grid
    else {
        return Err(Diagnostic::error("this is to be a font, but it is no TTF, OTF or BMFont file, and has no `grid`")
            .with_help("for a picture, give the size of a letter's cell, as in `grid = [8, 8]`; or narrow the rule's `match`"));
    };
    let picture = linked::decode(&settings.extension, bytes, input)?;
    let [columns, rows] =
        [0, 1].map(|axis| (picture.size[axis] + spacing).saturating_sub(margin) / (cell[axis] + spacing));
    let ascii = String::from_iter((' '..='~').take(((columns * rows) as usize).max(1)));
    let characters = if text.characters.is_empty() { &ascii } else { &text.characters };
    let mut glyphs =
        Glyphs { size: height, line_height: height as f32, ascent: height as f32, ..Glyphs::default() };
    let (mut at, mut pixels) = (0_u32, 0);
    for letter in characters.chars().filter(|&letter| letter != '\r') {
        if letter == '\n' {
            at = at.next_multiple_of(columns.max(1));
            continue;
        } else if at >= columns * rows {
            let message =
                format!("`{letter}` has no cell, since the grid is {columns} across and {rows} down");
            return Err(rule.blame(Diagnostic::error(message).with_help("check `grid` and `characters`")));
        }
        count_pixels(&mut pixels, cell)?;
        let corner = [margin + at % columns * (width + spacing), margin + at / columns * (height + spacing)];
        let mut glyph = Glyph::new(width as f32, [0, 0], &picture.part(corner, cell));
        let ink = glyph.picture.size[0];
        if let Some(gap) = text.gap {
            (glyph.offset[0], glyph.advance) =
                (0, if ink > 0 { ink + gap } else { width.div_ceil(2) } as f32);
        }
        // A cell that was left blank is no glyph.
        if ink > 0 || letter.is_whitespace() {
            glyphs.all.entry(letter).or_insert(glyph);
        }
        at += 1;
    }
    let space = if text.gap.is_some() { width.div_ceil(2) } else { width };
    glyphs.all.entry(' ').or_insert(Glyph { advance: space as f32, ..Glyph::default() });
    let foot =
        |letter| glyphs.all.get(&letter).map(|it: &Glyph| (it.offset[1] + it.picture.size[1] as i32) as f32);
    glyphs.ascent = ['H', 'x', '0'].into_iter().find_map(foot).unwrap_or(glyphs.ascent);
    Ok(glyphs)
}

//! Text, drawn from the quads that a game gets.

use std::collections::HashMap;

use pack_runtime::{Align, Font, Quad, Rect};

use super::canvas::{Canvas, Drawing};
use super::pictures;
use crate::diagnostic::Result;
use crate::process::edges::unpremultiply;

/// Every letter, in a square or so.
pub fn specimen(font: Font, scale: f32) -> Result<Drawing> {
    let letters =
        Vec::from_iter(font.glyphs().map(|glyph| glyph.letter).filter(|letter| !letter.is_whitespace()));
    let rows = letters.chunks((2 * letters.len()).isqrt().max(16)).map(|row| String::from_iter(row) + "\n");
    draw(font, &String::from_iter(rows), f32::INFINITY, scale)
}

/// As large as the text measures, and larger where its ink reaches out of that.
pub fn draw(font: Font, text: &str, width: f32, scale: f32) -> Result<Drawing> {
    let quads = Vec::from_iter(font.layout(text, width, Align::Left));
    let [width, height] = font.measure(text, width);
    let [left, top, right, bottom] =
        quads.iter().fold([0.0, 0.0, width.ceil(), height], |[left, top, right, bottom]: [f32; 4], quad| {
            let Rect { x, y, width, height } = quad.target;
            [left.min(x), top.min(y), right.max(x + width), bottom.max(y + height)]
        });
    let mut canvas = Canvas::new(Rect { x: left, y: top, width: right - left, height: bottom - top }, scale)?;
    let mut pages = HashMap::new();
    for texture in font.textures() {
        let Some(page) = texture?.page().filter(|page| !pages.contains_key(&page.index())) else { continue };
        let mut pixels = page.unpack()?;
        if page.is_premultiplied() {
            unpremultiply(&mut pixels);
        }
        pages.insert(page.index(), (page.width() as usize, pixels));
    }
    for Quad { page, source, target, .. } in quads {
        let Some((page_width, page)) = page.and_then(|page| pages.get(&page)) else { continue };
        let [x, y, width, height] =
            [source.x, source.y, source.width, source.height].map(|side| side as usize);
        let rows = page
            .chunks(page_width * 4)
            .skip(y)
            .take(height)
            .filter_map(|row| row.get(x * 4..(x + width) * 4));
        let pixels = rows.flatten().copied().collect();
        pictures::paste(&mut canvas, Drawing { pixels, width: width as u32, height: height as u32 }, target);
    }
    Ok(canvas.finish())
}

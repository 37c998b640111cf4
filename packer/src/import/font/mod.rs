//! Fonts: baked onto textures, or cut down to the letters that a game uses.

mod bmfont;
mod face;
mod glyphs;
mod grid;
mod kerning;
mod letters;
mod linked;
mod outlines;
mod sheets;
mod subset;

use std::io::Write;

#[cfg(feature = "unstable-fuzzing")]
pub use bmfont::parse as parse_bmfont;
pub use face::Face;
pub use letters::script_to_shape;
use letters::{check_characters, wanted};
use outlines::Outlines;
pub use subset::Subset;

use super::contain;
use super::importer::Importer;
use super::input::Input;
use super::product::Product;
use crate::config::Filter;
use crate::diagnostic::{Diagnostic, Failure};
use crate::limits::MAX_FONT_FILE;

/// The first pass bakes it, and keeps each texture in its product's notes.
pub struct Baked;

impl Importer for Baked {
    fn version(&self) -> u32 {
        1
    }

    fn inspect(&self, input: &mut Input) -> Result<Vec<Product>, Diagnostic> {
        contain::panics(|| bake(input))?
    }

    fn write(&self, _: &mut Input, product: &Product, out: &mut dyn Write) -> Result<(), Failure> {
        Ok(out.write_all(&sheets::pixels(product)?)?)
    }
}

fn bake(input: &mut Input) -> Result<Vec<Product>, Diagnostic> {
    let (source, bytes) = (input.source, input.whole(MAX_FONT_FILE, 2)?);
    let (settings, text) = (&source.settings, source.settings.text());
    let is_crisp = settings.picture.filter == Filter::Nearest;
    let mut faces = Vec::new();
    let mut fonts = if settings.has_outlines() {
        faces.push(Face::new(bytes, text.face)?);
        if text.sizes.is_empty() {
            let error = Diagnostic::error("no rule gives the size to bake this font at");
            return Err(
                error.with_help("add one like `size = 24`, or `subset = true` to keep it a font file")
            );
        }
        text.sizes
            .iter()
            .map(|&size| (format!("{}#{size}", source.name), outlines::empty(&faces[0], size)))
            .collect()
    } else if settings.is_bmfont() {
        vec![(source.name.clone(), bmfont::read(&bytes, input)?)]
    } else {
        vec![(source.name.clone(), grid::read(&bytes, input)?)]
    };
    for name in &text.fallbacks {
        faces.push(linked::face(name, input)?);
    }
    if let Some((letter, script)) = text.characters.chars().find_map(|it| Some((it, script_to_shape(it)?))) {
        let error = Diagnostic::error(format!(
            "`characters` has `{letter}`, and {script} needs shaping, which a baked font lacks"
        ));
        return Err(
            error.with_help("keep it a font file with `subset = true`, for an engine that shapes text")
        );
    }
    let lacking = wanted(text)
        .into_iter()
        .filter(|&it| script_to_shape(it).is_none() && !fonts[0].1.all.contains_key(&it));
    let (outlines, mut pixels, mut products) = (Outlines::new(&faces, lacking), 0, Vec::new());
    for (name, glyphs) in &mut fonts {
        outlines.draw(glyphs, is_crisp, &mut pixels)?;
        check_characters(text, |letter| glyphs.all.contains_key(&letter))?;
        products.append(&mut sheets::products(name, std::mem::take(glyphs), settings)?);
    }
    Ok(products)
}

//! Fonts: baked onto textures, or cut down to the letters that a game uses.

mod bmfont;
mod face;
mod glyphs;
mod grid;
mod kerning;
mod linked;
mod outlines;
mod sheets;
mod subset;

use std::collections::BTreeSet;
use std::io::Write;

#[cfg(feature = "unstable-fuzzing")]
pub use bmfont::parse as parse_bmfont;
pub use face::Face;
use outlines::Outlines;
use pack_runtime::format::font::is_invisible;
pub use subset::Subset;
use unicode_script::{Script, UnicodeScript};

use super::contain;
use super::importer::Importer;
use super::input::Input;
use super::product::Product;
use crate::config::{Filter, TextSettings};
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
    } else if ["fnt", "xml"].contains(&&*settings.extension) {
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

fn wanted(text: &TextSettings) -> BTreeSet<char> {
    (' '..='~')
        .chain(text.characters.chars())
        .chain(text.letters.iter().copied())
        .filter(|&it| !is_invisible(it))
        .collect()
}

fn check_characters(text: &TextSettings, has: impl Fn(char) -> bool) -> Result<(), Diagnostic> {
    let lacked = text.characters.chars().find(|&it| !has(it) && !it.is_whitespace() && !is_invisible(it));
    lacked.map_or(Ok(()), |letter| {
        let error = Diagnostic::error(format!(
            "`characters` has `{letter}` (U+{:04X}), which this font lacks",
            letter as u32
        ));
        Err(error.with_help("take it out, or give the font a `fallback` that has it"))
    })
}

/// Its script's name, unless its letters can be set side by side from the left.
pub fn script_to_shape(letter: char) -> Option<&'static str> {
    use Script::*;
    match letter.script() {
        _ if is_invisible(letter) => None,
        Inherited => Some("an accent that is typed apart from its letter"),
        Hangul if ('\u{1100}'..='\u{11ff}').contains(&letter) => {
            Some("Hangul that is typed as separate jamo")
        }
        Common | Unknown | Latin | Greek | Cyrillic | Armenian | Georgian | Han | Hiragana | Katakana
        | Hangul | Bopomofo | Yi | Ethiopic | Cherokee | Canadian_Aboriginal | Coptic | Tifinagh | Runic
        | Ogham | Braille | Gothic | Glagolitic | Shavian | Deseret => None,
        script => Some(script.full_name()),
    }
}

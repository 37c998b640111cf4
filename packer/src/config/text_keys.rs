//! The keys of a rule for strings and fonts.

use std::collections::BTreeSet;
use std::sync::Arc;

use level_tools::source::table::{Table, Value};

use super::fits::{FONT_FILES, FONTS, Fits, GRID_FONTS, OUTLINES, SCALABLE_FONTS, STRINGS, Subject};
use super::languages::language_tag;
use super::text::{TextBox, TextSettings};
use crate::limits::{MAX_FONT_SIZE, MAX_FONT_SIZES};
use crate::source::names::composed;

/// `None` leaves a setting as it is.
pub struct TextKeys {
    sizes: Option<Vec<u32>>,
    face: Option<u32>,
    pub fallbacks: Option<Vec<String>>,
    languages: Option<Option<Vec<String>>>,
    characters: Option<String>,
    gap: Option<Option<u32>>,
    pub is_subset: Option<bool>,
    is_source: Option<bool>,
    boxes: Option<Arc<Vec<TextBox>>>,
}

impl TextKeys {
    pub fn read(table: &mut Table) -> Self {
        let language = |value: &Value| {
            language_tag(value.text()?)
                .or_else(|| value.wants("tags of languages", "write each like \"ja\" or \"pt-BR\""))
        };
        Self {
            sizes: table.get("size").and_then(|it| sizes(&it)),
            face: table.get("face").and_then(|it| it.number(0..=u16::MAX.into())),
            fallbacks: table.get("fallback").and_then(|it| one_or_more(&it, |it| it.text().map(composed))),
            languages: table.get("languages").and_then(|it| it.unless_false(|it| one_or_more(it, language))),
            characters: table.get("characters").and_then(|it| it.text().map(composed)),
            gap: table.get("gap").and_then(|it| it.unless_false(|it| it.number(0..=MAX_FONT_SIZE))),
            is_subset: table.get("subset").and_then(|it| it.flag()),
            is_source: table.get("source").and_then(|it| it.flag()),
            boxes: table
                .get("boxes")
                .and_then(|it| it.table())
                .map(|it| Arc::new(it.entries().iter().filter_map(text_box).collect())),
        }
    }

    pub fn apply(&self, settings: &mut Option<Box<TextSettings>>, file: Subject, fits: &mut Fits) {
        let mut text = settings.take().map(|text| *text).unwrap_or_default();
        fits.set("size", SCALABLE_FONTS, file, &self.sizes, &mut text.sizes);
        fits.set("face", OUTLINES, file, &self.face, &mut text.face);
        fits.set("fallback", FONTS, file, &self.fallbacks, &mut text.fallbacks);
        fits.set("languages", FONT_FILES, file, &self.languages, &mut text.languages);
        fits.set("characters", FONT_FILES, file, &self.characters, &mut text.characters);
        fits.set("gap", GRID_FONTS, file, &self.gap, &mut text.gap);
        fits.set("subset", OUTLINES, file, &self.is_subset, &mut false);
        fits.set("source", STRINGS, file, &self.is_source.map(Some), &mut text.is_source);
        fits.set("boxes", STRINGS, file, &self.boxes, &mut text.boxes);
        *settings = file.kind.is_text().then(|| Box::new(text));
    }
}

fn one_or_more<T>(value: &Value, read: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    if value.raw().is_array() { value.list("")?.iter().map(read).collect() } else { Some(vec![read(value)?]) }
}

fn sizes(value: &Value) -> Option<Vec<u32>> {
    let sizes = BTreeSet::from_iter(one_or_more(value, |it| it.number(1..=MAX_FONT_SIZE))?);
    if sizes.len() > MAX_FONT_SIZES {
        return value
            .wants(&format!("at most {MAX_FONT_SIZES} numbers"), "keep those that the game draws at");
    }
    Some(sizes.into_iter().collect())
}

fn text_box(entry: &Value) -> Option<TextBox> {
    let mut table = entry.table()?;
    let [font, width, lines, context] = ["font", "width", "lines", "context"].map(|key| table.get(key));
    table.finish();
    let help = "write it like `{ font = \"fonts/ui.ttf#24\", width = 200, lines = 2 }`";
    let (font, width) = font.zip(width).or_else(|| entry.fail("a box needs a `font` and a `width`", help))?;
    Some(TextBox {
        id: entry.key.to_owned(),
        context: context.and_then(|it| it.text().map(str::to_owned)),
        font: composed(font.text()?),
        width: width.number(1..=1_000_000)?,
        lines: lines.map_or(Some(1), |it| it.number(1..=1_000_000))?,
        excerpt: entry.report.file.excerpt(entry.key_span.clone(), "this box"),
    })
}

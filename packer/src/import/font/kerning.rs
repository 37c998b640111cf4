//! Kerning, found by shaping each pair of letters, so that every kind of table that holds it is read.

use std::collections::{BTreeMap, HashMap};

use harfrust::{Buffer, Direction, Feature, ShapeOptions, ShapePlan, ShaperFont, Tag};
use unicode_script::{Script, UnicodeScript};

use super::face::Face;
use crate::limits::MAX_KERNED_LETTERS;

/// These would swap glyphs for others, which aren't baked.
const SWAPS: [&[u8; 4]; 7] = [b"liga", b"clig", b"calt", b"rlig", b"rclt", b"ccmp", b"locl"];

/// In ems. Chinese, Japanese and Korean are set on a grid, and aren't kerned.
pub fn pairs(face: &Face, letters: impl Iterator<Item = char>) -> BTreeMap<(char, char), f32> {
    let Some(font) = face.for_shaping() else { return BTreeMap::new() };
    let letters = letters.filter(|&letter| letter < '\u{2e80}').take(MAX_KERNED_LETTERS);
    let letters = Vec::from_iter(
        letters.map(|letter| (letter, Some(letter.script()).filter(|&it| it != Script::Common))),
    );
    let (shaper, features) = (ShaperFont::new(&font), SWAPS.map(|tag| Feature::new(Tag::new(tag), 0, ..)));
    let (mut plans, mut buffer) = (HashMap::new(), Buffer::new());
    let mut kerning = |pair: [char; 2], script: Script| {
        let (script, plan) = plans.entry(script).or_insert_with(|| {
            let script = script.short_name().parse().ok();
            (script, ShapePlan::new(&font, Direction::LeftToRight, script, None, &features))
        });
        buffer.clear();
        buffer.push_codepoints(&pair.map(u32::from));
        buffer.set_direction(Direction::LeftToRight);
        buffer.set_script(*script);
        harfrust::shape(&shaper, &mut buffer, ShapeOptions::new().plan(Some(plan)).features(&features))
            .ok()?;
        let [first, second] = buffer.glyph_positions() else { return None };
        let plain = shaper.glyph_h_advance(shaper.nominal_glyph(pair[0].into())?);
        Some(first.x_advance + second.x_offset - first.x_offset - plain).filter(|&amount| amount != 0)
    };
    let mut found = BTreeMap::new();
    for (&(left, one), &(right, other)) in
        letters.iter().flat_map(|left| letters.iter().map(move |right| (left, right)))
    {
        // Text is shaped a script at a time.
        if one.zip(other).is_none_or(|(one, other)| one == other)
            && let Some(amount) = kerning([left, right], one.or(other).unwrap_or(Script::Latin))
        {
            found.insert((left, right), amount as f32 / f32::from(font.units_per_em()));
        }
    }
    found
}

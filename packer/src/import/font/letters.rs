//! Which letters a font is to have.

use std::collections::BTreeSet;

use pack_runtime::format::font::is_invisible;
use unicode_script::{Script, UnicodeScript};

use crate::config::TextSettings;
use crate::diagnostic::Diagnostic;

pub fn wanted(text: &TextSettings) -> BTreeSet<char> {
    (' '..='~')
        .chain(text.characters.chars())
        .chain(text.letters.iter().copied())
        .filter(|&it| !is_invisible(it))
        .collect()
}

pub fn check_characters(text: &TextSettings, has: impl Fn(char) -> bool) -> Result<(), Diagnostic> {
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

//! Constants for the tiles, the kinds of entity and the enums of a game's levels, and for its strings.

use super::constants::identifiers;
use crate::survey::Vocabulary;

/// For each of ASCII's signs, in order. A tile may be named by its character alone.
const SIGNS: &str = "space,exclamation,quote,hash,dollar,percent,ampersand,apostrophe,open parenthesis,close parenthesis,\
    star,plus,comma,minus,dot,slash,colon,semicolon,less,equals,greater,question,at,open bracket,backslash,close bracket,\
    caret,underscore,backtick,open brace,bar,close brace,tilde";

/// Each group's noun in the singular, with each constant's identifier and text. No group is empty.
pub fn groups<'a>(vocabulary: &Vocabulary<'a>) -> Vec<(&'static str, Vec<(String, &'a str)>)> {
    let Vocabulary { tiles, kinds, choices, strings, .. } = vocabulary;
    let labelled = [
        ("tile", Vec::from_iter(tiles.iter().map(|&name| (label(name), name)))),
        ("kind", Vec::from_iter(kinds.iter().map(|&name| (name.to_owned(), name)))),
        ("string", Vec::from_iter(strings.iter().map(|&key| (first_words(key), key)))),
        (
            "enum",
            Vec::from_iter(
                choices
                    .iter()
                    .map(|&[kind, field, choice]| (format!("{kind} {field} {}", label(choice)), choice)),
            ),
        ),
    ];
    let name = |(noun, words): (&'static str, Vec<(String, &'a str)>)| {
        let labels =
            Vec::from_iter(words.iter().map(|(label, text)| (label.clone(), whole_name(label, text))));
        (noun, identifiers(&labels).into_iter().zip(words.into_iter().map(|(_, text)| text)).collect())
    };
    labelled.into_iter().filter(|(_, words)| !words.is_empty()).map(name).collect()
}

/// Tells `*` from `star`. The rest spells the text's hash in signs that are in no identifier, but count in its hash.
fn whole_name(label: &str, text: &str) -> String {
    let signs =
        format!("{:b}", xxhash_rust::xxh3::xxh3_64(text.as_bytes())).replace('0', "-").replace('1', "+");
    format!("{label}{} {signs}", if label.contains(text) || text.chars().count() > 1 { "" } else { " sign" })
}

/// Without its placeholders.
fn first_words(key: &str) -> String {
    const MOST: usize = 8;
    let mut text = key.to_owned();
    for placeholder in crate::import::placeholders::find(key, false).into_iter().rev() {
        text.replace_range(placeholder.span, " ");
    }
    let words = text
        .split(|letter: char| letter.is_whitespace() || letter.is_control())
        .filter(|word| !word.is_empty());
    Vec::from_iter(words.take(MOST)).join(" ").chars().take(8 * MOST).collect()
}

fn label(name: &str) -> String {
    let signs = (' '..='~').filter(|sign| !sign.is_ascii_alphanumeric());
    match name.parse::<char>() {
        Ok(letter) if letter.is_uppercase() => format!("capital {letter}"),
        Ok(sign) => signs
            .zip(SIGNS.split(','))
            .find(|(other, _)| *other == sign)
            .map_or(name, |(_, word)| word)
            .to_owned(),
        Err(_) => name.to_owned(),
    }
}

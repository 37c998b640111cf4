//! What one line of the text round the grids says.

use super::line::is_floor;
use crate::text::{Piece, is_blank};

/// Keys that Sokoban programs and authors write. A line with any other word before a colon may be a title.
const KNOWN_KEYS: &[&str] = &[
    "author",
    "authors",
    "best",
    "boxes",
    "collection",
    "comment",
    "comments",
    "copyright",
    "created",
    "date",
    "description",
    "designer",
    "difficulty",
    "e-mail",
    "email",
    "game",
    "goals",
    "height",
    "homepage",
    "http",
    "https",
    "licence",
    "license",
    "mail",
    "moves",
    "note",
    "notes",
    "optimizer",
    "pushes",
    "rating",
    "score",
    "set",
    "size",
    "snapshot",
    "solution",
    "solver",
    "source",
    "time",
    "url",
    "version",
    "web",
    "website",
    "width",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Note<'a> {
    /// An empty line, a rule or a banner: it parts two paragraphs.
    Break,
    Title(&'a str),
    Author(&'a str),
    /// A `key: value` line that says nothing of use here.
    KnownKey,
    /// `Prologue: Dawn` could be a key or a title.
    UnknownKey(&'a str),
    /// The text after a `;`.
    Comment(&'a str),
    Prose(&'a str),
}

impl<'a> Note<'a> {
    /// Takes a trimmed line.
    pub fn read(line: Piece<'a>) -> Self {
        if line.is_empty() {
            return Self::Break;
        }
        let text = line.text.trim_start_matches(';').trim_start_matches(is_blank);
        let is_comment = text.len() < line.text.len();
        let has_words = text.contains(|c: char| !c.is_ascii_punctuation() && c != ' ');
        if !has_words || text.starts_with("::") || is_floor(line.text) {
            return Self::Break;
        }
        match key_and_value(text) {
            Some((key, value)) if key.eq_ignore_ascii_case("title") => Self::Title(value),
            Some((key, value)) if key.eq_ignore_ascii_case("author") => Self::Author(value),
            Some((key, _)) if is_known(key) => Self::KnownKey,
            _ if is_comment => Self::Comment(text),
            Some((_, "")) => Self::KnownKey,
            Some(_) => Self::UnknownKey(text),
            None => Self::Prose(text),
        }
    }
}

/// A key has no digits, so `Level 1: The Start` is prose.
pub(super) fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let is_key = key.chars().all(|c| c.is_alphabetic() || matches!(c, ' ' | '-' | '_'));
    is_key.then(|| (key.trim(), value.trim_matches(is_blank)))
}

/// `Date of last change` and `Best solution` are known, but `Game Over` is not.
fn is_known(key: &str) -> bool {
    let is_known_word = |word: &str| KNOWN_KEYS.iter().any(|known| word.eq_ignore_ascii_case(known));
    let mut words = key.split([' ', '_']);
    let first = words.next().unwrap_or_default();
    ["date", "web"].iter().any(|it| first.eq_ignore_ascii_case(it))
        || is_known_word(first) && words.all(is_known_word)
}

//! What the text before the first grid says of the whole collection.

use super::gap::Name;
use super::line::lines;
use super::note::{Note, key_and_value};
use crate::Collection;
use crate::limits::MAX_COLLECTION_BYTES;
use crate::text::{Piece, is_blank};

/// A longer first line is a remark.
const LONGEST_PLAIN_NAME: usize = 60;

/// `titles` are the lines that are, or look like, the first level's title.
pub(super) fn read(preface: Piece, titles: [Option<Name>; 2]) -> Collection {
    let lines = || lines(preface).map(Piece::trim);
    let keyed = |keys: &[&str]| {
        let mut pairs = lines().filter_map(|line| key_and_value(line.text.trim_start_matches(';')));
        pairs.find(|(key, _)| keys.iter().any(|it| key.eq_ignore_ascii_case(it))).map(|(_, value)| value)
    };
    let first_line = || {
        let mut notes =
            lines().map(|line| (line, Note::read(line))).skip_while(|(_, note)| *note == Note::Break);
        let (line, note) = notes.next()?;
        if titles.iter().flatten().any(|title| title.line.start == line.start) {
            return None;
        }
        let is_alone = matches!(notes.next()?.1, Note::Break | Note::KnownKey | Note::Author(_));
        let is_name = |text: &str| text.len() <= LONGEST_PLAIN_NAME && !text.ends_with('.');
        match note {
            Note::Title(text) => Some(text),
            Note::Comment(text) | Note::Prose(text) if is_alone && is_name(text) => Some(text),
            _ => None,
        }
    };
    let name = keyed(&["collection", "set"]).or_else(first_line);
    Collection { name: name.and_then(fitting), credit: keyed(&["copyright"]).and_then(fitting) }
}

/// Text past the limit is left out, like the rest of a preface.
pub(super) fn fitting(text: &str) -> Option<String> {
    let text = text.trim_matches(is_blank);
    (1..=MAX_COLLECTION_BYTES).contains(&text.len()).then(|| text.replace(['\n', '\r'], " "))
}

//! Pieces of the source text that remember where they are.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose;

use crate::Span;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<'a> {
    pub text: &'a str,
    pub start: usize,
}

/// Keyboards put one of these after an emoji, which still looks like one character.
pub(crate) const EMOJI_STYLES: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

/// What joining or pasting text leaves behind, and the mark that DOS put at the end of a file.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{1a}')
}

/// A name in Unicode's composed form (NFC), so that it is the same however it was typed. Other text stays as it is.
pub(crate) fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfc().collect::<String>().into() }
}

impl<'a> Piece<'a> {
    pub fn whole(text: &'a str) -> Self {
        Self { text, start: 0 }
    }

    pub fn span(self) -> Span {
        self.start..self.start + self.text.len()
    }

    pub fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    pub fn split_at(self, at: usize) -> (Self, Self) {
        let (before, after) = self.text.split_at(at);
        (Self { text: before, ..self }, Self { text: after, start: self.start + at })
    }

    pub fn split_once(self, separator: char) -> Option<(Self, Self)> {
        let (before, rest) = self.split_at(self.text.find(separator)?);
        Some((before, rest.split_at(separator.len_utf8()).1))
    }

    pub fn trim_start(self) -> Self {
        self.split_at(self.text.len() - self.text.trim_start_matches(is_blank).len()).1
    }

    pub fn trim_end(self) -> Self {
        Self { text: self.text.trim_end_matches(is_blank), ..self }
    }

    pub fn trim(self) -> Self {
        self.trim_end().trim_start()
    }

    pub fn without_comment(self) -> Self {
        self.split_once(';').map_or(self, |(before, _)| before).trim_end()
    }

    /// The characters, each with its place. A letter and its accents are one, as they are in a name.
    pub fn cells(self) -> impl Iterator<Item = (Span, char)> + Clone + use<'a> {
        let is_shown = |&(_, c): &(usize, char)| !is_invisible(c) && !EMOJI_STYLES.contains(&c);
        let mut letters = self.text.char_indices().filter(is_shown).peekable();
        std::iter::from_fn(move || {
            let (start, first) = letters.next()?;
            let mut end = start + first.len_utf8();
            let mut whole = if first.is_ascii() { first } else { first.nfc().next()? };
            while let Some(&(at, accent)) = letters.peek().filter(|(_, next)| !next.is_ascii())
                && let Some(accented) = compose(whole, accent)
            {
                (whole, end) = (accented, at + accent.len_utf8());
                letters.next();
            }
            Some((self.start + start..self.start + end, whole))
        })
    }

    /// The [cells](Self::cells) that aren't blank.
    pub fn marks(self) -> impl Iterator<Item = (Span, char)> + Clone + use<'a> {
        self.cells().filter(|&(_, c)| !is_blank(c))
    }

    /// What follows the line ending that this starts with, if it starts with one.
    pub fn after_line_ending(self) -> Self {
        let ending = ["\n", "\r\n", "\r\r\n", "\r"].into_iter().find(|it| self.text.starts_with(it));
        self.split_at(ending.map_or(0, str::len)).1
    }

    /// The lines, whichever way they end.
    pub fn lines(self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        let mut rest = self;
        std::iter::from_fn(move || {
            if rest.is_empty() {
                return None;
            }
            let (line, ending) = rest.split_at(rest.text.find(['\n', '\r']).unwrap_or(rest.text.len()));
            rest = ending.after_line_ending();
            Some(line)
        })
    }
}

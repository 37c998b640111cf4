//! Pieces of the source text that remember where they are.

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

    /// The characters that aren't blank, each with its place.
    pub fn marks(self) -> impl Iterator<Item = (Span, char)> + Clone + use<'a> {
        let placed = move |(at, c): (usize, char)| (self.start + at..self.start + at + c.len_utf8(), c);
        self.text.char_indices().filter(|&(_, c)| !is_blank(c) && !EMOJI_STYLES.contains(&c)).map(placed)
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

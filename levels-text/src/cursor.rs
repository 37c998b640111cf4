//! Words and quoted strings on one line.

use std::fmt::Write;

use crate::text::{Piece, is_blank};
use crate::{Diagnostic, Span};

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    rest: Piece<'a>,
    /// Whether `rest` follows a bare word, with no space between.
    is_after_word: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(piece: Piece<'a>) -> Self {
        Self { rest: piece.trim_start(), is_after_word: false }
    }

    /// Whether a `;` with more after it ended the last bare word.
    pub fn cuts_word(&self) -> bool {
        self.is_after_word && self.sees(';') && self.rest.trim_end().text != ";"
    }

    /// Whether only a comment is left, at most.
    pub fn is_done(&self) -> bool {
        self.rest.is_empty() || self.sees(';')
    }

    pub fn sees(&self, c: char) -> bool {
        self.rest.text.starts_with(c)
    }

    pub fn eat(&mut self, c: char) -> bool {
        let found = self.sees(c);
        if found {
            self.advance(c.len_utf8());
        }
        found
    }

    /// The next character's place, for errors.
    pub fn here(&self) -> Span {
        self.rest.start..self.rest.start + self.rest.text.chars().next().map_or(0, char::len_utf8)
    }

    pub fn word(&mut self) -> Piece<'a> {
        self.until(|c, _| "+=,:[]\"".contains(c))
    }

    /// Up to a blank, a comment, or a character that `stops`, which also sees the text before it.
    pub fn until(&mut self, stops: impl Fn(char, &str) -> bool) -> Piece<'a> {
        let text = self.rest.text;
        let end = text.char_indices().find(|&(at, c)| is_blank(c) || c == ';' || stops(c, &text[..at]));
        let word = self.advance(end.map_or(text.len(), |(at, _)| at));
        self.is_after_word = word.span().end == self.rest.start;
        word
    }

    /// A quoted string, or else bare text up to a character that `stops`.
    pub fn string(&mut self, stops: impl Fn(char) -> bool) -> Result<(String, Span), Diagnostic> {
        if self.rest.text.starts_with(['“', '”', '„', '‘', '\'']) {
            return Err(Diagnostic::error("this is not a quotation mark that the notation knows")
                .at(self.here())
                .help("put text between straight double quotes: \"like this\""));
        }
        if self.sees('"') {
            return self.quoted();
        }
        let bare = self.until(|c, _| stops(c));
        Ok((bare.text.to_owned(), bare.span()))
    }

    fn quoted(&mut self) -> Result<(String, Span), Diagnostic> {
        let mut text = String::new();
        let mut chars = self.rest.text.char_indices().skip(1);
        while let Some((at, c)) = chars.next() {
            text.push(match c {
                '"' => return Ok((text, self.advance(at + 1).span())),
                '\\' => unescape(chars.by_ref().map(|(_, c)| c)).ok_or_else(|| {
                    Diagnostic::error("unknown escape in a quoted string")
                        .at(self.rest.start + at..self.rest.start + at + 1)
                        .help(r#"the escapes are \", \\, \n and \u{hex}; write a backslash twice"#)
                })?,
                c => c,
            });
        }
        Err(Diagnostic::error("this quoted string never ends").at(self.here()).help("add the closing \""))
    }

    fn advance(&mut self, len: usize) -> Piece<'a> {
        let (taken, rest) = self.rest.split_at(len);
        *self = Self::new(rest);
        taken
    }
}

fn unescape(mut chars: impl Iterator<Item = char>) -> Option<char> {
    match chars.next()? {
        c @ ('"' | '\\') => Some(c),
        'n' => Some('\n'),
        'u' if chars.next()? == '{' => char::from_u32(
            u32::from_str_radix(&chars.take_while(|&c| c != '}').collect::<String>(), 16).ok()?,
        ),
        _ => None,
    }
}

/// `text` in a form that [`Cursor::string`] reads back, quoted only if it must be.
pub(crate) fn quote(text: &str) -> String {
    if !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c)) {
        return text.to_owned();
    }
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            '\n' => quoted.push_str("\\n"),
            c if c.is_control() => drop(write!(quoted, "\\u{{{:x}}}", u32::from(c))),
            c => quoted.push(c),
        }
    }
    quoted + "\""
}

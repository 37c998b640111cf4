//! A level's `key: value` lines.

use crate::cursor::Cursor;
use crate::text::Piece;
use crate::{Diagnostic, Level, Places, Span};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Key {
    Title,
    Author,
    Par,
    Solution,
    Was,
    Grid,
    Rope,
}

const KEYS: [(&str, Key); 8] = [
    ("title", Key::Title),
    ("name", Key::Title),
    ("author", Key::Author),
    ("par", Key::Par),
    ("solution", Key::Solution),
    ("was", Key::Was),
    ("grid", Key::Grid),
    ("rope", Key::Rope),
];

impl Key {
    pub fn from_name(name: &str) -> Option<Self> {
        KEYS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, key)| key)
    }
}

#[derive(Default)]
pub(super) struct Keys<'a> {
    seen: Vec<(Key, Span)>,
    title: &'a str,
    author: &'a str,
    par: Option<(u32, Span)>,
    solution: Option<(String, Span)>,
    pub former_ids: Vec<(String, Span)>,
    pub ropes: Vec<Piece<'a>>,
}

impl<'a> Keys<'a> {
    pub fn set(&mut self, name: Piece, whole_value: Piece<'a>) -> Result<(), Diagnostic> {
        let key = Key::from_name(name.text).ok_or_else(|| {
            Diagnostic::error(format!("unknown key `{}`", name.text))
                .at(name.span())
                .suggest(name.text, KEYS.map(|(name, _)| name))
        })?;
        if let Some((_, first)) = self.seen.iter().find(|(seen, _)| *seen == key) {
            return Err(Diagnostic::error(format!("this level has `{}` twice", name.text))
                .label(name.span(), "given again here")
                .label(first.clone(), "first given here")
                .help("keep one; if a new level starts here, give it a `[level]` header"));
        }
        if !matches!(key, Key::Was | Key::Rope) {
            self.seen.push((key, name.span()));
        }
        let value = whole_value.without_comment();
        match key {
            Key::Title => self.title = whole_value.text,
            Key::Author => self.author = whole_value.text,
            _ if value.is_empty() => {}
            Key::Par => self.par = Some((par(value)?, value.span())),
            Key::Solution => self.solution = Some((solution(value)?, value.span())),
            Key::Was => self.former_ids.push(former_id(whole_value)?),
            Key::Rope => self.ropes.push(whole_value),
            Key::Grid => {
                let error = Diagnostic::error("the grid starts on the line after `grid:`").at(value.span());
                return Err(error.help("move this to a line of its own"));
            }
        }
        Ok(())
    }

    pub fn fill(self, level: &mut Level, places: &mut Places) {
        if !self.title.is_empty() {
            level.title = self.title.to_owned();
        }
        level.author = (!self.author.is_empty()).then(|| self.author.to_owned());
        (level.par, places.par) = self.par.unzip();
        (level.solution, places.solution) = self.solution.unzip();
        (level.former_ids, places.former_ids) = self.former_ids.into_iter().unzip();
    }
}

fn par(value: Piece) -> Result<u32, Diagnostic> {
    value.text.parse().map_err(|_| {
        Diagnostic::error(format!("`{}` is not a valid par", value.text))
            .at(value.span())
            .help("write the least number of moves, in digits alone")
    })
}

fn solution(value: Piece) -> Result<String, Diagnostic> {
    let letter = |(span, c): (Span, char)| match c.to_ascii_lowercase() {
        letter @ ('u' | 'd' | 'l' | 'r') => Ok(letter),
        _ => Err(Diagnostic::error(format!("`{c}` is not a move in a solution"))
            .at(span)
            .help("write `u`, `d`, `l` and `r` for up, down, left and right")),
    };
    value.marks().map(letter).collect()
}

fn former_id(value: Piece) -> Result<(String, Span), Diagnostic> {
    let mut cursor = Cursor::new(value);
    let (id, span) = cursor.string(|_| false)?;
    if id.is_empty() || !cursor.is_done() {
        return Err(Diagnostic::error("a `was:` line holds one id")
            .at(value.span())
            .help("write one line for each former id, and \"quotes\" round an id that has spaces"));
    }
    Ok((id, span))
}

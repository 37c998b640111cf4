//! A level's `key: value` lines.

use crate::cursor::{Cursor, quote};
use crate::limits::MAX_COLLECTION_BYTES;
use crate::properties::{self, Given};
use crate::text::{Piece, composed};
use crate::{Collection, Diagnostic, Dialect, Level, NO_RULES, Places, Span};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Key {
    Title,
    Author,
    Par,
    Solution,
    Was,
    Grid,
    Rope,
    Collection,
    Credit,
    Rules,
}

const KEYS: [(&str, Key); 11] = [
    ("title", Key::Title),
    ("name", Key::Title),
    ("author", Key::Author),
    ("par", Key::Par),
    ("solution", Key::Solution),
    ("was", Key::Was),
    ("grid", Key::Grid),
    ("rope", Key::Rope),
    ("collection", Key::Collection),
    ("credit", Key::Credit),
    ("rules", Key::Rules),
];

impl Key {
    pub fn from_name(name: &str) -> Option<Self> {
        KEYS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, key)| key)
    }

    /// As `from_name`, unless the project has a property of that name.
    pub fn in_dialect(name: &str, dialect: &Dialect) -> Option<Self> {
        Self::from_name(name).filter(|_| dialect.property(name).is_none())
    }

    /// Whether it speaks for all the levels of a file.
    pub fn is_the_files(self) -> bool {
        matches!(self, Self::Collection | Self::Credit | Self::Rules)
    }
}

#[derive(Default)]
pub(super) struct Keys<'a> {
    seen: Vec<(Key, Span)>,
    title: Option<String>,
    author: Option<String>,
    pub collection: Collection,
    pub properties: Vec<Given<'a>>,
    par: Option<(u32, Span)>,
    solution: Option<(String, Span)>,
    pub former_ids: Vec<(String, Span)>,
    pub ropes: Vec<Piece<'a>>,
}

impl<'a> Keys<'a> {
    pub fn set(
        &mut self,
        name: Piece,
        whole_value: Piece<'a>,
        dialect: &'a Dialect,
    ) -> Result<(), Diagnostic> {
        let Some(key) = Key::in_dialect(name.text, dialect) else {
            return self.set_property(name, whole_value, dialect);
        };
        if let Some((_, first)) = self.seen.iter().find(|(seen, _)| *seen == key) {
            return Err(given_twice(name, first));
        }
        if !matches!(key, Key::Was | Key::Rope) {
            self.seen.push((key, name.span()));
        }
        let value = whole_value.without_comment();
        match key {
            Key::Title => self.title = prose(whole_value.text),
            Key::Author => self.author = prose(whole_value.text),
            Key::Collection => self.collection.name = short_prose(whole_value)?,
            Key::Credit => self.collection.credit = short_prose(whole_value)?,
            // It was read before anything else.
            Key::Rules => {}
            _ if value.is_empty() => {}
            Key::Par => self.par = Some((par(value)?, value.span())),
            Key::Solution => self.solution = Some((solution(value, dialect), value.span())),
            Key::Was => self.former_ids.push(former_id(whole_value)?),
            Key::Rope => self.ropes.push(whole_value),
            Key::Grid => {
                let error = Diagnostic::error("the grid starts on the line after `grid:`").at(value.span());
                return Err(error.help("move this to a line of its own"));
            }
        }
        Ok(())
    }

    fn set_property(&mut self, name: Piece, value: Piece, dialect: &'a Dialect) -> Result<(), Diagnostic> {
        let field = dialect.property(name.text).ok_or_else(|| unknown_key(name, dialect))?;
        if let Some(first) = self.properties.iter().find(|line| line.name == field.name) {
            return Err(given_twice(name, &first.span));
        }
        if value.is_empty() || !field.is_prose() && value.without_comment().is_empty() {
            return Ok(());
        }
        let read = properties::parse_value(field, value);
        self.properties.push(Given { name: &field.name, value: read.clone().ok(), span: value.span() });
        read.map(drop)
    }

    pub fn fill(self, level: &mut Level, places: &mut Places) {
        let place = |key| self.seen.iter().find(|(seen, _)| *seen == key).map(|(_, span)| span.clone());
        (places.par_key, places.solution_key) = (place(Key::Par), place(Key::Solution));
        places.grid_key = place(Key::Grid);
        if let Some(title) = self.title {
            level.title = title;
        }
        (level.author, level.collection) = (self.author, self.collection);
        (level.par, places.par) = self.par.unzip();
        (level.solution, places.solution) = self.solution.unzip();
        (level.former_ids, places.former_ids) = self.former_ids.into_iter().unzip();
    }
}

fn unknown_key(name: Piece, dialect: &Dialect) -> Diagnostic {
    let usual = KEYS.into_iter().filter(|&(_, key)| key != Key::Rope || dialect.notation().is_some());
    let known = usual.map(|(name, _)| name).chain(dialect.properties.iter().map(|it| &*it.name));
    let mut error = Diagnostic::error(format!("unknown key `{}`", name.text)).at(name.span());
    error = error.suggest(name.text, known);
    if dialect.layers.iter().any(|layer| layer.eq_ignore_ascii_case(name.text)) {
        return error.help(format!("write `layer {}:`", name.text));
    }
    match error.help.take() {
        Some(guess) if guess.ends_with('?') => error.help(guess),
        choices => {
            let declare = "a key of your own is declared in pack.toml, in `properties` under `[levels]`";
            error.help(choices.map_or(declare.to_owned(), |choices| format!("{choices}; {declare}")))
        }
    }
}

pub(super) fn given_twice(name: Piece, first: &Span) -> Diagnostic {
    Diagnostic::error(format!("this level has `{}` twice", name.text))
        .label(name.span(), "given again here")
        .label(first.clone(), "first given here")
        .help("keep one; if a new level starts here, give it a `[level]` header")
}

/// The rest of a line, less any quotes round the whole of it.
fn prose(text: &str) -> Option<String> {
    let straight = || {
        let mut cursor = Cursor::new(Piece::whole(text));
        let (inside, _) = cursor.sees('"').then(|| cursor.string(|_| false))?.ok()?;
        (cursor.is_done() && !inside.contains(['\n', '\r'])).then_some(inside)
    };
    let curly = || text.strip_prefix('“')?.strip_suffix('”').filter(|inside| !inside.contains(['“', '”']));
    Some(straight().unwrap_or_else(|| curly().unwrap_or(text).to_owned())).filter(|text| !text.is_empty())
}

/// `text` in a form that is read back as it is.
pub(super) fn write_prose(text: &str) -> String {
    let is_plain = Piece::whole(text).trim().text == text && prose(text).unwrap_or_default() == text;
    if is_plain { text.to_owned() } else { quote(text) }
}

fn short_prose(value: Piece) -> Result<Option<String>, Diagnostic> {
    let text = prose(value.text);
    if text.as_ref().is_some_and(|text| text.len() > MAX_COLLECTION_BYTES) {
        let message = format!("this is longer than the limit of {MAX_COLLECTION_BYTES} bytes");
        return Err(Diagnostic::error(message)
            .at(value.span())
            .help("shorten it; a `;` comment can be any length"));
    }
    Ok(text)
}

fn par(value: Piece) -> Result<u32, Diagnostic> {
    value.text.parse().map_err(|_| {
        Diagnostic::error(format!("`{}` is not a valid par", value.text))
            .at(value.span())
            .help("write the least number of moves, in digits alone")
    })
}

/// Only the rules know which characters are moves. With none, `udlr` are still the four directions in either case.
fn solution(value: Piece, dialect: &Dialect) -> String {
    let moves = String::from_iter(value.marks().map(|(_, letter)| letter));
    let are_directions =
        dialect.rules() == NO_RULES && moves.chars().all(|letter| "udlrUDLR".contains(letter));
    let ignores_case = are_directions || dialect.notation().is_some_and(|notation| notation.ignores_case);
    if ignores_case { moves.to_ascii_lowercase() } else { moves }
}

fn former_id(value: Piece) -> Result<(String, Span), Diagnostic> {
    let mut cursor = Cursor::new(value);
    let (id, span) = cursor.string(|_| false)?;
    if id.is_empty() || !cursor.is_done() {
        return Err(Diagnostic::error("a `was:` line holds one id")
            .at(value.span())
            .help("write one line for each former id, and \"quotes\" round an id that has spaces"));
    }
    Ok((composed(&id).into_owned(), span))
}

//! Fields whose text must be one of a list, or the name of something in the level or the pack.

use crate::cursor::Cursor;
use crate::text::composed;
use crate::{Diagnostic, Span, Value};

/// What a [`Reference`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// A level, by its id.
    Level,
    /// A texture, by its name.
    Texture,
    /// A sound, by its name.
    Sound,
    /// A sheet, by its name.
    Sheet,
    /// A blob, by its name.
    Blob,
    /// An asset of any kind, by its name.
    Asset,
}

impl Target {
    /// The type that declares it, such as `sound`.
    pub fn name(self) -> &'static str {
        TARGETS[self as usize].0
    }
}

/// A level's mention of something outside its file, which only a build can look for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reference {
    /// What it must be.
    pub target: Target,
    /// Its id or name.
    pub name: String,
    /// Where it is mentioned, if the file is text.
    pub span: Option<Span>,
}

#[derive(Clone, Debug)]
pub(crate) enum Choice {
    Among(Vec<String>),
    Names(Target),
    /// The id of an entity of this kind.
    Entity(String),
}

const TARGETS: [(&str, Target); 6] = [
    ("level", Target::Level),
    ("texture", Target::Texture),
    ("sound", Target::Sound),
    ("sheet", Target::Sheet),
    ("blob", Target::Blob),
    ("asset", Target::Asset),
];

impl Choice {
    pub fn type_names<'a>() -> impl Iterator<Item = &'a str> {
        TARGETS.into_iter().map(|(name, _)| name).chain(["enum"])
    }

    /// Reads a type such as `enum(calm, angry)`, `sound` or `ref(door)`. Any other is left unread.
    pub fn parse(cursor: &mut Cursor) -> Result<Option<Self>, Diagnostic> {
        let mut ahead = *cursor;
        let word = ahead.until(|c, _| !c.is_alphanumeric()).text;
        let choice = match TARGETS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
            Some(&(_, target)) => Self::Names(target),
            None if word.eq_ignore_ascii_case("enum") => Self::Among(parse_list(&mut ahead)?),
            None if word.eq_ignore_ascii_case("ref") && ahead.sees('(') => {
                let start = ahead.here();
                let kinds = parse_list(&mut ahead).ok().and_then(|kinds| kinds.try_into().ok());
                let [kind]: [String; 1] = kinds.ok_or_else(|| {
                    let error = Diagnostic::error("a `ref` takes one kind in its brackets").at(start);
                    error.help("write it like `ref(door)`")
                })?;
                Self::Entity(kind)
            }
            None => return Ok(None),
        };
        *cursor = ahead;
        Ok(Some(choice))
    }

    pub fn check(&self, field: &str, value: &Value) -> Result<(), Diagnostic> {
        let Self::Among(choices) = self else { return Ok(()) };
        let Some(stray) = value.texts().find(|text| !choices.iter().any(|it| it == text)) else {
            return Ok(());
        };
        Err(Diagnostic::error(format!("`{stray}` is not one of the choices for `{field}`"))
            .help("use one of those in its declaration, in pack.toml")
            .suggest(stray, choices.iter().map(String::as_str)))
    }

    /// Empty text refers to nothing.
    pub fn references(&self, value: &Value, span: &Option<Span>) -> Vec<Reference> {
        let &Self::Names(target) = self else { return Vec::new() };
        let names = value.texts().filter(|name| !name.is_empty());
        names.map(|name| Reference { target, name: name.to_owned(), span: span.clone() }).collect()
    }
}

fn parse_list(cursor: &mut Cursor) -> Result<Vec<String>, Diagnostic> {
    let misshapen = |span| {
        Diagnostic::error("an `enum` lists its choices in brackets, with commas between them")
            .at(span)
            .help("write it like `enum(calm, angry)`")
    };
    let mut choices = Vec::new();
    while cursor.eat(if choices.is_empty() { '(' } else { ',' }) {
        let (choice, span) = cursor.string(|c| matches!(c, ',' | ')'))?;
        if choice.is_empty() {
            return Err(misshapen(span));
        }
        choices.push(composed(&choice).into_owned());
    }
    if choices.is_empty() || !cursor.eat(')') {
        return Err(misshapen(cursor.here()));
    }
    Ok(choices)
}

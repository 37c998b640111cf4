//! An XML element or a JSON object, read by key, with errors that point at it.
//!
//! JSON is parsed one object at a time, so that each keeps its place and long arrays are never held as trees.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::xml::{self, Element, MEND};
use crate::diagnostic::Diagnostic;
use crate::limits::MAX_MAP_ITEMS;
use crate::source::names::composed;
use crate::source::text::TextFile;

pub const SAVE_AGAIN: &str = "correct it, or open the file in its editor and save it again";

/// The keys that hold what a game finds things by. Any other text is packed as it was typed.
const NAMES: [&str; 7] =
    ["name", "class", "type", "propertytype", "propertyType", "identifier", "__identifier"];

pub type Result<T> = std::result::Result<T, Diagnostic>;

pub struct Node<'a> {
    pub file: &'a TextFile,
    /// The file's path below the source folder.
    pub file_name: &'a str,
    pub at: usize,
    body: Body<'a>,
}

enum Body<'a> {
    Xml(&'a Element),
    Json(BTreeMap<String, &'a RawValue>),
}

pub fn with_root<T>(file: &TextFile, file_name: &str, read: impl FnOnce(&Node) -> Result<T>) -> Result<T> {
    match file.text.trim_start().chars().next() {
        Some('<') => {
            let root = xml::parse(file)?;
            read(&Node { file, file_name, at: root.at, body: Body::Xml(&root) })
        }
        // A list of object types. It reads as an object whose one key is empty.
        Some('[') => {
            let list = parse_json(file, &file.text, "this is not valid JSON", MEND)?;
            read(&Node { file, file_name, at: 0, body: Body::Json([(String::new(), list)].into()) })
        }
        Some(_) => {
            let body = Body::Json(parse_json(file, &file.text, "this is not valid JSON", MEND)?);
            read(&Node { file, file_name, at: file.text.len() - file.text.trim_start().len(), body })
        }
        None => Err(file.point(Diagnostic::error("the file is empty").with_help(SAVE_AGAIN), 0..0, "")),
    }
}

/// `text` is a part of the file's.
fn parse_json<'a, T: Deserialize<'a>>(file: &TextFile, text: &'a str, cause: &str, help: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let (words, span) = file.json_mistake(text, &error);
        file.point(Diagnostic::error(format!("{cause}: {}", shortened(&words))).with_help(help), span, "")
    })
}

fn place(file: &TextFile, part: &str) -> usize {
    part.as_ptr().addr() - file.text.as_ptr().addr()
}

pub fn shortened(text: &str) -> String {
    const MOST: usize = 120;
    text.chars().take(MOST).chain(text.chars().nth(MOST).map(|_| '…')).collect()
}

/// Points at the element or the object that starts here.
pub fn point(file: &TextFile, at: usize, diagnostic: Diagnostic) -> Diagnostic {
    let length =
        file.text[at..].find(|letter: char| letter.is_whitespace() || ",>".contains(letter)).unwrap_or(1);
    file.point(diagnostic, at..at + length, "")
}

/// Structure.
impl<'a> Node<'a> {
    pub fn xml(&self) -> Option<&'a Element> {
        if let Body::Xml(element) = self.body { Some(element) } else { None }
    }

    /// A JSON object's members.
    pub fn members(&self) -> impl Iterator<Item = (&str, &'a RawValue)> {
        let members = if let Body::Json(members) = &self.body { Some(members) } else { None };
        members.into_iter().flatten().map(|(key, value)| (key.as_str(), *value))
    }

    /// A JSON object's member, unless it is null.
    pub fn raw(&self, key: &str) -> Option<&'a RawValue> {
        let Body::Json(members) = &self.body else { return None };
        members.get(key).copied().filter(|value| value.get() != "null")
    }

    pub fn has(&self, key: &str) -> bool {
        self.raw(key).is_some() || self.xml().is_some_and(|element| element.attribute(key).is_some())
    }

    /// Some JSON of the same file, as any type.
    pub fn parse<T: Deserialize<'a>>(&self, value: &'a RawValue, key: &str) -> Result<T> {
        parse_json(self.file, value.get(), &format!("`{key}` can't be read"), SAVE_AGAIN)
    }

    /// A JSON member as any type, or its default.
    pub fn typed<T: Deserialize<'a> + Default>(&self, key: &str) -> Result<T> {
        self.raw(key).map_or_else(|| Ok(T::default()), |value| self.parse(value, key))
    }

    /// Another object of the same file.
    pub fn object(&self, value: &'a RawValue, key: &str) -> Result<Self> {
        Ok(Self { at: place(self.file, value.get()), body: Body::Json(self.parse(value, key)?), ..*self })
    }

    pub fn child(&self, key: &'a str) -> Result<Option<Self>> {
        match self.raw(key) {
            Some(value) => self.object(value, key).map(Some),
            None => Ok(self.elements().find(|child| child.tag() == key)),
        }
    }

    /// A member that is a JSON object, and not a list.
    pub fn json_object(&self, key: &str) -> Result<Option<Self>> {
        self.raw(key)
            .filter(|value| value.get().starts_with('{'))
            .map(|value| self.object(value, key))
            .transpose()
    }

    /// The elements with this tag, or the objects in the list with this key.
    pub fn children(&self, tag: &'a str, key: &'a str) -> Result<impl Iterator<Item = Result<Self>> + '_> {
        let listed: Vec<&RawValue> = self.typed(key)?;
        if listed.len() > MAX_MAP_ITEMS {
            return Err(self.error_at(
                key,
                format!("`{key}` has more than the limit of {MAX_MAP_ITEMS} items"),
                "split the file",
            ));
        }
        let elements = self.elements().filter(move |child| child.tag() == tag).map(Ok);
        Ok(elements.chain(listed.into_iter().map(move |value| self.object(value, key))))
    }

    pub fn list(&self, key: &'a str) -> Result<impl Iterator<Item = Result<Self>> + '_> {
        self.children("", key)
    }

    pub fn elements(&self) -> impl Iterator<Item = Self> + '_ {
        let children = self.xml().map_or(&[][..], |element| &element.children);
        children.iter().map(|element| Self { at: element.at, body: Body::Xml(element), ..*self })
    }

    /// Empty for JSON.
    pub fn tag(&self) -> &'a str {
        self.xml().map_or("", |element| &element.tag)
    }
}

/// Values. Each is `None` if it isn't given.
impl<'a> Node<'a> {
    /// An attribute, a string, or any other JSON as it is written.
    pub fn text(&self, key: &str) -> Result<Option<Cow<'a, str>>> {
        let text = self.typed_text(key)?;
        Ok(text
            .map(|text| if !text.is_ascii() && NAMES.contains(&key) { composed(&text).into() } else { text }))
    }

    /// As [`text`](Self::text), under a key of the author's choosing.
    pub fn typed_text(&self, key: &str) -> Result<Option<Cow<'a, str>>> {
        Ok(match self.raw(key) {
            Some(value) if value.get().starts_with('"') => Some(self.parse::<String>(value, key)?.into()),
            Some(value) => Some(value.get().into()),
            None => self.xml().and_then(|element| element.attribute(key)).map(Into::into),
        })
    }

    /// Empty if it isn't given.
    pub fn string(&self, key: &str) -> Result<Cow<'a, str>> {
        Ok(self.text(key)?.unwrap_or_default())
    }

    pub fn read<T>(
        &self,
        key: &str,
        wanted: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(text) = self.text(key)?.filter(|text| !text.is_empty()) else { return Ok(None) };
        let wrong = || {
            self.error_at(
                key,
                format!("`{key}` is `{}`, which is not {wanted}", shortened(&text)),
                SAVE_AGAIN,
            )
        };
        parse(text.trim()).map(Some).ok_or_else(wrong)
    }

    pub fn number(&self, key: &str) -> Result<Option<f32>> {
        self.read(key, "a number", number)
    }

    /// Two numbers, each with a default.
    pub fn pair(&self, [x, y]: [&str; 2], default: [f32; 2]) -> Result<[f32; 2]> {
        Ok([self.number(x)?.unwrap_or(default[0]), self.number(y)?.unwrap_or(default[1])])
    }

    pub fn whole<T: TryFrom<i64>>(&self, key: &str) -> Result<Option<T>> {
        let as_float =
            |text: &str| text.parse::<f64>().ok().filter(|it| it.fract() == 0.0 && it.abs() < 1e15);
        self.read(key, "a whole number within its limits", |text| {
            text.parse().ok().or_else(|| Some(as_float(text)? as i64))?.try_into().ok()
        })
    }

    pub fn need_whole<T: TryFrom<i64>>(&self, key: &str) -> Result<T> {
        self.whole(key)?.ok_or_else(|| self.lacks(key))
    }

    /// The side of a cell or a tile.
    pub fn side(&self, key: &str) -> Result<u16> {
        let side = self.need_whole(key)?;
        if side == 0 { Err(self.error_at(key, format!("`{key}` is 0"), SAVE_AGAIN)) } else { Ok(side) }
    }

    pub fn need_text(&self, key: &str) -> Result<Cow<'a, str>> {
        self.text(key)?.filter(|text| !text.is_empty()).ok_or_else(|| self.lacks(key))
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>> {
        self.read(key, "true or false", |text| match text {
            "1" | "true" => Some(true),
            "0" | "false" => Some(false),
            _ => None,
        })
    }

    /// Red, green, blue and alpha.
    pub fn color(&self, key: &str) -> Result<Option<[u8; 4]>> {
        self.read(key, "a colour such as #ff8000", color)
    }

    /// The position of its value among those that are known.
    pub fn choice(&self, key: &str, known: &[&str]) -> Result<Option<usize>> {
        let Some(text) = self.text(key)?.filter(|text| !text.is_empty()) else { return Ok(None) };
        let help = format!("use one of {}, or a newer packer", known.join(", "));
        let unknown =
            || self.error_at(key, format!("the {key} `{}` is not supported", shortened(&text)), &help);
        known.iter().position(|it| *it == text).map(Some).ok_or_else(unknown)
    }
}

/// Errors.
impl Node<'_> {
    pub fn error(&self, message: impl Into<String>, help: &str) -> Diagnostic {
        point(self.file, self.at, Diagnostic::error(message).with_help(help))
    }

    pub fn error_at(&self, key: &str, message: impl Into<String>, help: &str) -> Diagnostic {
        let at = self.raw(key).map_or(self.at, |value| place(self.file, value.get()));
        point(self.file, at, Diagnostic::error(message).with_help(help))
    }

    pub fn lacks(&self, key: &str) -> Diagnostic {
        self.error(format!("this has no `{key}`"), SAVE_AGAIN)
    }

    /// For what a later editor has added.
    pub fn unsupported(&self, what: &str) -> Diagnostic {
        self.error(format!("{} is not supported", shortened(what)), "do without it, or use a newer packer")
    }
}

pub fn number(text: &str) -> Option<f32> {
    text.parse().ok().filter(|number: &f32| number.is_finite())
}

/// From `#rrggbb` or `#aarrggbb`.
pub fn color(text: &str) -> Option<[u8; 4]> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([red, green, blue, 255]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}

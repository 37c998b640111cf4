//! Takes typed values out of parsed TOML. Each mistake is reported at its place, and reading goes on.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use levels_text::Span;
use levels_text::limits::MAX_DIAGNOSTICS;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Diagnostic;
use crate::source::text::TextFile;

/// The mistakes found in a file.
pub struct Report<'a> {
    /// The file.
    pub file: &'a TextFile,
    diagnostics: RefCell<Vec<Diagnostic>>,
}

/// A table that remembers which keys were asked for.
pub struct Table<'a> {
    entries: &'a DeTable<'a>,
    asked: Vec<&'static str>,
    report: &'a Report<'a>,
}

/// A value, whose methods give `None` once they have reported a mistake.
#[derive(Clone)]
pub struct Value<'a> {
    /// The key that it is under.
    pub key: &'a str,
    /// Where that is written.
    pub key_span: Span,
    value: &'a Spanned<DeValue<'a>>,
    /// Where its mistakes go.
    pub report: &'a Report<'a>,
}

impl<'a> Report<'a> {
    /// With none yet.
    pub fn new(file: &'a TextFile) -> Self {
        Self { file, diagnostics: RefCell::default() }
    }

    /// All that has been reported, in the file's order.
    pub fn take(&self) -> Vec<Diagnostic> {
        let mut diagnostics = self.diagnostics.take();
        diagnostics.sort_by_key(Diagnostic::position);
        diagnostics
    }

    /// Reports a mistake at a place.
    pub fn add(&self, diagnostic: Diagnostic, span: Span) {
        let mut diagnostics = self.diagnostics.borrow_mut();
        if diagnostics.len() < MAX_DIAGNOSTICS
            || diagnostic.is_error() && !diagnostics.iter().any(Diagnostic::is_error)
        {
            diagnostics.push(self.file.point(diagnostic, span, ""));
        }
    }

    fn unknown<'c>(&self, what: &str, word: &str, choices: impl IntoIterator<Item = &'c str>, span: Span) {
        let found = levels_text::Diagnostic::error(format!("unknown {what} `{word}`")).help("remove it");
        self.add(crate::source::text::without_place(&found.suggest(word, choices)), span);
    }
}

impl<'a> Table<'a> {
    /// A file's top table.
    pub fn new(entries: &'a DeTable<'a>, report: &'a Report<'a>) -> Self {
        Self { entries, asked: Vec::new(), report }
    }

    /// The value under a key.
    pub fn get(&mut self, key: &'static str) -> Option<Value<'a>> {
        self.asked.push(key);
        let (written, value) = self.entries.get_key_value(key)?;
        Some(Value { key, key_span: written.span(), value, report: self.report })
    }

    /// For a table whose keys are the user's own. They come in alphabetical order.
    pub fn entries(self) -> Vec<Value<'a>> {
        let entry = |(key, value): (&'a Spanned<toml::de::DeString>, _)| Value {
            key: key.get_ref(),
            key_span: key.span(),
            value,
            report: self.report,
        };
        let mut entries: Vec<Value> = self.entries.iter().map(entry).collect();
        entries.sort_by_key(|entry| entry.key);
        entries
    }

    /// Reports the keys that were not asked for.
    pub fn finish(self) {
        for key in self.entries.keys().filter(|key| !self.asked.contains(&&**key.get_ref())) {
            let (name, span) = (&**key.get_ref(), key.span());
            let (home, help) = match name {
                "edition" | "others" | "decoder" | "name" | "inherit" => {
                    ("to the whole file", "move this line to the top, above every heading in brackets")
                }
                "match" | "kind" | "compress" | "stream" | "atlas" if self.asked.contains(&"rule") => {
                    ("in a rule", "put it under a `[[rule]]` heading, with a line such as `match = \"**\"`")
                }
                _ => {
                    self.report.unknown("key", name, self.asked.iter().copied(), span);
                    continue;
                }
            };
            self.report.add(Diagnostic::error(format!("`{name}` belongs {home}")).with_help(help), span);
        }
    }
}

impl<'a> Value<'a> {
    /// Where it is written.
    pub fn span(&self) -> Span {
        self.value.span()
    }

    /// Reports it.
    pub fn fail<T>(&self, message: impl Into<String>, help: impl Into<String>) -> Option<T> {
        self.report.add(Diagnostic::error(message).with_help(help), self.span());
        None
    }

    /// `what` completes "`key` takes …".
    pub fn wants<T>(&self, what: &str, help: impl Into<String>) -> Option<T> {
        self.fail(format!("`{}` takes {what}", self.key), help)
    }

    /// As it was parsed.
    pub fn raw(&self) -> &'a DeValue<'a> {
        self.value.get_ref()
    }

    /// For keeping it after the file is gone.
    pub fn to_toml(&self) -> toml::Value {
        use serde::Deserialize;
        let deserializer = toml::de::ValueDeserializer::from(self.value.clone());
        toml::Value::deserialize(deserializer).unwrap_or(toml::Value::Boolean(false))
    }

    /// Whether it is `false`.
    pub fn is_false(&self) -> bool {
        self.raw().as_bool() == Some(false)
    }

    /// A string.
    pub fn text(&self) -> Option<&'a str> {
        self.raw().as_str().or_else(|| self.wants("one text", "write it in straight \"quotes\""))
    }

    /// `true` or `false`.
    pub fn flag(&self) -> Option<bool> {
        self.raw().as_bool().or_else(|| self.wants("`true` or `false`", "write one of them, with no quotes"))
    }

    /// A whole number.
    pub fn number(&self, range: RangeInclusive<u32>) -> Option<u32> {
        let help = || format!("write a number from {} to {}, with no quotes", range.start(), range.end());
        let Some(integer) = self.raw().as_integer() else { return self.wants("a whole number", help()) };
        let number = u32::from_str_radix(integer.as_str(), integer.radix()).ok();
        number
            .filter(|it| range.contains(it))
            .or_else(|| self.fail(format!("`{}` is out of range", self.key), help()))
    }

    /// A whole number or a fraction.
    pub fn real(&self, range: RangeInclusive<f64>) -> Option<f64> {
        let help = || format!("write a number from {} to {}, with no quotes", range.start(), range.end());
        let Some(number) = self.as_real() else { return self.wants("a number", help()) };
        Some(number)
            .filter(|it| range.contains(it))
            .or_else(|| self.fail(format!("`{}` is out of range", self.key), help()))
    }

    /// A whole number or a fraction, of a size that a picture could have.
    pub fn coordinate(&self) -> Option<f32> {
        let number = self.as_real().filter(|it| it.abs() <= 1e6).map(|it| it as f32);
        number.or_else(|| self.wants("numbers of pixels", "write each like `8` or `7.5`, with no quotes"))
    }

    fn as_real(&self) -> Option<f64> {
        match self.raw() {
            DeValue::Integer(integer) => {
                i32::from_str_radix(integer.as_str(), integer.radix()).ok().map(f64::from)
            }
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => None,
        }
    }

    /// A list of exactly `N` items. `example` shows one.
    pub fn items<T, const N: usize>(
        &self,
        example: &str,
        read: impl Fn(&Self) -> Option<T>,
    ) -> Option<[T; N]> {
        let help = format!("write it like `{} = {example}`", self.key);
        let items: Vec<T> = self.list(&help)?.iter().map(read).collect::<Option<_>>()?;
        items.try_into().ok().or_else(|| self.wants(&format!("{N} numbers"), help))
    }

    /// `Some(None)` for `false`, which undoes an earlier rule.
    pub fn unless_false<T>(&self, read: impl FnOnce(&Self) -> Option<T>) -> Option<Option<T>> {
        if self.is_false() { Some(None) } else { read(self).map(Some) }
    }

    /// One of these words.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Option<T> {
        let word = self.text()?;
        let chosen = choices.iter().find(|(name, _)| *name == word);
        if chosen.is_none() {
            self.report.unknown("value", word, choices.iter().map(|(name, _)| *name), self.span());
        }
        chosen.map(|(_, choice)| *choice)
    }

    /// `help` shows how such a list is written.
    pub fn list(&self, help: &str) -> Option<Vec<Self>> {
        let Some(items) = self.raw().as_array() else { return self.wants("a list", help) };
        Some(items.iter().map(|value| Self { value, ..self.clone() }).collect())
    }

    /// A table.
    pub fn table(&self) -> Option<Table<'a>> {
        let entries = self
            .raw()
            .as_table()
            .or_else(|| self.wants("a table", "write its keys in `{ }`, or under a `[heading]`"));
        Some(Table::new(entries?, self.report))
    }
}

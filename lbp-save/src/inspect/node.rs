//! One value of a dump, read only when its type is known, so that numbers stay exact.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::str::FromStr;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::{Error, ErrorKind, Result};

#[derive(Clone)]
pub(super) struct Node<'a> {
    whole: &'a str,
    raw: &'a str,
    /// Each key or index that leads to it, after a `/`.
    pub path: String,
}

impl<'a> Node<'a> {
    pub fn root(whole: &'a str) -> Result<Self> {
        let invalid =
            |error| Error::new(ErrorKind::Mismatch, format_args!("it is not JSON: {error}; mend that line"));
        let raw: &RawValue = serde_json::from_str(whole).map_err(invalid)?;
        Ok(Self { whole, raw: raw.get(), path: String::new() })
    }

    pub fn error(&self, problem: impl Display) -> Error {
        let before = &self.whole[..self.raw.as_ptr().addr() - self.whole.as_ptr().addr()];
        let line = before.matches('\n').count() + 1;
        Error::new(ErrorKind::Mismatch, format_args!("line {line}, at {:?}: {problem}", self.path))
    }

    pub fn lacks(&self, name: &str) -> Error {
        self.error(format_args!("it lacks `{name}`; add it"))
    }

    fn parse<T: Deserialize<'a>>(&self, what: &str) -> Result<T> {
        serde_json::from_str(self.raw).map_err(|_| self.error(format_args!("write {what} here")))
    }

    fn child(&self, step: impl Display, raw: &'a RawValue) -> Self {
        Self { whole: self.whole, raw: raw.get(), path: format!("{}/{step}", self.path) }
    }

    pub fn is_null(&self) -> bool {
        self.raw == "null"
    }

    pub fn expect_null(&self) -> Result<()> {
        self.parse("`null`")
    }

    pub fn is_text(&self) -> bool {
        self.raw.starts_with('"')
    }

    pub fn text(&self) -> Result<String> {
        self.parse("a text in \"quotes\"")
    }

    /// Or a flag.
    pub fn number<T: FromStr>(&self) -> Result<T> {
        let name = std::any::type_name::<T>();
        self.raw
            .parse()
            .map_err(|_| self.error(format_args!("it is not a `{name}`; write one, with no quotes")))
    }

    pub fn float<T: FromStr + Copy + Into<f64>>(&self) -> Result<T> {
        let special = ["\"NaN\"", "\"inf\"", "\"-inf\""].contains(&self.raw);
        let number =
            Self { raw: if special { self.raw.trim_matches('"') } else { self.raw }, ..self.clone() };
        let number = Some(number.number::<T>()?).filter(|&it| special || it.into().is_finite());
        number.ok_or_else(|| self.error("it is too large; write a smaller number"))
    }

    pub fn hex(&self) -> Result<u64> {
        let number =
            self.text().ok().filter(|it| it.len() == 16).and_then(|it| u64::from_str_radix(&it, 16).ok());
        number.ok_or_else(|| self.error("write 16 hexadecimal digits in \"quotes\", as `packer cat` does"))
    }

    pub fn items(&self) -> Result<Vec<Self>> {
        let items: Vec<&RawValue> = self.parse("a list in [brackets]")?;
        Ok(items.into_iter().enumerate().map(|(at, raw)| self.child(at, raw)).collect())
    }

    pub fn exactly(&self, count: usize) -> Result<Vec<Self>> {
        let items = Some(self.items()?).filter(|items| items.len() == count);
        items.ok_or_else(|| self.error(format_args!("write a list of exactly {count} items")))
    }

    pub fn members(&self) -> Result<BTreeMap<String, Self>> {
        let mut members = BTreeMap::new();
        for (name, raw) in self.parse::<Members>("an object in {braces}")?.0 {
            let member = self.child(&name, raw);
            if members.insert(name, member.clone()).is_some() {
                return Err(member.error("it is there twice; keep one"));
            }
        }
        Ok(members)
    }

    pub fn refuse_others(&self, members: &BTreeMap<String, Self>, names: &[&str]) -> Result<()> {
        match members.iter().find(|(name, _)| !names.contains(&name.as_str())) {
            Some((_, other)) => {
                Err(other.error(format_args!("there is no such field; the fields are {names:?}")))
            }
            None => Ok(()),
        }
    }

    /// An object's members, which must be just these, and any of the library's own.
    pub fn fields<const N: usize>(&self, names: [&str; N]) -> Result<[Self; N]> {
        let mut members = self.members()?;
        members.retain(|name, _| !name.starts_with(crate::schema::OWN_MARK));
        self.refuse_others(&members, &names)?;
        match names.iter().find(|name| !members.contains_key(**name)) {
            Some(name) => Err(self.lacks(name)),
            None => Ok(names.map(|name| members[name].clone())),
        }
    }

    /// Its name, and its fields if it has any.
    pub fn variant(&self) -> Result<(String, Option<Self>)> {
        if self.is_text() {
            return Ok((self.text()?, None));
        }
        let only = self.members().ok().filter(|it| it.len() == 1).and_then(|mut it| it.pop_first());
        let (name, fields) =
            only.ok_or_else(|| self.error("write a variant, as \"Name\" or {\"Name\": {…}}"))?;
        Ok((name, Some(fields)))
    }

    pub fn suits_serde_variant(&self, name: &str) -> bool {
        match name {
            "$unit" => self.is_null(),
            "$bool" => self.raw.parse::<bool>().is_ok(),
            "$u64" => self.raw.parse::<u64>().is_ok(),
            "$i64" => self.raw.parse::<i64>().is_ok(),
            "$u128" => self.raw.parse::<u128>().is_ok(),
            "$i128" => self.raw.parse::<i128>().is_ok(),
            "$f32" | "$f64" => {
                self.raw.parse::<f64>().is_ok() || self.is_text() && self.float::<f64>().is_ok()
            }
            "$text" => self.is_text(),
            "$bytes" | "$list" | "$pairs" => self.raw.starts_with('['),
            "$object" => self.raw.starts_with('{'),
            _ => true,
        }
    }
}

/// In order, and with any that are repeated.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

//! serde's errors, with the way to the part at fault.

use std::fmt::{self, Display};

use crate::{Error, ErrorKind};

#[derive(Debug)]
pub(crate) struct Problem {
    message: String,
    /// Fields' names and items' positions, innermost first.
    path: Vec<String>,
    /// The field that serde misses, if that is the problem and the field is plainly new.
    added: Option<&'static str>,
}

impl Problem {
    fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), path: Vec::new(), added: None }
    }

    pub fn inside(mut self, part: impl Display) -> Self {
        self.path.push(part.to_string());
        self
    }

    /// Notes that the struct at hand has a saved field which the code lacks. If the struct also
    /// misses one, that may be a rename, and a default would hide the loss.
    pub fn beside_unknown_field(mut self, unknown: &str) -> Self {
        if self.path.is_empty() && self.added.take().is_some() {
            self.message = format!("{}, while the save has {unknown:?}", self.message);
        }
        self
    }

    /// The way from the top to a field that is new since the save.
    pub fn added_field(&self) -> Option<Vec<&str>> {
        Some(self.path.iter().rev().map(String::as_str).chain([self.added?]).collect())
    }

    pub fn into_mismatch(self) -> Error {
        let remedy = "give a new field `#[serde(default)]` and a renamed one `#[serde(alias = \"old\")]`, \
                      and keep each field's type";
        self.into_error(ErrorKind::Mismatch, remedy)
    }

    pub fn into_error(self, kind: ErrorKind, remedy: &str) -> Error {
        Error::new(kind, format_args!("{self}; {remedy}"))
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            let path: Vec<_> = self.path.iter().rev().map(|part| part.escape_debug().to_string()).collect();
            write!(f, "at `{}`: ", path.join("."))?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}

impl serde::ser::Error for Problem {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }
}

impl serde::de::Error for Problem {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }

    fn missing_field(field: &'static str) -> Self {
        Self { added: Some(field), ..Self::new(format_args!("missing field `{field}`")) }
    }
}

//! The replies, read as leniently as other languages' JSON needs.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::{Answer, Problem, Subject};

/// To `level`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Opening {
    pub start: Option<String>,
    #[serde(deserialize_with = "list")]
    pub moves: Vec<char>,
    #[serde(deserialize_with = "list")]
    pub problems: Vec<Remark>,
    /// The kinds of entity to try the level without.
    #[serde(deserialize_with = "optional_list")]
    pub pieces: Option<Vec<String>>,
    /// Whether it answers `check`, `solve` and `is_shortest`.
    pub searches: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    message: String,
    help: Option<String>,
    x: Option<u32>,
    y: Option<u32>,
    #[serde(default)]
    warning: bool,
}

/// To `expand`.
#[derive(Serialize, Deserialize)]
pub struct Expanded {
    pub next: Vec<Vec<Next>>,
    pub won: Vec<bool>,
}

#[derive(Serialize)]
pub struct Next(pub Option<String>);

/// To `solve`, after any number of `Working`.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Solving {
    /// Another search begins, with a time limit of its own.
    Working(bool),
    Answer(Box<Answer>),
    Problems(Vec<Problem>),
}

impl From<&Problem> for Remark {
    fn from(problem: &Problem) -> Self {
        let (x, y) =
            if let Subject::Cell(x, y) = problem.subject { (Some(x), Some(y)) } else { (None, None) };
        let (message, help) = (problem.message.clone(), Some(problem.help.clone()));
        Self { message, help, x, y, warning: !problem.is_error() }
    }
}

impl From<&Remark> for Problem {
    fn from(remark: &Remark) -> Self {
        let subject = remark.x.zip(remark.y).map_or(Subject::Level, |(x, y)| Subject::Cell(x, y));
        let problem =
            Self::new(&remark.message, remark.help.as_deref().unwrap_or("change the level")).about(subject);
        if remark.warning { problem.into_warning() } else { problem }
    }
}

/// A list in Lua can't hold a null, so `false` will do.
impl<'de> Deserialize<'de> for Next {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match Value::deserialize(from)? {
            Value::String(state) => Ok(Self(Some(state))),
            Value::Null | Value::Bool(false) => Ok(Self(None)),
            _ => Err(Error::custom("each state must be a string, or null")),
        }
    }
}

/// Lua writes an empty list as `{}`.
fn optional_list<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    from: D,
) -> Result<Option<Vec<T>>, D::Error> {
    match Value::deserialize(from)? {
        Value::Object(members) if members.is_empty() => Ok(Some(Vec::new())),
        other => serde_json::from_value(other).map_err(Error::custom),
    }
}

fn list<'de, D: Deserializer<'de>, T: DeserializeOwned>(from: D) -> Result<Vec<T>, D::Error> {
    optional_list(from).map(Option::unwrap_or_default)
}

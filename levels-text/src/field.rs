//! The types and values of entities' fields.

use std::fmt;
use std::ops::RangeInclusive;

use crate::choice::Choice;
use crate::cursor::{Cursor, quote};
use crate::text::{Piece, composed};
use crate::{Diagnostic, Span};

/// The type of a single value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the type of that name")]
pub enum Scalar {
    Bool,
    U8,
    U16,
    U32,
    U64,
    I8,
    I16,
    I32,
    I64,
    F32,
    String,
    /// Another entity's id.
    Ref,
}

/// A field's declared type, such as `i32[]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FieldType {
    /// The type of the value, or of a list's items.
    pub scalar: Scalar,
    /// Whether it is a list.
    pub is_list: bool,
}

/// A field's value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A `bool`.
    Bool(bool),
    /// An integer of any width.
    Integer(i128),
    /// A finite `f32`.
    Float(f32),
    /// A `string` or a `ref`.
    Text(String),
    /// A list of one of the above.
    List(Vec<Value>),
}

const SCALARS: [(Scalar, &str); 12] = [
    (Scalar::Bool, "bool"),
    (Scalar::U8, "u8"),
    (Scalar::U16, "u16"),
    (Scalar::U32, "u32"),
    (Scalar::U64, "u64"),
    (Scalar::I8, "i8"),
    (Scalar::I16, "i16"),
    (Scalar::I32, "i32"),
    (Scalar::I64, "i64"),
    (Scalar::F32, "f32"),
    (Scalar::String, "string"),
    (Scalar::Ref, "ref"),
];

impl Scalar {
    /// The type with a name such as `i16`, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        SCALARS.iter().find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|&(scalar, _)| scalar)
    }

    /// Its name in a declaration.
    pub fn name(self) -> &'static str {
        SCALARS[self as usize].1
    }

    fn parse_name(word: Piece) -> Result<Self, Diagnostic> {
        Self::from_name(word.text).ok_or_else(|| {
            Diagnostic::error(format!("unknown field type `{}`", word.text))
                .at(word.span())
                .help("use a type such as `bool`, `i32`, `f32`, `string`, `enum(a, b)`, `ref`, `level` or `sound`")
                .suggest(word.text, SCALARS.into_iter().map(|(_, name)| name).chain(Choice::type_names()))
        })
    }

    /// An integer type's size in bytes, and whether it is signed.
    pub(crate) fn integer_layout(self) -> Option<(usize, bool)> {
        let signed = matches!(self, Self::I8 | Self::I16 | Self::I32 | Self::I64);
        match self {
            Self::U8 | Self::I8 => Some((1, signed)),
            Self::U16 | Self::I16 => Some((2, signed)),
            Self::U32 | Self::I32 => Some((4, signed)),
            Self::U64 | Self::I64 => Some((8, signed)),
            Self::Bool | Self::F32 | Self::String | Self::Ref => None,
        }
    }

    pub(crate) fn is_text(self) -> bool {
        matches!(self, Self::String | Self::Ref)
    }

    fn range(self) -> Option<RangeInclusive<i128>> {
        let (bytes, signed) = self.integer_layout()?;
        let count = 1_i128 << (bytes * 8);
        Some(if signed { -count / 2..=count / 2 - 1 } else { 0..=count - 1 })
    }

    /// Reads a `bool` or a number.
    pub(crate) fn literal(self, word: Piece) -> Result<Value, Diagnostic> {
        let (value, wanted) = match self.range() {
            Some(range) => (
                word.text.parse().ok().filter(|number| range.contains(number)).map(Value::Integer),
                format!("a whole number from {} to {}", range.start(), range.end()),
            ),
            None if self == Self::Bool => {
                (word.text.to_lowercase().parse().ok().map(Value::Bool), "`true` or `false`".to_owned())
            }
            None => (
                word.text.parse().ok().filter(|number: &f32| number.is_finite()).map(Value::Float),
                "a number such as 1.5, with a point and not a comma".to_owned(),
            ),
        };
        value.ok_or_else(|| {
            Diagnostic::error(format!("`{}` is not a valid {}", word.text, self.name()))
                .at(word.span())
                .help(format!("write {wanted}"))
        })
    }

    fn parse(self, cursor: &mut Cursor, in_list: bool) -> Result<Value, Diagnostic> {
        let ends_item = |c| in_list && matches!(c, ',' | ']');
        if !self.is_text() {
            let is_sign =
                |before: &str| before.is_empty() || self == Self::F32 && before.ends_with(['e', 'E']);
            return self.literal(cursor.until(|c, before| ends_item(c) || c == '+' && !is_sign(before)));
        }
        let (text, span) = cursor.string(|c| ends_item(c) || c == '+')?;
        if span.is_empty() || text.is_empty() && self == Self::Ref {
            return Err(missing_value(span));
        }
        Ok(Value::Text(text))
    }
}

fn missing_value(span: Span) -> Diagnostic {
    Diagnostic::error("a value is missing here").at(span).help("write one after the `=`, as in `name=value`")
}

impl FieldType {
    /// The type of a single value, or of a list of them.
    pub const fn new(scalar: Scalar, is_list: bool) -> Self {
        Self { scalar, is_list }
    }

    /// Whether a value, which may have been made in code, is of this type and within its range.
    pub(crate) fn holds(self, value: &Value) -> bool {
        let fits = |item: &Value| match item {
            Value::Bool(_) => self.scalar == Scalar::Bool,
            Value::Integer(number) => self.scalar.range().is_some_and(|range| range.contains(number)),
            Value::Float(number) => self.scalar == Scalar::F32 && number.is_finite(),
            Value::Text(_) => self.scalar.is_text(),
            Value::List(_) => false,
        };
        self.is_list == matches!(value, Value::List(_)) && value.items().iter().all(fits)
    }

    pub(crate) fn parse_name(cursor: &mut Cursor) -> Result<(Self, Option<Choice>), Diagnostic> {
        let choice = Choice::parse(cursor)?;
        let scalar = match choice {
            Some(Choice::Entity(_)) => Scalar::Ref,
            Some(_) => Scalar::String,
            None => Scalar::parse_name(cursor.word())?,
        };
        let is_list = cursor.eat('[');
        if is_list && !cursor.eat(']') {
            return Err(Diagnostic::error("a list type ends with `[]`")
                .at(cursor.here())
                .help("write it like `i32[]`"));
        }
        Ok((Self { scalar, is_list }, choice))
    }

    /// Reads what follows an `=`.
    pub(crate) fn parse_value(self, cursor: &mut Cursor) -> Result<Value, Diagnostic> {
        let mut ahead = *cursor;
        let next_field_follows = !ahead.word().is_empty() && ahead.sees('=');
        let mut ahead = *cursor;
        let next_entity_follows =
            ahead.eat('+') && !ahead.word().text.starts_with(|c: char| c.is_ascii_digit());
        if cursor.is_done() || next_field_follows || next_entity_follows {
            return if self.is_list {
                Ok(Value::List(Vec::new()))
            } else {
                Err(missing_value(cursor.here()))
            };
        }
        if !self.is_list {
            return self.scalar.parse(cursor, false);
        }
        let bracketed = cursor.eat('[');
        let mut items = Vec::new();
        while !(bracketed && cursor.sees(']')) && (items.is_empty() || cursor.eat(',')) {
            items.push(self.scalar.parse(cursor, true)?);
        }
        if bracketed && !cursor.eat(']') {
            return Err(Diagnostic::error("this list needs a `,` or its closing `]`")
                .at(cursor.here())
                .help("write it like `[1, 2, 3]`"));
        }
        Ok(Value::List(items))
    }
}

impl Value {
    /// A list's items, or else the value alone.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    pub(crate) fn as_names(&self) -> Self {
        match self {
            Self::Text(text) => Self::Text(composed(text).into_owned()),
            Self::List(items) => Self::List(items.iter().map(Self::as_names).collect()),
            other => other.clone(),
        }
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.items().iter().filter_map(|item| if let Self::Text(text) = item { Some(&**text) } else { None })
    }
}

impl fmt::Display for FieldType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.scalar.name(), if self.is_list { "[]" } else { "" })
    }
}

/// As the native notation writes it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Integer(value) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
            Self::Text(text) => f.write_str(&quote(text)),
            Self::List(items) if items.is_empty() => f.write_str("[]"),
            Self::List(items) => {
                f.write_str(&items.iter().map(Self::to_string).collect::<Vec<_>>().join(","))
            }
        }
    }
}

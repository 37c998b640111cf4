//! A level's own properties, such as `time: 90`.

use crate::cursor::Cursor;
use crate::dialect::{self, Field};
use crate::text::Piece;
use crate::{Diagnostic, Dialect, Level, Parsed, Property, Reference, Scalar, Span, Value};

/// One line of a level. A line with a mistake has no value, and causes no further errors.
pub(crate) struct Given<'a> {
    pub name: &'a str,
    pub value: Option<Value>,
    pub span: Span,
}

/// Reads what follows the colon. Text that has a line to itself needs no quotes, and runs to that line's end as a
/// title does.
pub(crate) fn parse_value(field: &Field, line: Piece) -> Result<Value, Diagnostic> {
    let is_text = field.field_type.scalar == Scalar::String && !field.field_type.is_list;
    if is_text && !line.text.starts_with(['"', '“', '„']) {
        let text = if field.is_prose() { line } else { line.without_comment() };
        return field.checked(Value::Text(text.text.to_owned())).map_err(|error| error.at(text.span()));
    }
    let mut cursor = Cursor::new(line);
    let value = field.parse_value(&mut cursor)?;
    if !cursor.is_done() {
        return Err(Diagnostic::error(format!("there is more after the value of `{}`", field.name))
            .at(cursor.here())
            .help(format!("write one {}, with a `;` before any comment", field.field_type)));
    }
    Ok(value)
}

/// Gives a level each declared property, and returns what those refer to. `header` is the level's place.
pub(crate) fn fill(
    level: &mut Level,
    mut given: Vec<Given>,
    header: Option<Span>,
    dialect: &Dialect,
    parsed: &mut Parsed,
) -> Vec<Reference> {
    let mut references = Vec::new();
    let entities = level.entities.iter().filter(|_| !dialect.properties.is_empty());
    let kinds = entities.filter_map(|it| Some((it.id.as_deref()?, &*it.kind))).collect();
    for field in &dialect.properties {
        let line = given.iter_mut().find(|line| line.name == field.name);
        let (value, span) = match line {
            Some(line) => (Ok(line.value.take()), Some(line.span.clone())),
            None => (field.fallback("level").map_err(|_| missing(field, &level.id)), header.clone()),
        };
        let checked = |value: Value| field.check_ids(&value, &kinds).map(|()| value);
        match value.and_then(|value| value.map(checked).transpose()) {
            Ok(Some(value)) => {
                let property = Property::new(&field.name, field.field_type, value);
                references.extend(dialect::references(&dialect.properties, &property, || span.clone()));
                level.properties.push(property);
            }
            Ok(None) => {}
            Err(error) => parsed.report(span.into_iter().fold(error, Diagnostic::at)),
        }
    }
    references
}

/// Whether leaving its line out would give the same value.
pub(crate) fn is_default(property: &Property, dialect: &Dialect) -> bool {
    let fallback = dialect.property(&property.name).and_then(|field| field.fallback("level").ok()?);
    // Compared as text, because 0 and -0 are equal as numbers.
    fallback.is_some_and(|fallback| fallback.to_string() == property.value.to_string())
}

fn missing(field: &Field, id: &str) -> Diagnostic {
    Diagnostic::error(format!("level `{id}` needs a value for `{}`", field.name))
        .help(format!("give it a `{}:` line, or declare a default in pack.toml", field.name))
}

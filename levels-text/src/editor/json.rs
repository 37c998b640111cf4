use std::fmt;

use heck::ToPascalCase;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{Record, VERSION, empty_level, finish, place, records, set_field};
use crate::allowance::Allowance;
use crate::dialect::same_word;
use crate::text::Piece;
use crate::{Diagnostic, Dialect, Entity, FieldType, Level, Parsed, Scalar, Value};

/// Reads the JSON form. Keys may be in any letter case, and a field that is left out has its default.
///
/// ```
/// use levels_text::{Dialect, editor};
///
/// let text = r#"{"Version": 1, "GridWidth": 3, "GridHeight": 2, "Actors": []}"#;
/// let level = &editor::parse_json(text, "empty", &Dialect::new("none")).levels[0].level;
/// assert!(editor::write_json(level, &Dialect::new("none"))?.contains(r#""GridWidth": 3"#));
/// # Ok::<(), levels_text::Diagnostic>(())
/// ```
pub fn parse_json(text: &str, id: &str, dialect: &Dialect) -> Parsed {
    let (mut level, actors) = match outline(Piece::whole(text), id, dialect) {
        Ok(outline) => outline,
        Err(error) => return Parsed::failure(error),
    };
    let (mut parsed, mut allowance) = (Parsed::default(), Allowance::default());
    for actor in actors {
        match entity(actor, &level, dialect) {
            Ok(entity) => {
                if let Err(error) = allowance.spend(&entity, 1) {
                    return Parsed::failure(error.at(actor.span()));
                }
                level.entities.push(entity);
            }
            Err(_) if parsed.is_full() => break,
            Err(error) => parsed.report(error),
        }
    }
    finish(level, dialect, parsed)
}

/// Writes the JSON form. [`parse_json`] has an example.
///
/// # Errors
///
/// If the form can't hold the level's gameplay.
pub fn write_json(level: &Level, dialect: &Dialect) -> Result<String, Diagnostic> {
    let ([width, height], records) = records(level, dialect)?;
    let actor = |record: &Record| {
        let kind = Value::Text(record.actor.kind.to_pascal_case());
        let mut members = vec![format!("\"Type\": {}", json(&kind))];
        members.extend([format!("\"Row\": {}", record.row), format!("\"Column\": {}", record.column)]);
        for (field, value) in record.actor.fields.iter().zip(&record.values) {
            members.push(format!("{}: {}", json(&Value::Text(field.name.to_pascal_case())), json(value)));
        }
        format!("\n    {{ {} }}", members.join(", "))
    };
    let actors = records.iter().map(actor).collect::<Vec<_>>().join(",");
    let size = format!("\"GridWidth\": {width},\n  \"GridHeight\": {height}");
    Ok(format!("{{\n  \"Version\": {VERSION},\n  {size},\n  \"Actors\": [{actors}\n  ]\n}}\n"))
}

fn json(value: &Value) -> String {
    match value {
        Value::Text(text) => serde_json::Value::from(text.as_str()).to_string(),
        Value::List(items) => format!("[{}]", items.iter().map(json).collect::<Vec<_>>().join(", ")),
        literal => literal.to_string(),
    }
}

fn outline<'a>(file: Piece<'a>, id: &str, dialect: &Dialect) -> Result<(Level, Vec<Piece<'a>>), Diagnostic> {
    let mut object = Object::read(file)?;
    let version = object.require("Version")?;
    // Checked alone and first, since another version may have other keys.
    empty_level(id, [byte(version)?, 1, 1], dialect).map_err(|error| error.at(version.span()))?;
    let (width, height) = (object.require("GridWidth")?, object.require("GridHeight")?);
    let level =
        empty_level(id, [VERSION, byte(width)?, byte(height)?], dialect).map_err(|it| it.at(width.span()))?;
    let actors = list(object.require("Actors")?)?;
    object.finish([])?;
    Ok((level, actors))
}

fn entity(source: Piece, level: &Level, dialect: &Dialect) -> Result<Entity, Diagnostic> {
    let mut object = Object::read(source)?;
    let kind_source = object.require("Type")?;
    let kind: String = decode(kind_source, "text in quotes")?;
    let actor = dialect.actors.iter().find(|actor| same_word(&actor.kind, &kind)).ok_or_else(|| {
        let kinds: Vec<String> = dialect.actors.iter().map(|actor| actor.kind.to_pascal_case()).collect();
        Diagnostic::error(format!("unknown actor type `{kind}`"))
            .label(kind_source.span(), "not declared under `[levels.actors]` in pack.toml")
            .suggest(&kind, kinds.iter().map(String::as_str))
    })?;
    let (row, column) = (object.require("Row")?, object.require("Column")?);
    let mut entity = place(level, actor, byte(row)?, byte(column)?).map_err(|error| error.at(row.span()))?;
    let given: Vec<_> = actor.fields.iter().map(|field| object.take(&field.name)).collect();
    let names: Vec<String> = actor.fields.iter().map(|field| field.name.to_pascal_case()).collect();
    object.finish(names.iter().map(String::as_str))?;
    for (field, given) in actor.fields.iter().zip(given) {
        let here = |error: Diagnostic| error.at(given.unwrap_or(kind_source).span());
        let value = match given {
            Some(given) => Some(value(given, field.field_type)?),
            None => field.fallback(&actor.kind).map_err(here)?,
        };
        value.map_or(Ok(()), |value| set_field(&mut entity, field, value)).map_err(here)?;
    }
    Ok(entity)
}

fn value(source: Piece, field_type: FieldType) -> Result<Value, Diagnostic> {
    let scalar = |source| match field_type.scalar {
        scalar if scalar.is_text() => decode(source, "text in quotes").map(Value::Text),
        scalar => literal(source, scalar),
    };
    if field_type.is_list {
        list(source)?.into_iter().map(scalar).collect::<Result<_, _>>().map(Value::List)
    } else {
        scalar(source)
    }
}

fn byte(source: Piece) -> Result<u8, Diagnostic> {
    literal(source, Scalar::U8).and_then(|_| decode(without_zero_fraction(source), "a whole number"))
}

fn literal(source: Piece, scalar: Scalar) -> Result<Value, Diagnostic> {
    scalar.literal(without_zero_fraction(source))
}

/// JSON has one kind of number, and some writers give 3 as `3.0`.
fn without_zero_fraction(number: Piece) -> Piece {
    let split =
        number.split_once('.').filter(|(_, fraction)| fraction.text.bytes().all(|digit| digit == b'0'));
    split.map_or(number, |(whole, _)| whole)
}

fn list(source: Piece) -> Result<Vec<Piece>, Diagnostic> {
    Ok(decode::<Vec<&RawValue>>(source, "a list in `[]`")?
        .into_iter()
        .map(|item| within(source, item))
        .collect())
}

/// Raw values borrow from the text, so their addresses give their places.
fn within<'a>(parent: Piece<'a>, child: &'a RawValue) -> Piece<'a> {
    Piece {
        text: child.get(),
        start: parent.start + (child.get().as_ptr() as usize - parent.text.as_ptr() as usize),
    }
}

fn decode<'a, T: Deserialize<'a>>(source: Piece<'a>, expected: &str) -> Result<T, Diagnostic> {
    serde_json::from_str(source.text).map_err(|error| {
        let line_start: usize =
            source.text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at =
            source.start + source.text.floor_char_boundary(line_start + error.column().saturating_sub(1));
        // serde_json's message counts lines from the start of `source`. That suits bad syntax, which is
        // found in the whole file, but not a wrong type, which is found in an inner value.
        let cause = if error.is_data() { format!("expected {expected}") } else { error.to_string() };
        Diagnostic::error(format!("this is not the editor's JSON: {cause}"))
            .at(at..at)
            .help("mend it here, or save it again")
    })
}

/// A JSON object whose members are taken one by one, so that none goes unnoticed.
struct Object<'a> {
    start: usize,
    members: Vec<(String, Piece<'a>)>,
    taken: Vec<String>,
}

impl<'a> Object<'a> {
    fn read(source: Piece<'a>) -> Result<Self, Diagnostic> {
        let members = decode::<Members>(source, "an object in `{}`")?
            .0
            .into_iter()
            .map(|(key, value)| (key, within(source, value)));
        Ok(Self { start: source.trim_start().start, members: members.collect(), taken: Vec::new() })
    }

    fn take(&mut self, key: &str) -> Option<Piece<'a>> {
        let (key, value) = self.members.remove(self.members.iter().position(|(it, _)| same_word(it, key))?);
        self.taken.push(key);
        Some(value).filter(|value| value.text != "null")
    }

    fn require(&mut self, key: &str) -> Result<Piece<'a>, Diagnostic> {
        let start = self.start;
        self.take(key).ok_or_else(|| {
            Diagnostic::error(format!("this object has no `{key}`"))
                .at(start..start + 1)
                .help("add it, with a value other than `null`")
        })
    }

    fn finish<'k>(self, optional_keys: impl IntoIterator<Item = &'k str>) -> Result<(), Diagnostic> {
        let Some((key, value)) = self.members.first() else { return Ok(()) };
        if self.taken.iter().any(|taken| same_word(taken, key)) {
            return Err(Diagnostic::error(format!("`{key}` is given twice"))
                .at(value.span())
                .help("keep one"));
        }
        Err(Diagnostic::error(format!("unknown key `{key}`"))
            .at(value.span())
            .help("remove it")
            .suggest(key, optional_keys))
    }
}

/// Unlike a map, this keeps a key that is given twice.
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

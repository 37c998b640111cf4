//! `[levels.sprites]`: the textures that tiles and entities are drawn with.

use levels_text::Dialect;
use pack_runtime::{Entity, Value as Field};

use crate::source::Excerpt;
use crate::source::names::composed;
use crate::source::table::Value;

/// One line of the table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SpriteRule {
    /// A tile, or a kind of entity.
    pub name: String,
    /// Fields, and the values that they must have.
    pub fields: Vec<(String, String)>,
    /// Lowest first.
    pub textures: Vec<String>,
    /// Where it is written.
    pub excerpt: Excerpt,
}

impl SpriteRule {
    pub(super) fn read(entry: &Value, dialect: &Dialect) -> Option<Self> {
        let name_of = |texture: &Value| texture.text().map(composed);
        let textures = match entry.raw().is_array() {
            true => entry.list("")?.iter().map(name_of).collect::<Option<_>>()?,
            false => vec![name_of(entry)?],
        };
        let key = composed(entry.key);
        let (name, conditions) = match key.split_once(' ') {
            Some((kind, conditions)) if conditions.contains('=') => (kind, conditions),
            _ => (&*key, ""),
        };
        let field = |condition: &str| {
            let Some((field, value)) =
                condition.split_once('=').filter(|(field, _)| dialect.knows(name, Some(field)))
            else {
                let help = "after the kind, write its declared fields as in `mirror turn=left`";
                return entry.fail(format!("`{condition}` does not give a field of `{name}` a value"), help);
            };
            let mut enums = dialect
                .enums()
                .filter(|it| it.kind.eq_ignore_ascii_case(name) && it.field.eq_ignore_ascii_case(field));
            match enums.find(|it| !it.choices.iter().any(|choice| choice == value)) {
                Some(it) => entry.fail(
                    format!("`{value}` is not one of the choices for `{field}`"),
                    format!("write one of: {}", it.choices.join(", ")),
                ),
                None => Some((field.to_owned(), value.to_owned())),
            }
        };
        let fields = conditions.split_whitespace().map(field).collect::<Option<_>>()?;
        Some(Self {
            name: name.to_owned(),
            fields,
            textures,
            excerpt: entry.report.file.excerpt(entry.span(), ""),
        })
    }

    /// Whether it speaks of this entity.
    pub fn suits(&self, entity: &Entity) -> bool {
        let has = |(field, wanted): &(String, String)| {
            entity
                .properties()
                .any(|it| it.name().eq_ignore_ascii_case(field) && is_written_as(it.value(), wanted))
        };
        entity.kind().eq_ignore_ascii_case(&self.name) && self.fields.iter().all(has)
    }
}

fn is_written_as(value: Field, text: &str) -> bool {
    match value {
        Field::Bool(flag) => text.to_ascii_lowercase().parse::<bool>() == Ok(flag),
        Field::Float(number) => text.parse::<f32>() == Ok(number),
        other => {
            other.as_str() == Some(text)
                || other.as_integer().is_some_and(|number| text.parse::<i128>() == Ok(number))
        }
    }
}

//! The level editor's files, binary and JSON. Each holds one level: actors on a grid of floor.
//!
//! ```
//! use levels_text::{Dialect, editor};
//!
//! let mut dialect = Dialect::new("none");
//! dialect.declare_actor("block", Some(7))?;
//! let bytes = [1, 3, 2, 1, 0, 0, 0, 7, 1, 2];
//! let level = &editor::parse_binary(&bytes, "intro", &dialect).levels[0].level;
//! assert_eq!((level.entities[0].cell.x, level.entities[0].cell.y), (2, 1));
//! assert_eq!(editor::write_binary(level, &dialect)?, bytes);
//! # Ok::<(), levels_text::Diagnostic>(())
//! ```

mod binary;
mod json;

pub use binary::{parse_binary, write_binary};
pub use json::{parse_json, write_json};

use crate::dialect::{Actor, Field};
use crate::properties;
use crate::{
    Cell, Diagnostic, Dialect, Entity, Grid, Level, Parsed, ParsedLevel, Places, Property, Scalar, Value,
};

const VERSION: u8 = 1;

/// The keys that the level has and the editor's files leave out, none of which affects play.
///
/// ```
/// let parsed = levels_text::native::parse("par: 2\n1..", "intro", &levels_text::Dialect::new("none"));
/// assert_eq!(levels_text::editor::dropped_keys(&parsed.levels[0].level), ["par"]);
/// ```
pub fn dropped_keys(level: &Level) -> Vec<&'static str> {
    let keys = [
        ("title", level.title != level.id),
        ("author", level.author.is_some()),
        ("par", level.par.is_some()),
        ("solution", level.solution.is_some()),
        ("was", !level.former_ids.is_empty()),
        ("collection", level.collection.name.is_some()),
        ("credit", level.collection.credit.is_some()),
    ];
    keys.into_iter().filter_map(|(key, is_set)| is_set.then_some(key)).collect()
}

fn empty_level(id: &str, [version, width, height]: [u8; 3], dialect: &Dialect) -> Result<Level, Diagnostic> {
    if version != VERSION {
        return Err(Diagnostic::error(format!("unknown editor file version {version}"))
            .help(format!("only version {VERSION} is read; check that this is a level from the editor")));
    }
    let (width, height) = (usize::from(width), usize::from(height));
    let grid = Grid::new(width, height, std::iter::repeat_n("floor", width * height)).ok_or_else(|| {
        Diagnostic::error(format!("the grid is {width}×{height}"))
            .help("give it at least one row and one column")
    })?;
    Ok(Level::new(id, dialect.rules(), grid))
}

fn place(level: &Level, actor: &Actor, row: u8, column: u8) -> Result<Entity, Diagnostic> {
    if level.grid.tile(column.into(), row.into()).is_none() {
        let size = format!("{}×{}", level.grid.width(), level.grid.height());
        return Err(Diagnostic::error(format!(
            "the `{}` at row {row}, column {column} is off the {size} grid",
            actor.kind
        ))
        .help("rows and columns count from 0"));
    }
    Ok(Entity::new(&actor.kind, Cell { x: column.into(), y: row.into() }))
}

/// These files have no entity ids, so a `ref` can only be empty.
fn set_field(entity: &mut Entity, field: &Field, value: Value) -> Result<(), Diagnostic> {
    if field.field_type.scalar == Scalar::Ref && value == Value::Text(String::new()) {
        return Ok(());
    }
    if field.field_type.scalar == Scalar::Ref && !value.items().is_empty() {
        return Err(Diagnostic::error(format!(
            "`{}` refers to {value}, but the editor's files have no ids",
            field.name
        ))
        .help("leave it empty, or keep this level in the native notation"));
    }
    let value = field.checked(value)?;
    entity.properties.push(Property::new(&field.name, field.field_type, value));
    Ok(())
}

/// These files can't set a level's properties, so each has its default.
fn finish(mut level: Level, dialect: &Dialect, mut parsed: Parsed) -> Parsed {
    level.entities.sort_by_key(|entity| (entity.cell.y, entity.cell.x));
    let mut references = properties::fill(&mut level, Vec::new(), None, dialect, &mut parsed);
    references.extend(level.entities.iter().flat_map(|entity| dialect.references(entity, || None)));
    if !parsed.has_errors() {
        parsed.levels.push(ParsedLevel { references, ..ParsedLevel::new(level, Places::default(), 1) });
    }
    parsed
}

/// One entity as the editor's files hold it.
struct Record<'a> {
    actor: &'a Actor,
    code: u8,
    row: u8,
    column: u8,
    /// One for each declared field.
    values: Vec<Value>,
}

/// The grid's width and height and the actors by row and column, unless the form can't hold the level.
fn records<'a>(level: &Level, dialect: &'a Dialect) -> Result<([u8; 2], Vec<Record<'a>>), Diagnostic> {
    let refuse = |what: String| {
        Diagnostic::error(format!("the editor's files cannot hold {what}"))
            .help("keep this level in the native notation")
    };
    let (Ok(width), Ok(height)) = (level.grid.width().try_into(), level.grid.height().try_into()) else {
        return Err(refuse(format!(
            "a side over 255; this grid is {}×{}",
            level.grid.width(),
            level.grid.height()
        )));
    };
    if let Some(tile) = level.grid.names().iter().find(|tile| *tile != "floor") {
        return Err(refuse(format!("the tile `{tile}`, only `floor`")));
    }
    if !level.ropes.is_empty() {
        return Err(refuse("ropes".to_owned()));
    }
    if let Some(layer) = level.layers.first() {
        return Err(refuse(format!("layers, such as `{}`", layer.name)));
    }
    if let Some(Property { name, .. }) =
        level.properties.iter().find(|it| !properties::is_default(it, dialect))
    {
        return Err(refuse(format!("a level's properties, such as `{name}`")));
    }
    let record = |entity: &Entity| {
        if let Some(id) = &entity.id {
            return Err(refuse(format!("entity ids, such as `{id}`")));
        }
        let coded = dialect.actor(&entity.kind).and_then(|actor| Some((actor, actor.code?)));
        let (actor, code) = coded.ok_or_else(|| {
            refuse(format!("a `{}`, which has no code", entity.kind))
                .help(format!("give it one in pack.toml: `code = 1` under `[levels.actors.{}]`", entity.kind))
        })?;
        if level.grid.tile(entity.cell.x, entity.cell.y).is_none() {
            return Err(refuse(format!("an entity off the grid, at {}", entity.cell)));
        }
        let is_declared = |property: &&Property| {
            actor
                .fields
                .iter()
                .any(|field| field.name == property.name && field.field_type.holds(&property.value))
        };
        if let Some(Property { name, value, .. }) = entity.properties.iter().find(|it| !is_declared(it)) {
            return Err(refuse(format!(
                "`{name}={value}`, which does not fit the fields of `{}`",
                actor.kind
            )));
        }
        let value =
            |field: &Field| match entity.properties.iter().find(|property| property.name == field.name) {
                Some(property) => Ok(property.value.clone()),
                None => Ok(field.fallback(&actor.kind)?.unwrap_or(Value::Text(String::new()))),
            };
        let values = actor.fields.iter().map(value).collect::<Result<_, Diagnostic>>()?;
        Ok(Record { actor, code, row: entity.cell.y as u8, column: entity.cell.x as u8, values })
    };
    let mut records = level.entities.iter().map(record).collect::<Result<Vec<_>, _>>()?;
    records.sort_by_key(|record| (record.row, record.column));
    Ok(([width, height], records))
}

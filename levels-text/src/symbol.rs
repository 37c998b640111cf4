//! What one character of a grid stands for: `tile + kind key=value + kind …`.

use std::fmt::Write;

use crate::cursor::{Cursor, quote};
use crate::dialect::{Actor, check_name};
use crate::text::{EMOJI_STYLES, Piece, composed, is_blank};
use crate::{Cell, Diagnostic, Dialect, Entity, FieldType, Property, Scalar, Value};

const ORIGIN: Cell = Cell { x: 0, y: 0 };

#[derive(Clone, Debug)]
pub(crate) struct Symbol {
    pub tile: String,
    /// Not placed yet: each is at the origin.
    pub entities: Vec<Entity>,
}

/// The left side of a legend line.
pub(crate) fn character(text: &str) -> Result<char, Diagnostic> {
    match composed(text).trim_end_matches(EMOJI_STYLES).parse() {
        Ok(c) if !is_blank(c) && !";:=[".contains(c) => Ok(c),
        _ => Err(Diagnostic::error(format!("`{text}` cannot stand for a cell in a grid"))
            .help("use one character, other than white space, `;`, `:`, `=` and `[`")),
    }
}

impl Symbol {
    pub fn parse(meaning: Piece, dialect: &Dialect) -> Result<Self, Diagnostic> {
        let mut cursor = Cursor::new(meaning);
        let tile = tile(&mut cursor, dialect)?;
        let mut entities = Vec::new();
        while cursor.eat('+') {
            entities.push(entity(&mut cursor, dialect)?);
        }
        if !cursor.is_done() {
            return Err(Diagnostic::error("expected a `+` or the end of the line")
                .at(cursor.here())
                .help("a legend line looks like `a = floor + chest coins=5`"));
        }
        Ok(Self { tile, entities })
    }
}

fn tile(cursor: &mut Cursor, dialect: &Dialect) -> Result<String, Diagnostic> {
    let (name, span) = if cursor.sees('"') {
        cursor.string(|_| false)?
    } else {
        let word = cursor.word();
        (word.text.to_owned(), word.span())
    };
    if name.is_empty() {
        return Err(Diagnostic::error("a tile is missing here")
            .at(cursor.here())
            .help("start with one, such as `floor`"));
    }
    allowed_tile(&composed(&name), dialect).map_err(|error| error.at(span))
}

/// As the dialect spells it.
pub(crate) fn allowed_tile(name: &str, dialect: &Dialect) -> Result<String, Diagnostic> {
    let Some(tiles) = &dialect.tiles else { return Ok(name.to_owned()) };
    let exact = tiles.iter().find(|tile| *tile == name);
    if let Some(tile) = exact.or_else(|| tiles.iter().find(|tile| tile.eq_ignore_ascii_case(name))) {
        return Ok(tile.clone());
    }
    let error = Diagnostic::error(format!("unknown tile `{name}`"));
    Err(match dialect.actor(name) {
        Some(actor) => {
            error.help(format!("`{0}` is an entity, which stands on a tile: `floor + {0}`", actor.kind))
        }
        None => error
            .help("add it to `tiles` in pack.toml, if it is meant")
            .suggest(name, tiles.iter().map(String::as_str)),
    })
}

/// A kind that has no fields needs no declaration, unless the rules have kinds of their own.
fn undeclared_actor(kind: Piece, has_fields: bool, dialect: &Dialect) -> Result<Actor, Diagnostic> {
    let name = composed(kind.text);
    let unknown = |label| {
        let error = Diagnostic::error(format!("unknown kind of entity `{name}`")).label(kind.span(), label);
        error.help(format!("declare it under `[levels.actors.{name}]` in pack.toml"))
    };
    let declared = || dialect.actors.iter().map(|actor| actor.kind.as_str());
    if dialect.notation().is_some() {
        return Err(unknown("not a default kind, and not declared in pack.toml").suggest(&name, declared()));
    }
    check_name(&name).map_err(|error| error.at(kind.span()))?;
    if has_fields {
        let error = unknown("a kind that has fields must be declared");
        return Err(if dialect.kind_like(&name).is_some() {
            error.suggest(&name, declared())
        } else {
            error
        });
    }
    Ok(Actor::new(&name))
}

fn entity(cursor: &mut Cursor, dialect: &Dialect) -> Result<Entity, Diagnostic> {
    let kind = cursor.word();
    let undeclared;
    let actor = match dialect.actor(kind.text) {
        Some(actor) => actor,
        None => {
            undeclared = undeclared_actor(kind, has_fields(*cursor), dialect)?;
            &undeclared
        }
    };
    let mut given: Vec<(&str, Value)> = Vec::new();
    while !cursor.is_done() && !cursor.sees('+') {
        let here = cursor.here();
        let (name, value) = field(cursor, actor)?;
        if given.iter().any(|(earlier, _)| *earlier == name) {
            return Err(Diagnostic::error(format!("`{name}` is given twice")).at(here).help("keep one"));
        }
        given.push((name, value));
    }
    let mut take =
        |name: &str| given.iter().position(|(it, _)| *it == name).map(|at| given.swap_remove(at).1);
    let mut entity = Entity::new(&actor.kind, ORIGIN);
    if let Some(Value::Text(id)) = take("id") {
        entity.id = Some(id);
    }
    for field in &actor.fields {
        let value = match take(&field.name) {
            Some(value) => Some(value),
            None => field.fallback(&actor.kind).map_err(|error| error.at(kind.span()))?,
        };
        entity.properties.extend(value.map(|value| Property::new(&field.name, field.field_type, value)));
    }
    Ok(entity)
}

/// Whether the entity whose kind was just read is given anything but an id.
fn has_fields(mut cursor: Cursor) -> bool {
    loop {
        let name = cursor.word();
        if !cursor.eat('=') {
            return false;
        }
        if !name.text.eq_ignore_ascii_case("id") || cursor.string(|c| c == '+').is_err() {
            return true;
        }
    }
}

fn field<'a>(cursor: &mut Cursor, actor: &'a Actor) -> Result<(&'a str, Value), Diagnostic> {
    let key = cursor.word();
    if key.is_empty() || !cursor.eat('=') {
        return Err(Diagnostic::error("expected `name=value`, a `+` or the end of the line")
            .at(if key.is_empty() { cursor.here() } else { key.span() })
            .help("put a `+` between entities, and \"quotes\" round text that has spaces"));
    }
    match actor.field(key.text) {
        Some(field) => Ok((&field.name, field.parse_value(cursor)?)),
        None if key.text.eq_ignore_ascii_case("id") => {
            Ok(("id", FieldType::new(Scalar::Ref, false).parse_value(cursor)?.as_names()))
        }
        None => Err(Diagnostic::error(format!("`{}` has no field `{}`", actor.kind, key.text))
            .at(key.span())
            .suggest(key.text, actor.fields.iter().map(|field| field.name.as_str()).chain(["id"]))),
    }
}

/// The right side of a legend line. Fields that have their default are left out.
pub(crate) fn describe<'a>(
    tile: &str,
    entities: impl IntoIterator<Item = &'a Entity>,
    dialect: &Dialect,
) -> String {
    let is_word = Cursor::new(Piece::whole(tile)).word().text == tile;
    let mut text = if is_word { tile.to_owned() } else { quote(tile) };
    for entity in entities {
        let _ = write!(text, " + {}", entity.kind);
        if let Some(id) = &entity.id {
            let _ = write!(text, " id={}", quote(id));
        }
        for Property { name, value, .. } in &entity.properties {
            let default = dialect.actor(&entity.kind).and_then(|actor| actor.field(name)?.default.as_ref());
            // Compared as text, because 0 and -0 are equal as numbers.
            if default.map(Value::to_string) != Some(value.to_string()) {
                let _ = write!(text, " {name}={value}");
            }
        }
    }
    text
}

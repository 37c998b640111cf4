//! Entities of one level that would share a uid.

use std::collections::HashMap;

use crate::{Diagnostic, Entity};

/// The position of each entity whose uid an earlier one has, after that one's.
pub(crate) fn uid_collisions(entities: &[Entity]) -> impl Iterator<Item = (usize, usize)> {
    let mut seen = HashMap::with_capacity(entities.len());
    entities.iter().enumerate().filter_map(move |(at, entity)| Some((seen.insert(entity.uid(), at)?, at)))
}

pub(crate) fn collision_error(entity: &Entity) -> Diagnostic {
    match &entity.id {
        Some(id) => Diagnostic::error(format!("the entity id `{id}` is used twice in this level"))
            .help("a character that carries an id appears exactly once; give each entity its own id"),
        None => Diagnostic::error(format!(
            "two entities of kind `{}` at {} would share a uid",
            entity.kind, entity.cell
        ))
        .help("remove one, or give one an id"),
    }
}

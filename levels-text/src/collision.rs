//! Entities of one level that would share a uid.

use std::collections::HashMap;

use crate::level::uids;
use crate::{Diagnostic, Entity};

/// The position of each entity whose uid an earlier one has, after that one's.
pub(crate) fn uid_collisions(entities: &[Entity]) -> impl Iterator<Item = (usize, usize)> {
    let mut seen = HashMap::with_capacity(entities.len());
    uids(entities).into_iter().enumerate().filter_map(move |(at, uid)| Some((seen.insert(uid, at)?, at)))
}

pub(crate) fn collision_error(entity: &Entity) -> Diagnostic {
    match &entity.id {
        Some(id) => Diagnostic::error(format!("the entity id `{id}` is used twice in this level"))
            .help("a character that carries an id appears exactly once; give each entity its own id"),
        None => {
            let message =
                format!("by rare chance, the `{}` at {} has another's uid", entity.kind, entity.cell);
            Diagnostic::error(message).help("move it, or give it an id")
        }
    }
}

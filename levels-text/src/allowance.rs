//! Counts a file's entities against the limits, since a short legend can stand for very many.

use crate::limits::{MAX_ENTITIES, MAX_ENTITY_BYTES};
use crate::{Diagnostic, Entity, Property, Value};

#[derive(Default)]
pub(crate) struct Allowance {
    entities: usize,
    bytes: usize,
}

impl Allowance {
    pub fn spend(&mut self, entity: &Entity, copies: usize) -> Result<(), Diagnostic> {
        self.entities = self.entities.saturating_add(copies);
        self.bytes = self.bytes.saturating_add(weight(entity).saturating_mul(copies));
        if self.is_overspent() { Err(exceeded()) } else { Ok(()) }
    }

    /// A long default is copied into every level.
    pub fn spend_on_level(&mut self, properties: &[Property]) -> Result<(), Diagnostic> {
        self.bytes = self.bytes.saturating_add(weight_of_all(properties));
        if self.is_overspent() { Err(exceeded()) } else { Ok(()) }
    }

    pub fn is_overspent(&self) -> bool {
        self.entities > MAX_ENTITIES || self.bytes > MAX_ENTITY_BYTES
    }
}

fn exceeded() -> Diagnostic {
    let limits = format!("{MAX_ENTITIES} entities or {} MiB of their fields", MAX_ENTITY_BYTES >> 20);
    Diagnostic::error(format!("this file has more than the limit of {limits}"))
        .help("split it into several files")
}

fn weight(entity: &Entity) -> usize {
    entity.kind.len() + entity.id.as_ref().map_or(0, String::len) + weight_of_all(&entity.properties)
}

fn weight_of_all(properties: &[Property]) -> usize {
    let item = |value: &Value| if let Value::Text(text) = value { 8 + text.len() } else { 8 };
    let field =
        |property: &Property| property.name.len() + property.value.items().iter().map(item).sum::<usize>();
    properties.iter().map(field).sum()
}

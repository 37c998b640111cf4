//! The names that a dialect declares, for tools that list them.

use crate::Dialect;
use crate::choice::Choice;
use crate::dialect::Field;

/// A field or a property that is declared as an `enum`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Enum<'a> {
    /// The kind of entity that has it, or nothing for a level's property.
    pub kind: &'a str,
    /// Its name.
    pub field: &'a str,
    /// In declared order.
    pub choices: &'a [String],
}

impl Dialect {
    /// Those of its list and of its legend, perhaps more than once.
    pub fn tiles(&self) -> impl Iterator<Item = &str> {
        self.tiles.iter().flatten().chain(self.legend.values().map(|symbol| &symbol.tile)).map(String::as_str)
    }

    /// The kinds of entity that are declared or in its legend, perhaps more than once.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        let in_legend = self.legend.values().flat_map(|symbol| &symbol.entities).map(|entity| &entity.kind);
        self.actors.iter().map(|actor| &actor.kind).chain(in_legend).map(String::as_str)
    }

    /// Its enums.
    pub fn enums(&self) -> impl Iterator<Item = Enum<'_>> {
        let of_entities =
            self.actors.iter().flat_map(|actor| actor.fields.iter().map(|field| (&*actor.kind, field)));
        let all = of_entities.chain(self.properties.iter().map(|field| ("", field)));
        all.filter_map(|(kind, Field { name, choice, .. })| match choice {
            Some(Choice::Among(choices)) => Some(Enum { kind, field: name, choices }),
            _ => None,
        })
    }
}

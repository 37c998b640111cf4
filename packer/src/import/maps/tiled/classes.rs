//! A project's classes, whose members are the default properties of whatever has that class.

use std::collections::HashMap;

use crate::import::maps::values::{self, Property};

#[derive(Default)]
pub struct Classes {
    /// The name of the file that has them.
    pub file: String,
    pub by_name: HashMap<String, Class>,
}

#[derive(Default)]
pub struct Class {
    pub members: Vec<Property>,
    /// By member: its type, and its class or enum. A map in JSON doesn't repeat them.
    pub types: HashMap<String, (usize, String)>,
    /// What may have it, in Tiled's words: `map`, `layer`, `object`, `tile` or `tileset`.
    pub users: Vec<String>,
}

impl Classes {
    pub fn defaults(&self, class: &str, user: &str) -> &[Property] {
        let class = self.by_name.get(class).filter(|class| class.users.iter().any(|it| it == user));
        class.map_or(&[], |class| &class.members)
    }

    /// Adds the defaults that `own` doesn't set.
    pub fn complete(&self, class: &str, user: &str, own: Vec<Property>) -> Vec<Property> {
        match self.defaults(class, user) {
            [] => own,
            defaults => values::merged(defaults.iter().cloned().chain(own)),
        }
    }
}

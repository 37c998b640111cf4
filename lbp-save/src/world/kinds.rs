//! Numbers for kinds' names, so that each name is held and saved once.

use std::collections::HashMap;

#[derive(Clone, Debug, Default)]
pub(super) struct Kinds {
    names: Vec<String>,
    indexes: HashMap<String, usize>,
}

impl Kinds {
    pub fn index(&mut self, name: &str) -> usize {
        self.indexes.get(name).copied().unwrap_or_else(|| {
            self.indexes.insert(name.to_owned(), self.names.len());
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }
}

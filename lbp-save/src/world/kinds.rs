//! Numbers for kinds' names, so that each name is held and saved once.

use std::collections::HashMap;

use crate::wire::{put_count, put_run};

#[derive(Clone, Debug, Default)]
pub(crate) struct Kinds {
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

    pub fn write(&self, out: &mut Vec<u8>) {
        put_count(out, self.names.len());
        self.names.iter().for_each(|name| put_run(out, name.as_bytes()));
    }
}

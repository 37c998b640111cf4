//! Finds the files that sources link to by name, in the same way on every system and only within the folder.

use std::collections::HashMap;
use std::path::Path;
use std::sync::OnceLock;

use super::names::fold_case;
use super::walk::{self, Found, Links};

pub struct Listing<'a> {
    root: &'a Path,
    links: Links,
    /// Most builds never ask.
    by_folded_name: OnceLock<HashMap<String, Vec<Found>>>,
}

impl<'a> Listing<'a> {
    pub fn new(root: &'a Path, links: Links) -> Self {
        Self { root, links, by_folded_name: OnceLock::new() }
    }

    /// The file with this name, or else one whose name differs only in letter case.
    pub fn find(&self, name: &str) -> Option<&Found> {
        let all = self.by_folded_name.get_or_init(|| {
            let mut all: HashMap<_, Vec<_>> = HashMap::new();
            for file in walk::walk(self.root, self.links).unwrap_or_default().files {
                all.entry(fold_case(&file.name)).or_default().push(file);
            }
            all
        });
        all.get(&fold_case(name))?.iter().min_by_key(|file| (file.name != name, &file.name))
    }
}

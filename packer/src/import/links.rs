//! What came of reading a file that many sources link to, such as a tileset. It is kept and checked once.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::dependencies::Dependencies;
use super::reference::Reference;
use super::surroundings::Surroundings;
use crate::diagnostic::Diagnostic;

#[derive(Debug, Serialize, Deserialize)]
pub struct Linked {
    /// A hash of the rest.
    pub key: u128,
    dependencies: Dependencies,
    pub references: Vec<Reference>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone)]
struct StillHolds(bool);

impl Linked {
    pub fn new(dependencies: Dependencies, references: Vec<Reference>, warnings: Vec<Diagnostic>) -> Self {
        let key =
            xxh3_128(&postcard::to_stdvec(&(&dependencies, &references, &warnings)).unwrap_or_default());
        Self { key, dependencies, references, warnings }
    }

    pub fn still_holds(&self, around: &Surroundings) -> bool {
        // Warnings name the file as it was reached, which differs once the folder has moved.
        let is_here = |warning: &Diagnostic| warning.path().is_some_and(|it| it.starts_with(around.root));
        let check = || self.warnings.iter().all(is_here) && self.dependencies.still_hold(around.tracker);
        around.memo.once(&self.key.to_string(), || StillHolds(check())).0
    }

    /// For a source that isn't imported again.
    pub fn renew(&self, around: &Surroundings) {
        around.memo.once(&self.key.to_string(), || self.dependencies.renew(around.tracker));
    }
}

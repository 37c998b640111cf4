//! The other files that a source's products depend on.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::source::Tracker;

/// Each file's path, relative to the source folder or absolute, and its hash unless it could not be read.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Dependencies(Vec<(PathBuf, Option<u128>)>);

impl Dependencies {
    /// Has the source imported again whenever this file changes, comes or goes. Call it before reading the file.
    pub fn add(&mut self, path: &Path, tracker: &Tracker) {
        self.0.push((path.to_owned(), tracker.depend_on(path)));
    }

    /// For a source that isn't imported again, and so depends on what it did.
    pub fn renew(&self, tracker: &Tracker) {
        self.0.iter().for_each(|(path, _)| _ = tracker.depend_on(path));
    }

    pub fn still_hold(&self, tracker: &Tracker) -> bool {
        self.0.iter().all(|(path, hash)| tracker.hash(path) == *hash)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(|(path, _)| &**path)
    }

    pub fn hashes(&self) -> impl ExactSizeIterator<Item = u128> {
        self.0.iter().map(|(_, hash)| hash.unwrap_or(0))
    }
}

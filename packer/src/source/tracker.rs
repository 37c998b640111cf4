//! The hashes of the files that sources depend on. Each is read once in a survey, and only if it may have changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use super::reader::hash_file;
use super::stamp::Stamp;

/// Each file's hash, with a stamp that any edit was sure to change.
pub type KnownFiles = BTreeMap<PathBuf, (Stamp, u128)>;

type Seen = BTreeMap<PathBuf, Option<(Stamp, u128)>>;

pub struct Tracker<'a> {
    root: &'a Path,
    known: &'a KnownFiles,
    seen: Mutex<Seen>,
}

impl<'a> Tracker<'a> {
    /// Paths are taken from `root`.
    pub fn new(root: &'a Path, known: &'a KnownFiles) -> Self {
        Self { root, known, seen: Mutex::default() }
    }

    /// `None` if the file is missing or can't be read.
    pub fn hash(&self, path: &Path) -> Option<u128> {
        let seen = self.seen().get(path).copied();
        let found = seen.unwrap_or_else(|| {
            let now = self.look_at(path);
            *self.seen().entry(path.to_owned()).or_insert(now)
        });
        found.map(|(_, hash)| hash)
    }

    /// Whether a file that was asked about still has the stamp that it had then.
    pub fn is_unchanged(&self, path: &Path) -> bool {
        let before = self.seen().get(path).copied().flatten();
        before.is_none_or(|(stamp, _)| Some(stamp) == Stamp::at(&self.root.join(path)))
    }

    /// Every file asked about, found or not.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.seen().keys().map(|path| self.root.join(path)).collect()
    }

    /// What a later survey may rely on.
    pub fn settled_at(&self, moment: SystemTime) -> KnownFiles {
        let seen = self.seen();
        let found = seen.iter().filter_map(|(path, found)| Some((path.clone(), (*found)?)));
        // Paths are stored as text.
        found.filter(|(path, (stamp, _))| stamp.is_settled_at(moment) && path.to_str().is_some()).collect()
    }

    fn look_at(&self, path: &Path) -> Option<(Stamp, u128)> {
        let stamp = Stamp::at(&self.root.join(path))?;
        match self.known.get(path) {
            Some(&known) if known.0 == stamp => Some(known),
            _ => Some((stamp, hash_file(&self.root.join(path))?)),
        }
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

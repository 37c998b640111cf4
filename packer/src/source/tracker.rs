//! The hashes of the files that sources depend on. Each is read once in a survey, and only if it may have changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use super::reader::hash_file;
use super::stamp::Stamp;

/// Each file's hash, with a stamp that any edit was sure to change.
pub type KnownFiles = BTreeMap<PathBuf, (Stamp, u128)>;

pub struct Tracker<'a> {
    root: &'a Path,
    known: &'a KnownFiles,
    seen: Mutex<BTreeMap<PathBuf, Seen>>,
}

#[derive(Clone, Copy)]
struct Seen {
    found: Option<(Stamp, u128)>,
    role: Role,
}

#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Role {
    /// An earlier survey needed it, which says nothing of this one.
    Former,
    /// It decides what is packed, and may be packed itself.
    Consulted,
    /// It belongs to a source, and isn't packed by itself.
    Part,
}

impl<'a> Tracker<'a> {
    /// Paths are taken from `root`.
    pub fn new(root: &'a Path, known: &'a KnownFiles) -> Self {
        Self { root, known, seen: Mutex::default() }
    }

    /// `None` if the file is missing or can't be read.
    pub fn hash(&self, path: &Path) -> Option<u128> {
        self.note(path, Role::Former)
    }

    /// As `hash`, and makes the file a part of some source.
    pub fn depend_on(&self, path: &Path) -> Option<u128> {
        self.note(path, Role::Part)
    }

    /// Makes the file an input of the build.
    pub fn consult(&self, path: &Path) {
        self.note(path, Role::Consulted);
    }

    /// Whether a file that was asked about still has the stamp that it had then.
    pub fn is_unchanged(&self, path: &Path) -> bool {
        let before = self.seen().get(path).and_then(|seen| seen.found);
        before.is_none_or(|(stamp, _)| Some(stamp) == Stamp::at(&self.root.join(path)))
    }

    /// Every file that the build depends on, found or not.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.paths(Role::Consulted)
    }

    pub fn parts(&self) -> Vec<PathBuf> {
        self.paths(Role::Part)
    }

    /// What a later survey may rely on.
    pub fn settled_at(&self, moment: SystemTime) -> KnownFiles {
        let seen = self.seen();
        let found = seen.iter().filter_map(|(path, seen)| Some((path.clone(), seen.found?)));
        // Paths are stored as text.
        found.filter(|(path, (stamp, _))| stamp.is_settled_at(moment) && path.to_str().is_some()).collect()
    }

    fn paths(&self, least: Role) -> Vec<PathBuf> {
        self.seen()
            .iter()
            .filter(|(_, seen)| seen.role >= least)
            .map(|(path, _)| self.root.join(path))
            .collect()
    }

    fn note(&self, path: &Path, role: Role) -> Option<u128> {
        let before = self.seen().get(path).copied();
        let now = before.unwrap_or_else(|| Seen { found: self.look_at(path), role });
        let mut all = self.seen();
        let seen = all.entry(path.to_owned()).or_insert(now);
        seen.role = seen.role.max(role);
        seen.found.map(|(_, hash)| hash)
    }

    fn look_at(&self, path: &Path) -> Option<(Stamp, u128)> {
        let stamp = Stamp::at(&self.root.join(path))?;
        match self.known.get(path) {
            Some(&known) if known.0 == stamp => Some(known),
            _ => Some((stamp, hash_file(&self.root.join(path))?)),
        }
    }

    fn seen(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Seen>> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

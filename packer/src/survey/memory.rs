//! What earlier surveys found, so that only what may have changed is read again.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::keys;
use crate::import::{Imported, Source, Surroundings};
use crate::source::{KnownFiles, Stamp, hash_file};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Memory {
    /// By name.
    pub sources: HashMap<String, Remembered>,
    pub other_files: KnownFiles,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Remembered {
    /// `None` unless an edit was sure to change it.
    stamp: Option<Stamp>,
    settings: u128,
    imported: Arc<Imported>,
}

impl Memory {
    /// What was found in this source, unless anything that decides it has changed.
    pub fn recall(&self, source: &Source, around: &Surroundings) -> Option<Arc<Imported>> {
        let Remembered { stamp, settings, imported } = self.sources.get(&source.name)?;
        let still_holds = imported.size == source.stamp.size
            && *settings == hash_settings(source)
            // Warnings name the file as it was reached, which differs once the folder has moved.
            && imported.diagnostics.iter().all(|diagnostic| diagnostic.path() == Some(&source.path))
            && imported.dependencies.iter().all(|it| around.tracker.hash(&around.root.join(&it.path)) == it.hash)
            && (*stamp == Some(source.stamp) || hash_file(&source.path) == Some(imported.hash));
        still_holds.then(|| Arc::clone(imported))
    }

    /// Whether remembering this source again would change nothing.
    pub fn has(&self, source: &Source, imported: &Arc<Imported>, surveyed: SystemTime) -> bool {
        let known = self.sources.get(&source.name);
        known.is_some_and(|it| {
            it.stamp == trusted_stamp(source, surveyed) && Arc::ptr_eq(&it.imported, imported)
        })
    }
}

impl Remembered {
    pub fn new(source: &Source, imported: &Arc<Imported>, surveyed: SystemTime) -> Self {
        Self {
            stamp: trusted_stamp(source, surveyed),
            settings: hash_settings(source),
            imported: Arc::clone(imported),
        }
    }
}

fn hash_settings(source: &Source) -> u128 {
    keys::of_settings(&source.settings)
}

fn trusted_stamp(source: &Source, surveyed: SystemTime) -> Option<Stamp> {
    source.stamp.is_settled_at(surveyed).then_some(source.stamp)
}

//! What earlier surveys found, so that only what may have changed is read again.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::keys;
use crate::diagnostic::Diagnostic;
use crate::import::{Imported, Source, Surroundings};
use crate::source::{KnownFiles, Stamp, hash_file};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Memory {
    /// By name.
    pub sources: HashMap<String, Remembered>,
    pub other_files: KnownFiles,
    /// Conversions that failed, by name, with a hash of all that went into each. `watch` doesn't run them again
    /// until that changes. A new build does.
    #[serde(skip)]
    pub failures: Failures,
}

pub type Failures = HashMap<String, (u128, Diagnostic)>;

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
        let source_hash =
            imported.converted.as_ref().map_or(imported.hash, |converted| converted.source_hash);
        let has_same_bytes = || {
            (imported.converted.is_some() || imported.size == source.stamp.size)
                && hash_file(&source.path) == Some(source_hash)
        };
        let still_holds = *settings == hash_settings(source)
            // Warnings name the file as it was reached, which differs once the folder has moved.
            && imported.diagnostics.iter().all(|diagnostic| diagnostic.path() == Some(&source.path))
            && imported.dependencies.still_hold(around.tracker)
            && result_still_holds(source, imported, around)
            && (*stamp == Some(source.stamp) || has_same_bytes());
        if !still_holds {
            return None;
        }
        imported.dependencies.renew(around.tracker);
        imported.converted.iter().for_each(|converted| converted.dependencies.renew(around.tracker));
        Some(Arc::clone(imported))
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

/// Of all that goes into converting a source. Its stamp is among that, so that saving it again means another try.
pub fn hash_attempt(source: &Source, around: &Surroundings) -> Option<u128> {
    let files = source.tool.as_ref()?.dependencies(around.tracker);
    let stamp = xxh3_128(&postcard::to_stdvec(&source.stamp).ok()?);
    Some(files.hashes().chain([stamp, hash_file(&source.path)?]).fold(hash_settings(source), keys::combine))
}

fn hash_settings(source: &Source) -> u128 {
    let settings = keys::of_first_pass(&source.settings);
    let Some(tool) = &source.tool else { return settings };
    keys::combine(
        settings,
        xxh3_128(format!("{}\0{}", tool.program().display(), tool.description()).as_bytes()),
    )
}

fn result_still_holds(source: &Source, imported: &Imported, around: &Surroundings) -> bool {
    let (Some(tool), Some(converted)) = (&source.tool, &imported.converted) else { return true };
    converted.dependencies.still_hold(around.tracker)
        && around.tracker.hash(&tool.result_path(imported.hash)) == Some(imported.hash)
}

fn trusted_stamp(source: &Source, surveyed: SystemTime) -> Option<Stamp> {
    source.stamp.is_settled_at(surveyed).then_some(source.stamp)
}

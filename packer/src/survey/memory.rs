//! What earlier surveys found, so that only what may have changed is read again.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use pack_runtime::map::{SharedTiles, Tileset};
use pack_runtime::{Kind, Map, Pack};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::keys;
use crate::diagnostic::Diagnostic;
use crate::import::{Form, Imported, Linked, Ready, Source, Surroundings};
use crate::source::{KnownFiles, Stamp, hash_file};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Memory {
    /// By name.
    pub sources: HashMap<String, Remembered>,
    pub other_files: KnownFiles,
    /// By key.
    pub linked: BTreeMap<u128, Arc<Linked>>,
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
    linked: Vec<u128>,
}

impl Memory {
    /// Puts back what the state file holds once, or leaves to the pack. Forgets a source whose maps aren't there.
    pub fn restore(&mut self, pack: Option<&Pack>) {
        let packed = pack.into_iter().flat_map(Pack::maps);
        let maps: HashMap<u128, Map> =
            packed.filter_map(|map| Some((map.asset()?.source_key()?, map))).collect();
        let mut tiles = HashMap::new();
        let mut ready = |key: u128| {
            let map = maps.get(&key)?;
            let shared = |set: Tileset| {
                let Some(key) = set.shared_key() else { return Some(None) };
                let bytes = set.shared_tiles()?;
                Some(Some(Arc::clone(
                    tiles.entry(key).or_insert_with(|| Arc::new(SharedTiles::new(key, bytes.to_vec()))),
                )))
            };
            let payload = map.asset()?.stored_bytes().ok()?.to_vec();
            Some(Ready::of_map(payload, map.tilesets().map(shared).collect::<Option<_>>()?))
        };
        let mut restore = |known: &mut Remembered| {
            let imported = Arc::get_mut(&mut known.imported)?;
            imported.linked =
                known.linked.iter().map(|key| self.linked.get(key).cloned()).collect::<Option<_>>()?;
            for product in imported.products.iter_mut().filter(|it| it.form.kind() == Kind::Map) {
                product.form = Form::Ready(ready(product.key)?);
            }
            Some(())
        };
        self.sources.retain(|_, known| restore(known).is_some());
    }

    /// What was found in this source, unless anything that decides it has changed.
    pub fn recall(&self, source: &Source, around: &Surroundings) -> Option<Arc<Imported>> {
        let Remembered { stamp, settings, imported, .. } = self.sources.get(&source.name)?;
        let source_hash =
            imported.converted.as_ref().map_or(imported.hash, |converted| converted.source_hash);
        let has_same_bytes = || {
            (imported.converted.is_some() || imported.size == source.stamp.size)
                && hash_file(&source.path) == Some(source_hash)
        };
        let is_here = |it: &Diagnostic| it.path().is_some_and(|path| path.starts_with(around.root));
        let still_holds = *settings == hash_settings(source)
            // Warnings name the file as it was reached, which differs once the folder has moved.
            && imported.diagnostics.iter().all(is_here)
            && imported.dependencies.still_hold(around.tracker)
            && imported.linked.iter().all(|linked| linked.still_holds(around))
            && result_still_holds(source, imported, around)
            && (*stamp == Some(source.stamp) || has_same_bytes());
        if !still_holds {
            return None;
        }
        imported.dependencies.renew(around.tracker);
        imported.linked.iter().for_each(|linked| linked.renew(around));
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
            linked: imported.linked.iter().map(|linked| linked.key).collect(),
        }
    }
}

/// Of all that goes into converting a source. Its stamp is among that, so that saving it again means another try.
pub fn hash_attempt(source: &Source) -> Option<u128> {
    source.tool.as_ref()?;
    let stamp = xxh3_128(&postcard::to_stdvec(&source.stamp).ok()?);
    Some([stamp, hash_file(&source.path)?].into_iter().fold(hash_settings(source), keys::combine))
}

fn hash_settings(source: &Source) -> u128 {
    let settings = keys::of_first_pass(&source.settings);
    let Some(tool) = &source.tool else { return settings };
    let place = xxh3_128(tool.installed.program.as_os_str().as_encoded_bytes());
    [place, tool.installed.fingerprint].into_iter().fold(settings, keys::combine)
}

fn result_still_holds(source: &Source, imported: &Imported, around: &Surroundings) -> bool {
    let is_kept = |path: PathBuf| around.tracker.hash(&path) == Some(imported.hash);
    source.tool.as_ref().is_none_or(|tool| is_kept(tool.result_path(imported.hash)))
}

fn trusted_stamp(source: &Source, surveyed: SystemTime) -> Option<Stamp> {
    source.stamp.is_settled_at(surveyed).then_some(source.stamp)
}

//! The first pass over a whole folder, which reads only what may have changed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use crate::config::{self, Config};
use crate::probe::Probe;
use crate::scan::{self, Source, Stamp};
use crate::source_reader::SourceReader;
use crate::workers::Workers;
use crate::{Diagnostic, Result};

/// What earlier surveys found, by name.
pub type Memory = HashMap<String, Remembered>;

#[derive(Clone, Serialize, Deserialize)]
pub struct Remembered {
    /// `None` unless an edit was sure to change it.
    stamp: Option<Stamp>,
    probe: Arc<Probe>,
}

pub struct Survey {
    /// The sources that could be read, in the pack's order.
    pub sources: Vec<(Source, Arc<Probe>)>,
    pub diagnostics: Vec<Diagnostic>,
    /// The folders, and `pack.toml` if there is one.
    pub other_inputs: Vec<PathBuf>,
    pub link_targets: Vec<PathBuf>,
    started: SystemTime,
}

impl Survey {
    pub fn take(root: &Path, memory: &Memory, workers: &Workers) -> Result<Self> {
        let started = SystemTime::now();
        let Config { mut rules, dialect, warnings: mut diagnostics } = Config::load(root)?;
        let mut scan = workers.pool.install(|| scan::scan(root, &mut rules))?;
        diagnostics.append(&mut scan.diagnostics);

        const WEIGHT_OF_OPENING: u64 = 16 * 1024;
        let weights: Vec<u64> =
            scan.sources.iter().map(|source| source.stamp.size + WEIGHT_OF_OPENING).collect();
        let probe = |source: &Source| match memory.get(&source.name).filter(|known| known.still_holds(source))
        {
            Some(known) => Ok(Arc::clone(&known.probe)),
            None => Probe::take(source, &dialect, &workers.memory).map(Arc::new),
        };
        let probes =
            workers.run("reading", &weights, |(), batch| scan.sources[batch].iter().map(probe).collect())?;

        let mut sources = Vec::with_capacity(probes.len());
        for (source, probe) in scan.sources.into_iter().zip(probes) {
            match probe {
                Ok(probe) => {
                    diagnostics.extend(probe.diagnostics.iter().cloned());
                    sources.push((source, probe));
                }
                Err(error) => diagnostics.push(error.in_file(&source.path)),
            }
        }
        scan.folders.extend(Some(root.join(config::FILE_NAME)).filter(|path| path.exists()));
        Ok(Self {
            sources,
            diagnostics,
            other_inputs: scan.folders,
            link_targets: scan.link_targets,
            started,
        })
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Equal for surveys that give the same pack.
    pub fn fingerprint(&self) -> u128 {
        let mut hasher = Xxh3Default::new();
        for (source, probe) in &self.sources {
            hasher.update(source.name.as_bytes());
            hasher.update(&[0]);
            hasher.update(&probe.source_key().to_le_bytes());
        }
        hasher.digest128()
    }

    pub fn memory(&self) -> Memory {
        let remembered = |(source, probe): &(Source, Arc<Probe>)| {
            (source.name.clone(), Remembered { stamp: self.trusted_stamp(source), probe: Arc::clone(probe) })
        };
        self.sources.iter().map(remembered).collect()
    }

    /// Whether [`memory`](Self::memory) would hold nothing new.
    pub fn is_remembered_in(&self, memory: &Memory) -> bool {
        let is_known = |(source, probe): &(Source, Arc<Probe>)| {
            memory
                .get(&source.name)
                .is_some_and(|it| it.stamp == self.trusted_stamp(source) && Arc::ptr_eq(&it.probe, probe))
        };
        memory.len() == self.sources.len() && self.sources.iter().all(is_known)
    }

    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.other_inputs
            .iter()
            .chain(self.sources.iter().map(|(source, _)| &source.path))
            .map(PathBuf::as_path)
    }

    fn trusted_stamp(&self, source: &Source) -> Option<Stamp> {
        source.stamp.is_settled_at(self.started).then_some(source.stamp)
    }
}

impl Remembered {
    fn still_holds(&self, source: &Source) -> bool {
        let Probe { size, hash, settings_hash, diagnostics, .. } = &*self.probe;
        let has_same_bytes =
            || SourceReader::open(&source.path).and_then(|mut reader| reader.finish(*size)) == Ok(*hash);
        *size == source.stamp.size
            && *settings_hash == source.settings.hash()
            // Warnings name the file as it was reached, which differs once the folder has moved.
            && diagnostics.iter().all(|diagnostic| diagnostic.path() == Some(&source.path))
            && (self.stamp == Some(source.stamp) || has_same_bytes())
    }
}

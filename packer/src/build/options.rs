use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::diagnostic::{Diagnostic, Error, Result};
use crate::source::walk::Links;
use crate::workers::ProgressListener;

/// What [`Build`](crate::Build)'s methods set.
#[derive(Clone, Default)]
pub struct Options {
    pub source: PathBuf,
    /// In place of the folder's `pack.toml`.
    pub config: Option<String>,
    pub profile: Option<String>,
    /// Whether a patch has no profile, even if its base has.
    pub has_no_profile: bool,
    pub is_small: bool,
    pub max_size: Option<u64>,
    pub jobs: usize,
    pub force: bool,
    pub base: Option<PathBuf>,
    pub mounts: Vec<PathBuf>,
    pub emit_rust: Option<PathBuf>,
    pub emit_keys: Option<PathBuf>,
    pub depfile: Option<PathBuf>,
    pub cache: Option<PathBuf>,
    pub cache_size: Option<u64>,
    pub allow_run: bool,
    pub links: Links,
    /// The built-in ones with the caller's own, if it has any.
    pub rule_sets: Option<level_tools::RuleSets>,
    /// How the names of the only files wanted start.
    pub only: Option<Vec<String>>,
    pub is_strict: bool,
    pub cancel: Option<Arc<AtomicBool>>,
    /// Called with an output's path when another build holds its lock.
    pub on_waiting: Option<fn(&Path)>,
    pub progress: Option<ProgressListener>,
}

impl Options {
    /// Fails a strict build that has any.
    pub fn refuse_warnings(&self, warnings: &[Diagnostic]) -> Result<()> {
        if !self.is_strict || warnings.is_empty() {
            return Ok(());
        }
        let error = Diagnostic::error(format!("`--strict` allows no warning, and found {}", warnings.len()));
        let error = error.with_help("mend what the warnings name").in_file(&self.source);
        Err(Error::new([warnings, &[error]].concat()))
    }

    /// The flag that stops programs, if they may be started.
    pub fn permit(&self) -> Option<Arc<AtomicBool>> {
        self.allow_run.then(|| self.cancel.clone().unwrap_or_default())
    }

    /// The packs that a build reads.
    pub fn packs(&self) -> impl Iterator<Item = &PathBuf> {
        self.base.iter().chain(&self.mounts)
    }

    /// The text files that it writes.
    pub fn companions(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.emit_rust, &self.emit_keys, &self.depfile].into_iter().flatten()
    }
}

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::workers::ProgressListener;

/// What [`Build`](crate::Build)'s methods set.
#[derive(Clone, Default)]
pub struct Options {
    pub source: PathBuf,
    pub jobs: usize,
    pub force: bool,
    pub base: Option<PathBuf>,
    pub emit_rust: Option<PathBuf>,
    pub depfile: Option<PathBuf>,
    pub cache: Option<PathBuf>,
    pub cache_limit: Option<u64>,
    pub allow_run: bool,
    pub cancel: Option<Arc<AtomicBool>>,
    /// Called with an output's path when another build holds its lock.
    pub on_waiting: Option<fn(&Path)>,
    pub progress: Option<ProgressListener>,
}

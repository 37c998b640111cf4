use std::path::PathBuf;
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
    pub cancel: Arc<AtomicBool>,
    pub progress: Option<ProgressListener>,
}

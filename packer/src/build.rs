use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::pipeline::Pipeline;
use crate::state::State;
use crate::survey::Memory;
use crate::workers::ProgressListener;
use crate::{Result, Summary};

/// The settings of a build. Everything about the assets themselves is in the folder's `pack.toml`.
///
/// ```no_run
/// let summary = mton_packer::Build::new("assets-src").jobs(4).write("game.mton")?;
/// println!("{summary}");
/// # Ok::<(), mton_packer::Error>(())
/// ```
#[derive(Clone)]
#[must_use = "nothing is built until `write` or `check` is called"]
pub struct Build {
    pub(crate) source: PathBuf,
    pub(crate) jobs: usize,
    pub(crate) force: bool,
    pub(crate) base: Option<PathBuf>,
    pub(crate) emit_rust: Option<PathBuf>,
    pub(crate) depfile: Option<PathBuf>,
    pub(crate) cancel: Arc<AtomicBool>,
    pub(crate) progress: Option<ProgressListener>,
}

impl Build {
    /// A build of everything in this folder.
    pub fn new(source: impl Into<PathBuf>) -> Self {
        let (base, emit_rust, depfile, cancel, progress) = Default::default();
        Self { source: source.into(), jobs: 0, force: false, base, emit_rust, depfile, cancel, progress }
    }

    /// Sets the number of threads. The default, 0, is one for each core. It never changes the result.
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs, ..self }
    }

    /// Ignores the work of earlier builds.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Writes an overlay of only what differs from this pack.
    pub fn base(self, pack: impl Into<PathBuf>) -> Self {
        Self { base: Some(pack.into()), ..self }
    }

    /// Also writes a Rust file with a constant for each asset, if that file would change.
    pub fn emit_rust(self, file: impl Into<PathBuf>) -> Self {
        Self { emit_rust: Some(file.into()), ..self }
    }

    /// Also writes the list of inputs that Make and Ninja read.
    pub fn depfile(self, file: impl Into<PathBuf>) -> Self {
        Self { depfile: Some(file.into()), ..self }
    }

    /// Stops soon after another thread sets this flag, leaving the earlier pack as it was.
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: flag, ..self }
    }

    /// Reports progress, from any of the build's threads. The listener gets the name of the stage, the work
    /// done in it and the whole of that work, in units that mean something only as a ratio.
    pub fn on_progress(self, listener: impl Fn(&'static str, u64, u64) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(listener)), ..self }
    }

    /// Builds the pack, decoding only what has changed since it was last built.
    ///
    /// Fails with every bad source at once, or if the pack can't be written. The earlier pack stays whole.
    pub fn write(&self, pack: impl AsRef<Path>) -> Result<Summary> {
        let (pack, pipeline) = (pack.as_ref(), Pipeline::start(self, Some(pack.as_ref()))?);
        let state = if self.force { State::default() } else { State::load(pack) };
        pipeline.publish(&pipeline.survey(&state.memory, Some(pack))?, pack, &state, Vec::new())
    }

    /// Reports all that [`write`](Self::write) would of the sources, and writes nothing.
    pub fn check(&self) -> Result<Summary> {
        let pipeline = Pipeline::start(self, None)?;
        pipeline.check(&pipeline.survey(&Memory::new(), None)?, &[])
    }
}

impl fmt::Debug for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Build")
            .field("source", &self.source)
            .field("base", &self.base)
            .finish_non_exhaustive()
    }
}

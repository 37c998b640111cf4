use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::options::Options;
use super::pipeline::Pipeline;
use super::state::State;
use super::summary::Summary;
use crate::diagnostic::Result;
use crate::source::walk::Links;
use crate::survey::Memory;

/// The settings of a build. Everything about the assets themselves is in the folder's `pack.toml`.
///
/// ```no_run
/// let summary = mton_packer::Build::new("assets-src").jobs(4).write("game.mton")?;
/// println!("{summary}");
/// # Ok::<(), mton_packer::Error>(())
/// ```
#[derive(Clone)]
#[must_use = "nothing is built until `write` or `check` is called"]
pub struct Build(pub(crate) Options);

impl Build {
    /// A build of everything in this folder.
    pub fn new(source: impl Into<PathBuf>) -> Self {
        Self(Options { source: source.into(), ..Options::default() })
    }

    /// Adds the rules under `[[profile.NAME.rule]]` after the others. The build fails if there is no such profile.
    pub fn profile(self, name: impl Into<String>) -> Self {
        Self(Options { profile: Some(name.into()), ..self.0 })
    }

    /// Builds a patch with no profile. Otherwise it takes its [base](Self::base)'s, unless it is given one.
    pub fn no_profile(self) -> Self {
        Self(Options { profile: None, has_no_profile: true, ..self.0 })
    }

    /// Stores each asset in the smallest form that loses nothing, unless a rule says otherwise. A patch on such a pack,
    /// and a mod for it, are small too. The game needs pack-runtime's features `compress` and `stream`.
    pub fn small(self, is_small: bool) -> Self {
        Self(Options { is_small, ..self.0 })
    }

    /// Fails, naming what takes the room, if the pack would have more bytes than this. The earlier pack then stays.
    pub fn max_size(self, bytes: u64) -> Self {
        Self(Options { max_size: Some(bytes), ..self.0 })
    }

    /// Sets the number of threads. The default, 0, is one for each core. It never changes the result.
    pub fn jobs(self, jobs: usize) -> Self {
        Self(Options { jobs, ..self.0 })
    }

    /// Ignores the work of earlier builds.
    pub fn force(self, force: bool) -> Self {
        Self(Options { force, ..self.0 })
    }

    /// Writes an overlay of only what differs from this pack.
    pub fn base(self, pack: impl Into<PathBuf>) -> Self {
        Self(Options { base: Some(pack.into()), ..self.0 })
    }

    /// Builds a mod or a DLC over this pack. The sources may refer to its assets, and those that are as in it are left
    /// out. The first such pack's rules apply where the folder's own are silent.
    pub fn mount(mut self, pack: impl Into<PathBuf>) -> Self {
        self.0.mounts.push(pack.into());
        self
    }

    /// Also writes a constant that finds each asset by name, if that file would change: in Rust for `.rs`, and
    /// in C for `.h`.
    pub fn emit_keys(self, file: impl Into<PathBuf>) -> Self {
        Self(Options { emit_keys: Some(file.into()), ..self.0 })
    }

    /// Also writes a Rust file with a constant for each asset's index, if that file would change.
    pub fn emit_rust(self, file: impl Into<PathBuf>) -> Self {
        Self(Options { emit_rust: Some(file.into()), ..self.0 })
    }

    /// Also writes the list of inputs that Make and Ninja read.
    pub fn depfile(self, file: impl Into<PathBuf>) -> Self {
        Self(Options { depfile: Some(file.into()), ..self.0 })
    }

    /// Keeps costly results in this folder, by their contents, for any checkout or machine to use.
    pub fn cache(self, folder: impl Into<PathBuf>) -> Self {
        Self(Options { cache: Some(folder.into()), ..self.0 })
    }

    /// Sets the [cache](Self::cache)'s size in bytes, past which its least used entries go. The default is 4 GiB.
    pub fn cache_size(self, bytes: u64) -> Self {
        Self(Options { cache_size: Some(bytes), ..self.0 })
    }

    /// Lets the folder's `run` rules start programs. Without this they are an error, since the folder may be
    /// a stranger's.
    pub fn allow_run(self, allow_run: bool) -> Self {
        Self(Options { allow_run, ..self.0 })
    }

    /// Checks the levels that name these rules, and replays their solutions, on every build.
    pub fn rule_set(self, rule_set: impl level_tools::RuleSet + Send + Sync + 'static) -> Self {
        let earlier = self.0.rule_sets.clone().unwrap_or_else(puzzle_rules::rule_sets);
        Self(Options { rule_sets: Some(earlier.with(rule_set)), ..self.0 })
    }

    /// Follows links that lead out of the folder. Without this they are an error, since a stranger's could lead to
    /// any file of yours.
    pub fn allow_links(self, allow_links: bool) -> Self {
        Self(Options { links: if allow_links { Links::Anywhere } else { Links::Inside }, ..self.0 })
    }

    /// Fails if there is any warning.
    pub fn strict(self, is_strict: bool) -> Self {
        Self(Options { is_strict, ..self.0 })
    }

    /// Stops soon after another thread sets this flag, leaving the earlier pack as it was.
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self(Options { cancel: Some(flag), ..self.0 })
    }

    /// Reports progress, from any of the build's threads. The listener gets the name of the stage, the work
    /// done in it and the whole of that work, in units that mean something only as a ratio.
    pub fn on_progress(self, listener: impl Fn(&'static str, u64, u64) + Send + Sync + 'static) -> Self {
        Self(Options { progress: Some(Arc::new(listener)), ..self.0 })
    }

    /// Builds the pack, decoding only what has changed since it was last built.
    ///
    /// Fails with every bad source at once, or if the pack can't be written. The earlier pack stays whole.
    pub fn write(&self, pack: impl AsRef<Path>) -> Result<Summary> {
        let (pack, pipeline) = (pack.as_ref(), Pipeline::start(&self.0, Some(pack.as_ref()))?);
        let state = if self.0.force { State::default() } else { State::load(pack) };
        let survey = pipeline.survey(&state.memory)?;
        if !survey.has_errors() {
            self.0.refuse_warnings(&survey.diagnostics)?;
        }
        let summary = pipeline.publish(&survey, pack, &state, Vec::new())?;
        self.0.refuse_warnings(summary.warnings()).map(|()| summary)
    }

    /// Reports all that [`write`](Self::write) would of the sources, and writes nothing.
    pub fn check(&self) -> Result<Summary> {
        let pipeline = Pipeline::start(&self.0, None)?;
        let summary = pipeline.check(&pipeline.survey(&Memory::default())?, &[])?;
        self.0.refuse_warnings(summary.warnings()).map(|()| summary)
    }
}

impl fmt::Debug for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Build")
            .field("source", &self.0.source)
            .field("base", &self.0.base)
            .finish_non_exhaustive()
    }
}

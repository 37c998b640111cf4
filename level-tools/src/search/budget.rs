//! What a search may spend, and how it ends.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// What one search may spend. The default is 10 seconds and 1 GiB.
///
/// ```
/// let limits = level_tools::Limits::default().with_time(std::time::Duration::from_secs(60));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Limits {
    time: Duration,
    memory: usize,
}

/// How a search ended. These three cover every search, so a `match` needs no other arm.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[must_use]
pub enum Outcome<Move> {
    /// These moves win, and no fewer do.
    Solved(Vec<Move>),
    /// No moves win.
    Unsolvable,
    /// The search reached a limit before it knew.
    GaveUp(Limit),
}

/// Which of its [`Limits`] a search reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Limit {
    /// Its time.
    Time,
    /// Its memory.
    Memory,
    /// None of them: another thread [stopped it](crate::Rules::solve_from).
    Cancelled,
    /// None of them: the rules gave different results for the same state and move.
    Unsteady,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(10), memory: 1 << 30 }
    }
}

impl Limits {
    /// Sets the time, as a clock on the wall measures it. In a browser only the memory is limited.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// Its time.
    pub fn time(self) -> Duration {
        self.time
    }

    /// Its memory, in bytes.
    pub fn memory(self) -> usize {
        self.memory
    }

    /// Sets the memory for the states that the search remembers, in bytes.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }
}

impl<Move> Outcome<Move> {
    /// With each move changed.
    pub fn map<Other>(self, change: impl FnMut(Move) -> Other) -> Outcome<Other> {
        match self {
            Self::Solved(moves) => Outcome::Solved(moves.into_iter().map(change).collect()),
            Self::Unsolvable => Outcome::Unsolvable,
            Self::GaveUp(limit) => Outcome::GaveUp(limit),
        }
    }
}

/// How far a search went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SearchProgress {
    /// The states that it met.
    pub states: usize,
    /// No solution has fewer moves than this.
    pub fewest_moves: usize,
}

impl std::fmt::Display for SearchProgress {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "after {} positions", self.states)?;
        if self.fewest_moves > 1 {
            write!(f, " and no win in under {} moves", self.fewest_moves)
        } else {
            Ok(())
        }
    }
}

/// The [`Limits`] of a search that has begun, and its [`SearchProgress`].
#[derive(Clone, Debug)]
pub struct Budget<'a> {
    /// `None` in a browser, where the standard library has no clock.
    started: Option<Instant>,
    limits: Limits,
    cancel: &'a AtomicBool,
    progress: Cell<SearchProgress>,
}

impl<'a> Budget<'a> {
    /// Starts the clock. The search gives up soon after another thread sets `cancel`.
    pub fn start(limits: Limits, cancel: &'a AtomicBool) -> Self {
        let has_clock = !cfg!(all(target_family = "wasm", target_os = "unknown"));
        Self { started: has_clock.then(Instant::now), limits, cancel, progress: Cell::default() }
    }

    /// The same, with at most this much memory.
    #[must_use]
    pub fn with_memory(&self, bytes: usize) -> Self {
        Self { limits: self.limits.with_memory(self.limits.memory.min(bytes)), ..self.clone() }
    }

    /// Its limits, less the time that has gone.
    pub(crate) fn left(&self) -> Limits {
        let gone = self.started.map_or(Duration::ZERO, |started| started.elapsed());
        self.limits.with_time(self.limits.time.saturating_sub(gone))
    }

    pub(crate) fn cancel_flag(&self) -> &'a AtomicBool {
        self.cancel
    }

    pub(crate) fn untimed(&self) -> Self {
        Self { started: None, ..self.clone() }
    }

    /// # Errors
    ///
    /// If the time is up, or the search is cancelled.
    pub fn check_time(&self) -> Result<(), Limit> {
        if self.cancel.load(Relaxed) {
            return Err(Limit::Cancelled);
        }
        let is_late = self.started.is_some_and(|started| started.elapsed() >= self.limits.time);
        if is_late { Err(Limit::Time) } else { Ok(()) }
    }

    /// Whether a search may hold this many bytes.
    pub fn allows(&self, bytes: usize) -> bool {
        bytes <= self.limits.memory
    }

    /// Notes how many states the search holds.
    ///
    /// # Errors
    ///
    /// If it has reached any limit. States are numbered in 32 bits.
    pub fn check(&self, bytes: usize, states: usize) -> Result<(), Limit> {
        self.progress.update(|so_far| SearchProgress { states: so_far.states.max(states), ..so_far });
        if !self.allows(bytes) || states > i32::MAX as usize { Err(Limit::Memory) } else { self.check_time() }
    }

    /// Notes that no solution has fewer moves than this.
    pub fn rule_out(&self, moves: usize) {
        self.progress
            .update(|so_far| SearchProgress { fewest_moves: so_far.fewest_moves.max(moves), ..so_far });
    }

    /// What has been noted.
    pub fn progress(&self) -> SearchProgress {
        self.progress.get()
    }
}

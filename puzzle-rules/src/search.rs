//! What every search shares, and the one that works for any rules.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use hashbrown::hash_table::{Entry, HashTable};

use crate::Rules;

/// What one search may spend. The default is 10 seconds and 1 GiB.
///
/// ```
/// let limits = puzzle_rules::Limits::default().with_time(std::time::Duration::from_secs(60));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    time: Duration,
    memory: usize,
}

/// How a search ended. These three cover every search, so a `match` needs no other arm.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// Its time.
    Time,
    /// Its memory.
    Memory,
    /// None of them: another thread [stopped it](crate::Puzzle::solve_from).
    Cancelled,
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

    /// Sets the memory for the states that the search remembers, in bytes.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }
}

pub(crate) struct Budget<'a> {
    /// `None` in a browser, where the standard library has no clock.
    started: Option<Instant>,
    limits: Limits,
    cancel: Option<&'a AtomicBool>,
}

impl<'a> Budget<'a> {
    pub fn start(limits: Limits, cancel: Option<&'a AtomicBool>) -> Self {
        let has_clock = !cfg!(all(target_family = "wasm", target_os = "unknown"));
        Self { started: has_clock.then(Instant::now), limits, cancel }
    }

    pub fn check_time(&self) -> Result<(), Limit> {
        if self.cancel.is_some_and(|flag| flag.load(Relaxed)) {
            return Err(Limit::Cancelled);
        }
        let is_late = self.started.is_some_and(|started| started.elapsed() >= self.limits.time);
        if is_late { Err(Limit::Time) } else { Ok(()) }
    }

    pub fn allows(&self, bytes: usize) -> bool {
        bytes <= self.limits.memory
    }

    /// `nodes` is checked too, because they are numbered in 32 bits.
    pub fn check(&self, bytes: usize, nodes: usize) -> Result<(), Limit> {
        if !self.allows(bytes) || nodes > i32::MAX as usize { Err(Limit::Memory) } else { self.check_time() }
    }
}

/// A hash table's bytes for each of its 32-bit entries, at worst: while it moves to a larger allocation.
pub(crate) const TABLE_ENTRY_BYTES: usize = 18;

pub(crate) fn breadth_first<R: Rules + ?Sized>(
    rules: &R,
    mut start: R::State,
    budget: &Budget,
) -> Outcome<R::Move> {
    struct Node<State, Move> {
        state: State,
        came_by: Option<(u32, Move)>,
    }

    let hasher = hashbrown::DefaultHashBuilder::default();
    if rules.is_won(&start) {
        return Outcome::Solved(Vec::new());
    }
    rules.normalize(&mut start);
    let mut seen = HashTable::new();
    seen.insert_unique(hasher.hash_one(&start), 0_u32, |_| 0);
    let mut nodes = vec![Node { state: start, came_by: None }];
    let (mut parent, mut bytes) = (0, 0);
    while parent < nodes.len() {
        if let Err(limit) = budget.check(bytes, nodes.len()) {
            return Outcome::GaveUp(limit);
        }
        for &how in rules.moves() {
            let Some(mut state) = rules.step(&nodes[parent].state, how) else { continue };
            let came_by = Some((parent as u32, how));
            if rules.is_won(&state) {
                let back = std::iter::successors(came_by, |&(node, _)| nodes[node as usize].came_by);
                let mut moves: Vec<_> = back.map(|(_, how)| how).collect();
                moves.reverse();
                return Outcome::Solved(moves);
            }
            rules.normalize(&mut state);
            let state_of = |&node: &u32| &nodes[node as usize].state;
            let rehash = |node: &u32| hasher.hash_one(state_of(node));
            if let Entry::Vacant(entry) =
                seen.entry(hasher.hash_one(&state), |node| *state_of(node) == state, rehash)
            {
                entry.insert(nodes.len() as u32);
                bytes += size_of::<Node<R::State, R::Move>>() + TABLE_ENTRY_BYTES + rules.heap_bytes(&state);
                nodes.push(Node { state, came_by });
            }
        }
        parent += 1;
    }
    Outcome::Unsolvable
}

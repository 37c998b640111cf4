//! The threads of a build, and the memory that they share.

use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::diagnostic::{Diagnostic, Error, Result};
use crate::limits;

/// Takes the stage's name, the work done and the whole of it.
pub type ProgressListener = Arc<dyn Fn(&'static str, u64, u64) + Send + Sync>;

pub struct Workers {
    pub pool: rayon::ThreadPool,
    pub memory: MemoryBudget,
    cancel: Option<Arc<AtomicBool>>,
    /// Lets the last build of `watch` finish though Ctrl-C was pressed. No program starts for it.
    pub is_winding_up: bool,
    /// Set once Ctrl-C has kept a converter, or the rules' program, from finishing.
    pub has_stopped_a_program: AtomicBool,
    progress: Option<ProgressListener>,
}

impl Workers {
    /// Zero jobs means one for each core.
    pub fn new(
        jobs: usize,
        cancel: Option<Arc<AtomicBool>>,
        progress: Option<ProgressListener>,
    ) -> Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build().map_err(|error| {
            Diagnostic::error(format!("cannot start threads: {error}")).with_help("run fewer jobs with `-j`")
        })?;
        Ok(Self {
            pool,
            memory: MemoryBudget::new(limits::MEMORY_BUDGET),
            cancel,
            is_winding_up: false,
            has_stopped_a_program: false.into(),
            progress,
        })
    }

    pub fn is_cancelled(&self) -> bool {
        self.should_stop_programs() && !self.is_winding_up
    }

    pub fn cancel_flag(&self) -> Arc<AtomicBool> {
        self.cancel.clone().unwrap_or_default()
    }

    pub fn should_stop_programs(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed))
    }

    #[cfg(unix)]
    pub fn can_be_cancelled(&self) -> bool {
        self.cancel.is_some()
    }

    /// Runs `work` over runs of neighbouring items, the heaviest first, and gives its results in the
    /// items' order. Each thread keeps one `Scratch`.
    pub fn run<Scratch: Default, Done: Send>(
        &self,
        stage: &'static str,
        weights: &[u64],
        work: impl Fn(&mut Scratch, Range<usize>) -> Vec<Done> + Sync,
    ) -> Result<Vec<Done>> {
        self.run_metered(stage, weights, |scratch, items, _| work(scratch, items))
    }

    /// As [`run`](Self::run), for work so long that it tells how far it has come.
    pub fn run_metered<Scratch: Default, Done: Send>(
        &self,
        stage: &'static str,
        weights: &[u64],
        work: impl Fn(&mut Scratch, Range<usize>, &Meter) -> Vec<Done> + Sync,
    ) -> Result<Vec<Done>> {
        let total = weights.iter().sum();
        let batches = batches(weights, total / (self.pool.current_num_threads() as u64 * 64));
        let (next, finished) = (AtomicUsize::new(0), Mutex::new(0));
        let report = |weight: u64| {
            if let Some(listener) = &self.progress {
                // Held through the call, so that the listener never sees the count go back.
                let mut finished = finished.lock().unwrap_or_else(PoisonError::into_inner);
                *finished += weight;
                listener(stage, *finished, total);
            }
        };
        let by_thread = self.pool.broadcast(|_| {
            let (mut scratch, mut results) = (Scratch::default(), Vec::new());
            while let Some((items, weight)) =
                batches.get(next.fetch_add(1, Relaxed)).filter(|_| !self.is_cancelled())
            {
                let meter = Meter { workers: self, report: &report, left: AtomicU64::new(*weight) };
                results.push((items.start, work(&mut scratch, items.clone(), &meter)));
                report(meter.left.into_inner());
            }
            results
        });
        if self.is_cancelled() {
            return Err(Error::cancelled());
        }
        let mut results: Vec<_> = by_thread.into_iter().flatten().collect();
        results.sort_unstable_by_key(|(start, _)| *start);
        Ok(results.into_iter().flat_map(|(_, done)| done).collect())
    }
}

/// Counts off one batch's weight while it is being worked on, from any thread.
pub struct Meter<'a> {
    workers: &'a Workers,
    report: &'a (dyn Fn(u64) + Sync),
    left: AtomicU64,
}

impl Meter<'_> {
    pub fn advance(&self, weight: u64) {
        let before = self.left.update(Relaxed, Relaxed, |left| left.saturating_sub(weight));
        (self.report)(weight.min(before));
    }

    /// Fails once the build is cancelled.
    pub fn go_on(&self) -> io::Result<()> {
        if self.workers.is_cancelled() { Err(stopped()) } else { Ok(()) }
    }
}

pub fn stopped() -> io::Error {
    io::Error::other("the build has stopped")
}

/// Light items go together, so that neighbours in the pack are written in one call.
fn batches(weights: &[u64], most: u64) -> Vec<(Range<usize>, u64)> {
    let mut batches: Vec<(Range<usize>, u64)> = Vec::new();
    for (at, &weight) in weights.iter().enumerate() {
        match batches.last_mut() {
            Some((items, total)) if *total + weight <= most => {
                (items.end, *total) = (at + 1, *total + weight)
            }
            _ => batches.push((at..at + 1, weight)),
        }
    }
    batches.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight.max(most)));
    batches
}

/// Keeps many threads with many huge pictures from holding them all at once.
pub struct MemoryBudget {
    limit: u64,
    in_use: Mutex<u64>,
    released: Condvar,
}

pub struct Reservation<'a>(&'a MemoryBudget, u64);

impl MemoryBudget {
    fn new(limit: u64) -> Self {
        Self { limit, in_use: Mutex::new(0), released: Condvar::new() }
    }

    /// Waits until there is room. A thread must hold one reservation at a time.
    pub fn reserve(&self, bytes: u64) -> Reservation<'_> {
        self.reserve_while(bytes, || false)
    }

    /// As [`reserve`](Self::reserve), and meanwhile takes on the pool's other jobs, such as the strips of a picture
    /// that is in the way. None of those may reserve memory.
    pub fn reserve_helping(&self, bytes: u64) -> Reservation<'_> {
        self.reserve_while(bytes, || rayon::yield_now() == Some(rayon::Yield::Executed))
    }

    fn reserve_while(&self, bytes: u64, found_other_work: impl Fn() -> bool) -> Reservation<'_> {
        // Small jobs are bounded by the number of threads, and needn't wait for a huge one.
        if bytes < self.limit / 512 {
            return Reservation(self, 0);
        }
        let (bytes, mut patience) = (bytes.min(self.limit), Duration::ZERO);
        loop {
            let in_use = self.in_use.lock().unwrap_or_else(PoisonError::into_inner);
            let is_full = |in_use: &mut u64| *in_use + bytes > self.limit;
            let waited = self.released.wait_timeout_while(in_use, patience, is_full);
            let (mut in_use, _) = waited.unwrap_or_else(PoisonError::into_inner);
            if !is_full(&mut in_use) {
                *in_use += bytes;
                return Reservation(self, bytes);
            }
            drop(in_use);
            patience = if found_other_work() { Duration::ZERO } else { Duration::from_millis(10) };
        }
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        if self.1 > 0 {
            *self.0.in_use.lock().unwrap_or_else(PoisonError::into_inner) -= self.1;
            self.0.released.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heavy_items_start_first_and_light_ones_keep_their_order() {
        assert_eq!(
            batches(&[1, 2, 50, 4, 4, 4, 90], 10),
            [(6..7, 90), (2..3, 50), (0..2, 3), (3..5, 8), (5..6, 4)]
        );
    }

    #[test]
    fn many_threads_never_hold_more_than_the_budget() {
        let (budget, held, most) = (MemoryBudget::new(1024), AtomicU64::new(0), AtomicU64::new(0));
        std::thread::scope(|scope| {
            for bytes in [400, 5000].repeat(16) {
                let (budget, held, most) = (&budget, &held, &most);
                scope.spawn(move || {
                    let _reservation = budget.reserve(bytes);
                    most.fetch_max(held.fetch_add(bytes, Relaxed) + bytes, Relaxed);
                    std::thread::yield_now();
                    held.fetch_sub(bytes, Relaxed);
                });
            }
        });
        assert_eq!(most.into_inner(), 5000, "a job over the budget runs, and runs alone");
    }
}

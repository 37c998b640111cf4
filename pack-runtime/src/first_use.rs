//! Remembers which parts of a file have passed their CRC, so that each is read for that only once.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// One bit for each part. Threads that race only repeat a check, and no bit guards other memory.
#[derive(Default)]
pub(crate) struct Passed(Box<[AtomicU64]>);

impl Passed {
    pub fn none_of(parts: usize) -> Self {
        Self((0..parts.div_ceil(64)).map(|_| AtomicU64::new(0)).collect())
    }

    #[inline]
    pub fn has(&self, part: usize) -> bool {
        self.0.get(part / 64).is_some_and(|word| word.load(Relaxed) >> (part % 64) & 1 != 0)
    }

    pub fn add(&self, part: usize) {
        if let Some(word) = self.0.get(part / 64) {
            word.fetch_or(1 << (part % 64), Relaxed);
        }
    }

    pub fn add_all(&self) {
        self.0.iter().for_each(|word| word.store(u64::MAX, Relaxed));
    }
}

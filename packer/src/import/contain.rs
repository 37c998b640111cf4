use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use crate::diagnostic::{Diagnostic, damaged};

thread_local! {
    static IS_CONTAINED: Cell<bool> = const { Cell::new(false) };
}

/// Keeps a fault in another crate's decoder from ending the build, so that the file is named like any other.
pub fn panics<T>(call: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    let before = IS_CONTAINED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(call));
    IS_CONTAINED.set(before);
    outcome.map_err(|_| damaged("it does not decode"))
}

/// Whether a panic on this thread would be contained.
pub fn is_active() -> bool {
    IS_CONTAINED.get()
}

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::diagnostic::{Diagnostic, damaged};

thread_local! {
    static IS_CONTAINED: Cell<bool> = const { Cell::new(false) };
}

/// Keeps a fault in another crate's decoder from ending the build, so that the file is named like any other.
pub fn panics<T>(call: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    static SILENCED: Once = Once::new();
    SILENCED.call_once(silence_contained_panics);
    let before = IS_CONTAINED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(call));
    IS_CONTAINED.set(before);
    outcome.map_err(|_| damaged("it does not decode"))
}

/// Any other panic is reported as it was.
fn silence_contained_panics() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !IS_CONTAINED.get() {
            report(panic);
        }
    }));
}

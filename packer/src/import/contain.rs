use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::diagnostic::{Diagnostic, damaged};

/// Keeps a fault in another crate's decoder from ending the build, so that the file is named like any other.
pub fn panics<T>(call: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|_| damaged("it does not decode"))
}

//! Errors and warnings, and the wording that many of them share.

mod error;
mod message;
mod words;

pub(crate) use error::Failure;
pub use error::{Error, Result};
pub use message::Diagnostic;
pub(crate) use message::{Excerpt, printable, stored, stored_one};
pub(crate) use words::{
    RESTORE, changed_during_build, counted, damaged, needs_feature, over_limit, too_many_assets, truncated,
    unreadable, wrong_length,
};

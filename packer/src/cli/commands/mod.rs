//! The commands that work on loose files.

mod check;
mod convert;
mod init;
mod save;
mod solve;

pub use check::{check, present_check};
pub use convert::convert;
pub use init::init;
pub use save::{dump_save, verify_save, write_save};
pub use solve::solve;

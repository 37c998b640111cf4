//! Where outputs may go, how they replace what is there, and the files that go with a pack.

mod constants;
pub mod depfile;
pub mod emit_keys;
pub mod emit_rust;
pub mod guard;
mod members;
pub mod staged;
pub mod watch_lock;
mod words;

//! Carries out a plan: payloads in parallel, each straight to its place, and then the table.

mod copier;
mod direct;
mod positioned;
mod produce;
mod sink;
mod spool;
mod table;
mod writeback;
mod writer;

pub use writer::{Destination, Writer, Written};

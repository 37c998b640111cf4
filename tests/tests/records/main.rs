//! Whose record is whose, through mods, edits, downgrades and merges.

mod edits;
mod golden;
mod golden_named;
mod model;
mod mods;
mod progress;
mod support;

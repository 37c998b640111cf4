//! Whose record is whose, through mods, edits, downgrades and merges.

mod edits;
mod golden;
mod model;
mod mods;
mod progress;
mod support;

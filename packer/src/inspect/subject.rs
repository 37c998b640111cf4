//! What the commands need of each kind of asset.

use std::io::Write;

use pack_runtime::Pack;

use super::drawing::Drawing;
use super::pixels::PageCache;
use crate::diagnostic::{Failure, Result};

pub trait Inspect {
    /// A few words for a table.
    fn summary(&self, pack: &Pack) -> String;

    /// The members that `list --json` gives this kind.
    fn listing(&self, pack: &Pack) -> serde_json::Value;

    /// What the game gets, with JSON for what is parsed.
    fn write(&self, out: &mut dyn Write) -> Result<(), Failure>;

    fn write_stored(&self, _pack: &Pack, out: &mut dyn Write) -> Result<(), Failure> {
        self.write(out)
    }

    /// `None` if the kind can't be drawn.
    fn draw(&self, _pack: &Pack, _scale: f32) -> Option<Result<Drawing>> {
        None
    }

    /// Of the file that [`export`](Self::export) writes. `None` keeps the asset's own.
    fn extension(&self) -> Option<&'static str> {
        Some("json")
    }

    /// A file that other programs can open.
    fn export(&self, _pages: &mut PageCache, out: &mut dyn Write) -> Result<(), Failure> {
        self.write(out)
    }
}

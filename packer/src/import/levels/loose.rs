use std::ops::Deref;
use std::path::Path;

use crate::diagnostic::Result;

/// The levels of one file, under the packer's own rule sets. A game that needs no more of the packer uses
/// [`level_tools::LooseLevels`].
#[derive(Clone, Debug)]
pub struct LooseLevels(level_tools::LooseLevels);

impl LooseLevels {
    /// As [`level_tools::LooseLevels::read`].
    pub fn read(path: impl AsRef<Path>, is_taken: impl Fn(&str) -> bool) -> Result<Self> {
        level_tools::LooseLevels::read(path, &puzzle_rules::rule_sets(), is_taken).map(Self)
    }
}

impl Deref for LooseLevels {
    type Target = level_tools::LooseLevels;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

//! What the solver finds of loose levels. No build has checked them, so their `par` may be from before an edit.

use std::collections::HashMap;

use pack_runtime::Level;
use puzzle_rules::{Outcome, Play, Puzzle};

use crate::advice::Search;

/// A larger level isn't searched unless the player asks for a hint.
const MOST_CELLS: u32 = 64 * 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Proof {
    Par(u32),
    Unsolvable,
    Unknown,
}

/// By the levels' gameplay hashes.
#[derive(Default)]
pub struct Proofs {
    found: HashMap<u64, Proof>,
    running: Option<(u64, Search)>,
}

impl Proofs {
    /// To be called each frame with the level that is being played.
    pub fn work_on(&mut self, level: &Level) {
        let hash = level.gameplay_hash();
        if !is_loose(level) || self.found.contains_key(&hash) || level.width() * level.height() > MOST_CELLS {
            return;
        }
        let Some((_, search)) = self.running.as_ref().filter(|(searched, _)| *searched == hash) else {
            self.running = Puzzle::new(level).ok().map(|puzzle| (hash, Search::start(&Play::new(puzzle))));
            return;
        };
        self.found.extend(search.poll().map(|outcome| match outcome {
            Outcome::Solved(moves) => (hash, Proof::Par(moves.len() as u32)),
            Outcome::Unsolvable => (hash, Proof::Unsolvable),
            Outcome::GaveUp(_) => (hash, Proof::Unknown),
        }));
    }

    pub fn of(&self, level: &Level) -> Proof {
        match is_loose(level) {
            true => self.found.get(&level.gameplay_hash()).copied().unwrap_or(Proof::Unknown),
            false => level.par().map_or(Proof::Unknown, Proof::Par),
        }
    }

    pub fn par(&self, level: &Level) -> Option<u32> {
        if let Proof::Par(par) = self.of(level) { Some(par) } else { None }
    }
}

fn is_loose(level: &Level) -> bool {
    level.asset().is_none()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::loose::LooseFile;

    #[test]
    fn a_loose_level_has_the_solvers_par_and_not_the_one_that_is_written() {
        let folder = tempfile::tempdir().unwrap();
        for (grid, expected) in [("1.#.G", Proof::Par(2)), ("1.W.G", Proof::Unsolvable)] {
            let path = folder.path().join("a.lvl");
            std::fs::write(&path, format!("par: 9\ngrid:\n{grid}\n")).unwrap();
            let (file, mut proofs) = (LooseFile::open(&path, |_| false).unwrap(), Proofs::default());
            let (_, level) = file.levels().next().unwrap();
            while proofs.found.is_empty() {
                assert_eq!(proofs.par(&level), None);
                proofs.work_on(&level);
            }
            assert!(proofs.of(&level) == expected, "{grid}");
        }
    }
}

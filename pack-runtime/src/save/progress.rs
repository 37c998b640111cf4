//! Which levels are done, and how well.

use lbp_save::Save;

use super::{LevelMap, Stage};
use crate::{Level, Pack};

/// A puzzle game's record of wins, to be a field of its profile at any data version.
///
/// It is kept by level id, as a [`LevelMap`] is, so adding, reordering, renaming and removing
/// levels loses nothing.
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// let mut progress = pack_runtime::save::Progress::new();
/// progress.record_win(&pack.level(0)?, 4, "rdrd");
/// for (level, done) in progress.levels(&pack) {
///     println!("{}: best {:?}, par {:?}", level.title(), done.best_moves, level.par());
/// }
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Save, Clone, Debug, Default, PartialEq, Eq)]
#[save(tagged)]
pub struct Progress {
    #[save]
    completed: LevelMap<Completion>,
}

#[derive(Save, Clone, Debug, Default, PartialEq, Eq)]
#[save(tagged, all)]
struct Completion {
    best: Option<Best>,
}

#[derive(Save, Clone, Debug, Default, PartialEq, Eq)]
#[save(tagged, all)]
struct Best {
    moves: u32,
    solution: String,
    gameplay_hash: u64,
}

/// What [`Progress`] knows of one level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelProgress<'a> {
    /// Whether it has ever been won.
    pub completed: bool,
    /// The fewest moves of a recorded win.
    pub best_moves: Option<u32>,
    /// The moves of that win.
    pub best_solution: Option<&'a str>,
    /// Whether the level's gameplay has changed since that win, which may no longer be possible.
    pub outdated: bool,
}

impl Progress {
    /// No level won.
    pub fn new() -> Self {
        Self::default()
    }

    /// One level's progress: `progress.get(&pack.level(index)?)`.
    pub fn get(&self, level: &impl Stage) -> LevelProgress<'_> {
        let completion = self.completed.get(level);
        let best = completion.and_then(|completion| completion.best.as_ref());
        LevelProgress {
            completed: completion.is_some(),
            best_moves: best.map(|best| best.moves),
            best_solution: best.map(|best| best.solution.as_str()),
            outdated: best.is_some_and(|best| best.gameplay_hash != level.identify().gameplay_hash),
        }
    }

    /// Every level of the pack, in play order, with its progress.
    pub fn levels<'a>(
        &'a self,
        pack: &'a Pack,
    ) -> impl ExactSizeIterator<Item = (Level<'a>, LevelProgress<'a>)> {
        pack.levels_in_play_order().map(|level| (level, self.get(&level)))
    }

    /// Marks the level completed, and tells whether this win is its new best.
    /// Any win replaces an [outdated](LevelProgress::outdated) one.
    pub fn record_win(&mut self, level: &impl Stage, moves: u32, solution: &str) -> bool {
        let gameplay_hash = level.identify().gameplay_hash;
        let best = &mut self.completed.get_or_default(level).best;
        let is_best = best.as_ref().is_none_or(|old| old.gameplay_hash != gameplay_hash || moves < old.moves);
        if is_best {
            *best = Some(Best { moves, solution: solution.to_owned(), gameplay_hash });
        }
        is_best
    }

    /// Marks the level completed and leaves its best alone, for a win that should set no record.
    pub fn mark_completed(&mut self, level: &impl Stage) {
        self.completed.get_or_default(level);
    }

    /// Forgets that the level was ever won.
    pub fn forget(&mut self, level: &impl Stage) {
        self.completed.remove(level);
    }
}

//! Which levels are done, and how well.

use lbp_save::{Archive, Result, Save};

use super::{LevelMap, Stage};
use crate::identity::Identity;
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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Completion {
    best: Option<Best>,
    /// The bests of the level's other versions, latest first, for a player who goes back to one.
    earlier: Vec<Best>,
}

const MOST_EARLIER_BESTS: usize = 8;

impl Save for Completion {
    const TAGGED: bool = true;

    fn save(&mut self, archive: &mut Archive<'_>) -> Result<()> {
        archive.add(0, "best", &mut self.best)?;
        archive.add(0, "$earlier", &mut self.earlier)
    }
}

impl Completion {
    fn hash(&self) -> Option<u64> {
        self.best.as_ref().map(Best::hash)
    }

    fn bests(&self) -> impl Iterator<Item = &Best> {
        self.best.iter().chain(&self.earlier)
    }

    fn best_for(&self, level: &Identity) -> Option<&Best> {
        self.bests().filter(|best| best.is_for(level)).min_by_key(|best| best.moves)
    }

    /// Keeps the best of each version, in the order in which the versions come.
    fn of(bests: impl Iterator<Item = Best>) -> Self {
        let mut kept: Vec<Best> = Vec::new();
        for best in bests {
            let has_room = kept.len() <= MOST_EARLIER_BESTS;
            match kept.iter_mut().find(|it| it.hash() == best.hash()) {
                Some(rival) if best.moves < rival.moves => *rival = best,
                None if has_room => kept.push(best),
                _ => {}
            }
        }
        let mut kept = kept.into_iter();
        Self { best: kept.next(), earlier: kept.collect() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Best {
    moves: u32,
    solution: String,
    gameplay_hash: u64,
    /// Zero where it is the gameplay hash, or isn't known.
    play_hash: u64,
}

impl Save for Best {
    const TAGGED: bool = true;

    fn save(&mut self, archive: &mut Archive<'_>) -> Result<()> {
        archive.add(0, "moves", &mut self.moves)?;
        archive.add(0, "solution", &mut self.solution)?;
        archive.add(0, "gameplay_hash", &mut self.gameplay_hash)?;
        archive.add(0, "$play_hash", &mut self.play_hash)
    }
}

impl Best {
    fn hash(&self) -> u64 {
        if self.play_hash == 0 { self.gameplay_hash } else { self.play_hash }
    }

    fn is_for(&self, level: &Identity) -> bool {
        self.gameplay_hash == level.gameplay_hash || level.plays_like(self.hash())
    }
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
        let level = level.identify();
        let current =
            self.completions(&level).filter_map(|it| it.best_for(&level)).min_by_key(|best| best.moves);
        let best = current.or_else(|| self.completions(&level).find_map(|it| it.best.as_ref()));
        LevelProgress {
            completed: self.completions(&level).next().is_some(),
            best_moves: best.map(|best| best.moves),
            best_solution: best.map(|best| best.solution.as_str()),
            outdated: best.is_some() && current.is_none(),
        }
    }

    /// Its own, and any from when it was in another pack.
    fn completions(&self, level: &Identity) -> impl Iterator<Item = &Completion> + use<'_> {
        let before_move = self.completed.find_from_before_move(level, Completion::hash);
        self.completed.find(level, Completion::hash).into_iter().chain(before_move.map(|(_, it)| it))
    }

    fn completion_mut(&mut self, level: &Identity) -> &mut Completion {
        let so_far = Completion::of(self.completions(level).flat_map(Completion::bests).cloned());
        let completion = self.completed.entry(level, Completion::hash).or_default();
        *completion = so_far;
        completion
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
        let level = level.identify();
        let completion = self.completion_mut(&level);
        let is_best = completion.best_for(&level).is_none_or(|old| moves < old.moves);
        if is_best {
            let gameplay_hash = level.gameplay_hash;
            let play_hash = Some(level.play_hash()).filter(|&hash| hash != gameplay_hash).unwrap_or(0);
            let best = Best { moves, solution: solution.to_owned(), gameplay_hash, play_hash };
            let others = completion.bests().cloned();
            *completion = Completion::of([best].into_iter().chain(others));
        }
        is_best
    }

    /// Marks the level completed and leaves its best alone, for a win that should set no record.
    pub fn mark_completed(&mut self, level: &impl Stage) {
        self.completion_mut(&level.identify());
    }

    /// Forgets that the level was ever won.
    pub fn forget(&mut self, level: &impl Stage) {
        self.completed.take(&level.identify(), Completion::hash);
    }

    /// Adds the wins of another device's save, and keeps the better best of each level. See
    /// [`Slot::save_merging`](lbp_save::Slot::save_merging).
    pub fn merge(&mut self, other: Self) {
        self.completed.merge_with(other.completed, |own, other| {
            *own = Completion::of(own.bests().chain(other.bests()).cloned());
        });
    }
}

//! Anything kept per level.

use std::collections::BTreeMap;

use lbp_save::Save;

use crate::Level;

/// A saveable map from levels to values, keyed by level id.
///
/// A level finds its value wherever it moves in the pack, and through a rename if it has a `was:`
/// line. The values of levels that are no longer in the pack are kept.
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// let mut attempts = pack_runtime::save::LevelMap::<u32>::new();
/// let level = pack.level(0)?;
/// *attempts.get_or_default(&level) += 1;
/// assert_eq!(attempts.get(&level), Some(&1));
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Save, Clone, Debug, PartialEq, Eq)]
#[save(tagged)]
pub struct LevelMap<T> {
    #[save]
    levels: BTreeMap<String, T>,
}

impl<T> LevelMap<T> {
    /// An empty map.
    pub fn new() -> Self {
        Self { levels: BTreeMap::new() }
    }

    /// The value under the level's id, or else under the first of its former ids that has one.
    pub fn get(&self, level: &Level<'_>) -> Option<&T> {
        ids(level).find_map(|id| self.levels.get(id))
    }

    /// Like [`get`](Self::get), to change the value. It moves to the level's present id.
    pub fn get_mut(&mut self, level: &Level<'_>) -> Option<&mut T> {
        self.follow_rename(level);
        self.levels.get_mut(level.id())
    }

    /// Like [`get_mut`](Self::get_mut), adding a default value if there is none.
    pub fn get_or_default(&mut self, level: &Level<'_>) -> &mut T
    where
        T: Default,
    {
        self.follow_rename(level);
        self.levels.entry(level.id().to_owned()).or_default()
    }

    /// Sets the level's value, and gives the one that it had.
    pub fn insert(&mut self, level: &Level<'_>, value: T) -> Option<T> {
        self.follow_rename(level);
        self.levels.insert(level.id().to_owned(), value)
    }

    /// Takes the level's value out, and forgets any others under its former ids.
    pub fn remove(&mut self, level: &Level<'_>) -> Option<T> {
        ids(level).filter_map(|id| self.levels.remove(id)).reduce(|first, _| first)
    }

    /// Every value with the id that it is kept under, in order of id. Absent levels are included.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &T)> {
        self.levels.iter().map(|(id, value)| (id.as_str(), value))
    }

    fn follow_rename(&mut self, level: &Level<'_>) {
        if let Some(value) = ids(level).find_map(|id| self.levels.remove(id)) {
            self.levels.insert(level.id().to_owned(), value);
        }
    }
}

impl<T> Default for LevelMap<T> {
    fn default() -> Self {
        Self::new()
    }
}

fn ids<'a>(level: &Level<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    std::iter::once(level.id()).chain(level.former_ids())
}

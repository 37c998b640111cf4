//! Anything kept per level.

use std::collections::BTreeMap;

use lbp_save::Save;

use super::Stage;
use crate::Kind;
use crate::identity::Identity;

/// A saveable map from levels and maps to values, keyed by their ids.
///
/// A level finds its value wherever it moves in the pack, and through a rename if it has a `was:`
/// line. The values of levels that are no longer in the pack are kept.
///
/// A mod's level that takes the id of an earlier pack's, and plays differently, has a value of its own. So
/// playing it leaves the original's alone.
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
    pub fn get(&self, level: &impl Stage) -> Option<&T> {
        let level = level.identify();
        match self.own_key(&level) {
            Some(key) => self.levels.get(&key),
            None => level.ids().find_map(|id| self.levels.get(id)),
        }
    }

    /// Like [`get`](Self::get), to change the value. It moves to the level's present id.
    pub fn get_mut(&mut self, level: &impl Stage) -> Option<&mut T> {
        let key = self.settle(level);
        self.levels.get_mut(&key)
    }

    /// Like [`get_mut`](Self::get_mut), adding a default value if there is none.
    pub fn get_or_default(&mut self, level: &impl Stage) -> &mut T
    where
        T: Default,
    {
        let key = self.settle(level);
        self.levels.entry(key).or_default()
    }

    /// Sets the level's value, and gives the one that it had.
    pub fn insert(&mut self, level: &impl Stage, value: T) -> Option<T> {
        let key = self.settle(level);
        self.levels.insert(key, value)
    }

    /// Takes the level's value out, and forgets any others under its former ids.
    pub fn remove(&mut self, level: &impl Stage) -> Option<T> {
        let level = level.identify();
        match self.own_key(&level) {
            Some(key) => self.levels.remove(&key),
            None => level.ids().filter_map(|id| self.levels.remove(id)).reduce(|first, _| first),
        }
    }

    /// Every value with the id that it is kept under, in order of id. Absent levels are included.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &T)> {
        self.levels.iter().map(|(id, value)| (id.as_str(), value))
    }

    /// The key that the level's value belongs under, having moved it there.
    fn settle(&mut self, level: &impl Stage) -> String {
        let level = level.identify();
        self.own_key(&level).unwrap_or_else(|| {
            if let Some(value) = level.ids().find_map(|id| self.levels.remove(id)) {
                self.levels.insert(level.id().to_owned(), value);
            }
            level.id().to_owned()
        })
    }

    pub(super) fn of_replaced_map(&self, map: &impl Stage) -> Option<&T> {
        let map = Some(map.identify()).filter(is_map)?;
        map.ids().find_map(|id| self.levels.get(id))
    }

    /// For a level that shares an id with another, or did when it was last played.
    fn own_key(&self, level: &Identity) -> Option<String> {
        // A map's record outlasts edits, so a mod's next version must find it.
        if is_map(level) {
            return is_rival(level).then(|| format!("{}@mounted", level.id()));
        }
        let key = format!("{}@{:016x}", level.id(), level.gameplay_hash);
        (is_rival(level) || self.levels.contains_key(&key)).then_some(key)
    }
}

fn is_map(stage: &Identity) -> bool {
    stage.asset.is_some_and(|asset| asset.kind() == Kind::Map)
}

fn is_rival(level: &Identity) -> bool {
    let Some(asset) = level.asset.filter(|asset| asset.origin > 0) else { return false };
    let first = |id| asset.pack.mounts.as_ref()?.first_gameplay_hash(asset.pack, asset.kind(), id);
    level.ids().filter_map(first).any(|hash| hash != level.gameplay_hash)
}

impl<T> Default for LevelMap<T> {
    fn default() -> Self {
        Self::new()
    }
}

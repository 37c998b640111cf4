//! Anything kept per level.

use std::collections::{BTreeMap, BTreeSet};

use lbp_save::{Archive, Result, Save, Value};

use super::Stage;
use crate::identity::Identity;

/// A saveable map from levels and maps to values, keyed by their ids.
///
/// A level finds its value wherever it moves in the pack, and through a rename if it has a `was:`
/// line. The values of levels that are no longer in the pack are kept.
///
/// The levels of a DLC or a mod have values of their own, under that pack's [name](crate::Pack::name). Only one that
/// replaces a level of the game, and plays just as that does, shares its value.
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// let mut attempts = pack_runtime::save::LevelMap::<u32>::new();
/// let level = pack.level(0)?;
/// *attempts.get_or_default(&level) += 1;
/// assert_eq!(attempts.get(&level), Some(&1));
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LevelMap<T> {
    levels: BTreeMap<String, T>,
    /// The keys from before packs had names, which may be any pack's until they are next written.
    unclaimed: BTreeSet<String>,
    /// Where each former id's value now is, for an older pack that still has that id.
    moved: BTreeMap<String, String>,
}

impl<T: Value> Save for LevelMap<T> {
    const TAGGED: bool = true;

    fn save(&mut self, archive: &mut Archive<'_>) -> Result<()> {
        archive.add(0, "levels", &mut self.levels)?;
        let is_from_before_names = archive.add_field(0, "$unclaimed", &[], &mut self.unclaimed)?;
        if is_from_before_names {
            self.unclaimed = self.levels.keys().cloned().collect();
        }
        archive.add(0, "$moved", &mut self.moved)
    }
}

/// Before an unclaimed key in `moved`, which no level then follows, but a merge does.
const CLAIMED: &str = "$claimed ";

/// Gives the hash of the level that a value was made for, if the value holds one.
pub(super) type HashOf<T> = fn(&T) -> Option<u64>;

/// Where a level's value belongs, and where it is.
struct Spot {
    home: String,
    found: Option<String>,
    former_keys: Vec<String>,
}

impl<T> LevelMap<T> {
    /// An empty map.
    pub fn new() -> Self {
        Self { levels: BTreeMap::new(), unclaimed: BTreeSet::new(), moved: BTreeMap::new() }
    }

    /// The value under the level's id, or else under the first of its former ids that has one.
    pub fn get(&self, level: &impl Stage) -> Option<&T> {
        self.find(&level.identify(), |_| None)
    }

    /// Like [`get`](Self::get), to change the value. It moves to the level's present id.
    pub fn get_mut(&mut self, level: &impl Stage) -> Option<&mut T> {
        let key = self.settle(&level.identify(), |_| None);
        self.levels.get_mut(&key)
    }

    /// Like [`get_mut`](Self::get_mut), adding a default value if there is none.
    pub fn get_or_default(&mut self, level: &impl Stage) -> &mut T
    where
        T: Default,
    {
        self.entry(&level.identify(), |_| None).or_default()
    }

    /// Sets the level's value, and gives the one that it had.
    pub fn insert(&mut self, level: &impl Stage, value: T) -> Option<T> {
        let key = self.settle(&level.identify(), |_| None);
        self.levels.insert(key, value)
    }

    /// Takes the level's value out, and forgets any others under its former ids.
    pub fn remove(&mut self, level: &impl Stage) -> Option<T> {
        self.take(&level.identify(), |_| None)
    }

    /// Every value with its key, in order of key. That is the id of a level of the game, or `id@name` for another
    /// pack's. Absent levels are included.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &T)> {
        self.levels.iter().map(|(id, value)| (id.as_str(), value))
    }

    /// Adds the values of another device's save. Where both have one for a level, `combine` gets this map's and the
    /// other's.
    pub fn merge_with(&mut self, mut other: Self, mut combine: impl FnMut(&mut T, T)) {
        self.follow_renames_of(&other);
        other.follow_renames_of(self);
        let claimed: Vec<String> = [&*self, &other].into_iter().flat_map(Self::claimed).collect();
        self.unclaimed.append(&mut other.unclaimed);
        claimed.iter().for_each(|key| _ = self.unclaimed.remove(key));
        for (key, value) in other.levels {
            match self.levels.get_mut(&key) {
                Some(own) => combine(own, value),
                None => drop(self.levels.insert(key, value)),
            }
        }
        other.moved.into_iter().for_each(|(from, to)| _ = self.moved.entry(from).or_insert(to));
    }

    fn follow_renames_of(&mut self, other: &Self) {
        for (from, to) in &other.moved {
            let from = from.strip_prefix(CLAIMED).filter(|key| self.unclaimed.contains(*key)).unwrap_or(from);
            if !self.levels.contains_key(to) && !other.levels.contains_key(from) {
                self.move_value(from, to);
            }
        }
    }

    fn claimed(&self) -> impl Iterator<Item = String> {
        self.levels.keys().filter(|key| !self.unclaimed.contains(*key)).cloned()
    }

    fn spot(&self, level: &Identity, hash_of: HashOf<T>) -> Spot {
        let mut former_keys = level.keys();
        let home = former_keys.remove(0);
        let mut found =
            [&home].into_iter().chain(&former_keys).find(|key| self.levels.contains_key(*key)).cloned();
        // An id that has been given up may come back for another level.
        let is_still_its =
            |later: &&String| level.owner_of(later).is_none_or(|owner| owner.keys().contains(&home));
        if found.is_none()
            && let Some(later) = self.moved.get(&home).filter(is_still_its)
        {
            let found = self.levels.contains_key(later).then(|| later.clone());
            return Spot { home: later.clone(), found, former_keys };
        }
        if found.is_none() && !self.unclaimed.is_empty() {
            let keys = level.keys_before_names(|key| hash_of(self.levels.get(key)?));
            found =
                keys.into_iter().find(|key| self.unclaimed.contains(key) && self.levels.contains_key(key));
        }
        match level.base().filter(|base| found.is_none() && level.plays_like(base.play_hash())) {
            Some(base) => self.spot(&base, hash_of),
            None => Spot { home, found, former_keys },
        }
    }

    pub(super) fn find(&self, level: &Identity, hash_of: HashOf<T>) -> Option<&T> {
        self.levels.get(&self.spot(level, hash_of).found?)
    }

    /// The value of this very level from when it was in another pack, as one of a DLC that has joined the game.
    pub(super) fn find_from_before_move(
        &self,
        level: &Identity,
        hash_of: HashOf<T>,
    ) -> Option<(&String, &T)> {
        let is_same = |(_, value): &(&String, &T)| hash_of(value).is_some_and(|hash| level.plays_like(hash));
        match level.prefix_in_other_packs() {
            Some(prefix) => self
                .levels
                .range(prefix.clone()..)
                .take_while(|(key, _)| key.starts_with(&prefix))
                .find(is_same),
            None => self.levels.get_key_value(level.id()).filter(is_same),
        }
    }

    pub(super) fn entry(
        &mut self,
        level: &Identity,
        hash_of: HashOf<T>,
    ) -> std::collections::btree_map::Entry<'_, String, T> {
        let key = self.settle(level, hash_of);
        self.levels.entry(key)
    }

    pub(super) fn take(&mut self, level: &Identity, hash_of: HashOf<T>) -> Option<T> {
        let key = self.settle(level, hash_of);
        let value = self.levels.remove(&key);
        let mut stale = level.keys();
        stale.extend(self.find_from_before_move(level, hash_of).map(|(key, _)| key.clone()));
        stale.iter().for_each(|key| drop(self.levels.remove(key)));
        value
    }

    /// The key that the level's value belongs under, having moved it there.
    fn settle(&mut self, level: &Identity, hash_of: HashOf<T>) -> String {
        let Spot { home, found, former_keys } = self.spot(level, hash_of);
        if let Some(found) = found.filter(|found| *found != home) {
            if self.unclaimed.contains(&found) {
                self.moved.insert(format!("{CLAIMED}{found}"), home.clone());
            }
            self.move_value(&found, &home);
        }
        self.unclaimed.remove(&home);
        self.moved.remove(&home);
        self.moved.extend(former_keys.into_iter().filter(|key| *key != home).map(|key| (key, home.clone())));
        home
    }

    fn move_value(&mut self, from: &str, to: &str) {
        if from != to && self.levels.contains_key(from) {
            self.unclaimed.remove(from);
            let value = self.levels.remove(from);
            self.levels.extend(value.map(|value| (to.to_owned(), value)));
            self.moved.values_mut().filter(|later| *later == from).for_each(|later| to.clone_into(later));
        }
    }
}

impl<T> Default for LevelMap<T> {
    fn default() -> Self {
        Self::new()
    }
}

/// Maps are equal if they hold equal values under equal keys.
impl<T: PartialEq> PartialEq for LevelMap<T> {
    fn eq(&self, other: &Self) -> bool {
        self.levels == other.levels
    }
}

impl<T: Eq> Eq for LevelMap<T> {}

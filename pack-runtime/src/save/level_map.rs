//! Anything kept per level.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use lbp_save::Save;

use super::Stage;
use crate::identity::Identity;
use crate::{Kind, Pack};

/// A saveable map from levels and maps to values, keyed by their ids.
///
/// A level finds its value wherever it moves in the pack, and through a rename if it has a `was:`
/// line. The values of levels that are no longer in the pack are kept.
///
/// A mod's level that takes the id of an earlier pack's, and plays differently, has a value of its own. So
/// playing it leaves the original's alone. For a map, that value goes by the name of the mod's file.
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
        self.keys(level.identify()).find_map(|key| self.levels.get(&*key))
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
        self.keys(level.identify()).filter_map(|key| self.levels.remove(&*key)).reduce(|first, _| first)
    }

    /// Every value with the id that it is kept under, in order of id. Absent levels are included.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &T)> {
        self.levels.iter().map(|(id, value)| (id.as_str(), value))
    }

    /// The key that the level's value belongs under, having moved it there.
    fn settle(&mut self, level: &impl Stage) -> String {
        let mut keys = self.keys(level.identify());
        let key = keys.next().unwrap_or_default().into_owned();
        if !self.levels.contains_key(&key)
            && let Some(value) = keys.find_map(|former| self.levels.remove(&*former))
        {
            self.levels.insert(key.clone(), value);
        }
        key
    }

    /// The value of the nearest map that this one replaces.
    pub(super) fn of_replaced_map(&self, map: &impl Stage) -> Option<&T> {
        let map = map.identify();
        let asset = map.asset.filter(|asset| asset.kind() == Kind::Map)?;
        let below: Vec<_> = asset.pack.members().enumerate().take(asset.origin()).skip(1).collect();
        let mut suffixes =
            below.into_iter().rev().map(|(at, pack)| pack_suffix(pack, at)).chain([String::new()]);
        suffixes.find_map(|suffix| map.ids().find_map(|id| self.levels.get(&format!("{id}{suffix}"))))
    }

    /// The key that its value belongs under, and then those that it may have been kept under before.
    fn keys<'a>(&self, level: Identity<'a>) -> impl Iterator<Item = Cow<'a, str>> + use<'a, T> {
        // A map's record outlasts edits, so a mod's next version must find it.
        let (suffix, most) = match level.asset.filter(|asset| asset.kind() == Kind::Map) {
            Some(map) => {
                (map.pack.members().nth(map.origin()).map(|pack| pack_suffix(pack, map.origin())), usize::MAX)
            }
            None => (Some(format!("@{:016x}", level.gameplay_hash)), 1),
        };
        let was_rival = |suffix: &String| {
            level.ids().take(most).any(|id| self.levels.contains_key(&format!("{id}{suffix}")))
        };
        let suffix = suffix.filter(|suffix| is_rival(&level) || was_rival(suffix));
        let ids = level.ids().take(if suffix.is_some() { most } else { usize::MAX });
        ids.map(move |id| suffix.as_ref().map_or(id.into(), |suffix| format!("{id}{suffix}").into()))
    }
}

fn pack_suffix(pack: &Pack, place: usize) -> String {
    let name = pack.path().and_then(Path::file_stem).filter(|_| place > 0);
    name.map_or_else(|| format!("@{place}"), |name| format!("@{}", name.display()))
}

/// Whether it shares an id with one of an earlier pack, and plays differently.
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

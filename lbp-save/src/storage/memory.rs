//! A storage for games' tests.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fmt, io};

use super::{Storage, StorageLock};

/// A [`Storage`] in memory, for tests. Clones share their files and locks, so a test can keep one
/// to damage a file, fill the storage or start a second copy of the game.
///
/// ```
/// use lbp_save::{Game, Loaded, MemoryStorage, Slots, Storage};
///
/// let storage = MemoryStorage::new();
/// let mut slot = Slots::in_storage(Game::new("demo", 1), storage.clone()).open(1);
/// slot.save(&mut 1_u32)?;
/// slot.save(&mut 2_u32)?;
///
/// storage.write("slot-1.sav", b"damaged")?;
/// assert!(matches!(slot.load()?, Loaded::Recovered { value: 1_u32, .. }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct MemoryStorage(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    files: BTreeMap<String, Vec<u8>>,
    locked: BTreeSet<String>,
    quota: Option<usize>,
    failure: Option<io::ErrorKind>,
}

impl MemoryStorage {
    /// An empty storage with no quota.
    pub fn new() -> Self {
        Self::default()
    }

    /// Refuses, with [`io::ErrorKind::QuotaExceeded`], any write that would take all files together
    /// past this many bytes. `None` lifts the limit.
    pub fn set_quota(&self, bytes: Option<usize>) {
        self.contents().quota = bytes;
    }

    /// Fails every operation with this error, until it is called with `None`.
    pub fn set_failure(&self, failure: Option<io::ErrorKind>) {
        self.contents().failure = failure;
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn reach(&self) -> io::Result<MutexGuard<'_, Contents>> {
        let contents = self.contents();
        match contents.failure {
            Some(kind) => Err(kind.into()),
            None => Ok(contents),
        }
    }
}

impl Storage for MemoryStorage {
    fn list(&self) -> io::Result<Vec<String>> {
        Ok(self.reach()?.files.keys().cloned().collect())
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.reach()?.files.get(name).cloned())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let mut contents = self.reach()?;
        let others = contents.files.iter().filter(|(other, _)| *other != name);
        let used: usize = others.map(|(_, bytes)| bytes.len()).sum();
        if contents.quota.is_some_and(|quota| used + bytes.len() > quota) {
            return Err(io::ErrorKind::QuotaExceeded.into());
        }
        contents.files.insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.reach()?.files.remove(name);
        Ok(())
    }

    fn lock(&self, name: &str) -> io::Result<Option<StorageLock>> {
        if !self.reach()?.locked.insert(name.to_owned()) {
            return Ok(None);
        }
        Ok(Some(Box::new(Held { storage: self.clone(), name: name.to_owned() })))
    }
}

impl fmt::Debug for MemoryStorage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("MemoryStorage").field(&self.contents().files.keys()).finish()
    }
}

struct Held {
    storage: MemoryStorage,
    name: String,
}

impl Drop for Held {
    fn drop(&mut self) {
        self.storage.contents().locked.remove(&self.name);
    }
}

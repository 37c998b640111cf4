//! The slots' files in a storage: their names, and errors that name them.

use std::collections::BTreeSet;
use std::panic::AssertUnwindSafe;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;
use std::{fmt, io};

use crate::container::{self, Head, PREFIX_BYTES};
use crate::{Error, Header, Result, Storage, StorageLock};

pub(super) const SAVE: &str = "sav";
pub(super) const BACKUP: &str = "bak";
/// An empty file that a deleted slot leaves. It ends as a save does, so that it is synced to other devices with them.
pub(super) const DELETED: &str = "deleted.sav";
pub(super) const LOCK: &str = "lock";

pub(super) struct Files {
    /// Unwind safe because a slot is left sound wherever a storage stops.
    storage: AssertUnwindSafe<Arc<dyn Storage>>,
    /// What stands before a file's name in messages.
    pub folder: PathBuf,
}

fn name(slot: u32, extension: &str) -> String {
    format!("slot-{slot}.{extension}")
}

impl Files {
    pub fn new(storage: impl Storage + 'static, folder: PathBuf) -> Self {
        Self { storage: AssertUnwindSafe(Arc::new(storage)), folder }
    }

    pub fn path(&self, slot: u32, extension: &str) -> PathBuf {
        self.folder.join(name(slot, extension))
    }

    pub fn now(&self) -> Option<SystemTime> {
        self.storage.now()
    }

    /// The slots that have a file with one of these extensions.
    pub fn slot_numbers(&self, extensions: &[&str]) -> Result<BTreeSet<u32>> {
        let names = self.storage.list().map_err(|e| Error::storage("list the saves", &self.folder, e))?;
        let number = |name: &String| {
            let (digits, extension) = name.strip_prefix("slot-")?.split_once('.')?;
            let number: u32 = digits.parse().ok()?;
            (extensions.contains(&extension) && number.to_string() == digits).then_some(number)
        };
        Ok(names.iter().filter_map(number).collect())
    }

    /// `None` only if the file is not there.
    pub fn read(&self, slot: u32, extension: &str) -> Result<Option<Vec<u8>>> {
        self.attempt("read", slot, extension, |name| self.storage.read(name))
    }

    /// Enough of a file to parse its head, or to tell why that fails.
    pub fn read_head(&self, slot: u32, extension: &str) -> Result<Option<Vec<u8>>> {
        let mut wanted = PREFIX_BYTES;
        loop {
            let start =
                self.attempt("read", slot, extension, |name| self.storage.read_start(name, wanted))?;
            let Some(start) = start else { return Ok(None) };
            // Between two reads, another process may put a file with a longer head in its place.
            match container::head_length(&start) {
                Ok(length) if length > wanted.max(start.len()) => wanted = length,
                _ => return Ok(Some(start)),
            }
        }
    }

    /// `None` if the file is not there, or its head is not sound.
    pub fn header(&self, slot: u32, extension: &str) -> Result<Option<Header>> {
        Ok(self.read_head(slot, extension)?.and_then(|start| Some(Head::read(&start).ok()?.header)))
    }

    pub fn is_marked_deleted(&self, slot: u32) -> Result<bool> {
        Ok(self.read(slot, DELETED)?.is_some())
    }

    /// `None` if someone else holds the slot.
    pub fn lock(&self, slot: u32) -> Result<Option<StorageLock>> {
        self.attempt("lock the slot", slot, LOCK, |name| self.storage.lock(name))
    }

    pub fn write(&self, slot: u32, extension: &str, bytes: &[u8]) -> Result<()> {
        self.attempt("write", slot, extension, |name| self.storage.write(name, bytes))
    }

    /// Makes the save the backup, and `bytes` the save.
    pub fn write_with_backup(&self, slot: u32, bytes: &[u8]) -> Result<()> {
        let backup = name(slot, BACKUP);
        self.attempt("write", slot, SAVE, |name| self.storage.write_with_backup(name, bytes, &backup))
    }

    /// Stores a copy as `slot-N.LABEL.kept`, or `slot-N.LABEL-2.kept` and so on if that is taken.
    pub fn keep_aside(&self, slot: u32, label: &str, bytes: &[u8]) -> Result<()> {
        let (mut extension, mut count) = (format!("{label}.kept"), 1_u64);
        while self.read(slot, &extension)?.is_some_and(|kept| kept != bytes) {
            count += 1;
            extension = format!("{label}-{count}.kept");
        }
        // An equal copy is written again, since the save that made it may have been cut short.
        self.write(slot, &extension, bytes)
    }

    pub fn remove(&self, slot: u32, extension: &str) -> Result<()> {
        self.attempt("delete", slot, extension, |name| self.storage.remove(name))
    }

    fn attempt<T>(
        &self,
        action: &str,
        slot: u32,
        extension: &str,
        operation: impl FnOnce(&str) -> io::Result<T>,
    ) -> Result<T> {
        operation(&name(slot, extension)).map_err(|e| Error::storage(action, &self.path(slot, extension), e))
    }
}

impl Clone for Files {
    fn clone(&self) -> Self {
        Self { storage: AssertUnwindSafe(Arc::clone(&self.storage)), folder: self.folder.clone() }
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Files").field("folder", &self.folder).finish_non_exhaustive()
    }
}

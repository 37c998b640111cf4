//! Numbered slots, and the rules that keep them safe in any storage.

mod background;
mod files;
mod loaded;
mod slot;
#[cfg(test)]
mod tests;
mod user_folder;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use background::SaveStatus;
use files::{BACKUP, Files, LOCK, SAVE};
pub use loaded::Loaded;
pub use slot::Slot;

use crate::storage::{Disk, Folder};
use crate::{Error, ErrorKind, Game, Header, Result, Storage, Value, document};

/// A game's saves, in a folder or another [`Storage`]. Nothing is created there until
/// a slot is created, saved or deleted.
///
/// ```
/// use lbp_save::{Game, Slots};
///
/// # let folder = tempfile::tempdir().unwrap();
/// let slots = Slots::new(Game::new("demo", 1), &folder);
/// slots.create()?.save_with_summary(&mut vec![1u32, 2, 3], &mut String::from("Cellar"))?;
///
/// for (number, info) in slots.list::<String>()? {
///     assert_eq!((number, info?.summary.as_deref()), (1, Some("Cellar")));
/// }
/// # Ok::<(), lbp_save::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Slots {
    game: Game,
    files: Files,
}

/// What a slot menu shows of one slot.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SlotInfo<S> {
    /// Its data version, and when it was saved.
    pub header: Header,
    /// What was given to [`Slot::save_with_summary`]. `None` after a plain [`Slot::save`].
    pub summary: Option<S>,
    /// Whether this comes from the backup, as the save itself is missing or its header damaged.
    pub from_backup: bool,
}

impl Slots {
    /// Saves in a folder of your choice.
    pub fn new(game: Game, folder: impl AsRef<Path>) -> Self {
        Self::on(game, Folder { path: folder.as_ref().to_owned(), system: Arc::new(Disk) })
    }

    /// Saves in `GAME_ID/saves` under the player's data folder: `$XDG_DATA_HOME` or
    /// `~/.local/share` on Linux, `%APPDATA%` on Windows, `~/Library/Application Support` on macOS.
    /// In a browser, with the `web` feature, they go under that name in its local storage.
    ///
    /// # Errors
    ///
    /// [`Io`](ErrorKind::Io) if the player has no home folder, or [`Misuse`](ErrorKind::Misuse) if
    /// the game's id is not a plain name on every platform. On Windows, that includes a device's
    /// name such as `con`.
    pub fn in_user_folder(game: Game) -> Result<Self> {
        user_folder::slots(game)
    }

    /// Saves in any [`Storage`], with the same backup, recovery and conflict rules as in a folder.
    pub fn in_storage(game: Game, storage: impl Storage + 'static) -> Self {
        Self { game, files: Files::new(storage, PathBuf::new()) }
    }

    fn on(game: Game, folder: Folder) -> Self {
        let path = folder.path.clone();
        Self { game, files: Files::new(folder, path) }
    }

    /// Where the saves are. Empty after [`in_storage`](Self::in_storage).
    pub fn folder(&self) -> &Path {
        &self.files.folder
    }

    /// A handle on a slot, which need not exist. This touches no file.
    pub fn open(&self, number: u32) -> Slot {
        Slot::new(self.game, self.files.clone(), number)
    }

    /// Takes the lowest free number, from 1. The slot is listed once it has been saved.
    ///
    /// # Errors
    ///
    /// [`Io`](ErrorKind::Io).
    pub fn create(&self) -> Result<Slot> {
        let taken = self.taken()?;
        for number in (1..=u32::MAX).filter(|number| !taken.contains(number)) {
            let mut slot = self.open(number);
            // Another process may have saved it between the listing and the lock.
            if slot.try_lock()? && !self.taken()?.contains(&number) {
                return Ok(slot);
            }
        }
        Err(Error::new(ErrorKind::Limit, "every slot number is taken; delete a slot"))
    }

    fn taken(&self) -> Result<std::collections::BTreeSet<u32>> {
        let with = |extension| self.files.slot_numbers(&[extension]);
        Ok(&with(SAVE)? | &(&with(BACKUP)? - &with(files::DELETED)?))
    }

    /// Every slot in order of number, from its header alone. A slot that is too new or damaged
    /// is listed with its error. Damage past the header shows only on loading.
    ///
    /// # Errors
    ///
    /// [`Io`](ErrorKind::Io) if the folder cannot be listed. A missing one has no slots.
    pub fn list<S: Value>(&self) -> Result<Vec<(u32, Result<SlotInfo<S>>)>> {
        self.list_with(document::read)
    }

    /// Like [`list`](Self::list). `read` takes a summary's bytes and their data version.
    pub fn list_with<S>(
        &self,
        read: impl Fn(&[u8], u32) -> Result<S>,
    ) -> Result<Vec<(u32, Result<SlotInfo<S>>)>> {
        // A listing may miss files that are being renamed, but a slot's lock file stays put.
        let numbers = self.files.slot_numbers(&[SAVE, BACKUP, LOCK])?.into_iter();
        Ok(numbers.filter_map(|number| Some((number, self.info(number, &read).transpose()?))).collect())
    }

    fn info<S>(&self, number: u32, read: impl Fn(&[u8], u32) -> Result<S>) -> Result<Option<SlotInfo<S>>> {
        let loaded = loaded::with_fallback(&self.files, number, |extension| {
            let path = self.files.path(number, extension);
            let Some(bytes) = self.files.read_head(number, extension)? else { return Ok(None) };
            let info = self.game.read_head(&bytes).and_then(|head| {
                let version = head.header.data_version;
                let summary = head.summary.map(|bytes| read(bytes, version)).transpose()?;
                Ok(SlotInfo { header: head.header, summary, from_backup: false })
            });
            info.map(Some).map_err(|error| error.in_file(&path))
        });
        Ok(match loaded? {
            Loaded::Missing => None,
            Loaded::Latest(info) => Some(info),
            Loaded::Recovered { value, .. } => Some(SlotInfo { from_backup: true, ..value }),
        })
    }
}

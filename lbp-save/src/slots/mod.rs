//! Saves on disk: numbered slots in one folder.

mod folder;
mod loaded;
mod slot;
mod storage;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use folder::{BACKUP, Folder, LOCK, SAVE};
pub use loaded::Loaded;
pub use slot::Slot;

use crate::{Error, ErrorKind, Game, Header, Result, Value, document};

/// A game's folder of saves. Nothing is created in it until a slot is created, saved or deleted.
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
    folder: Folder,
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
        let folder = Folder { path: folder.as_ref().to_owned(), storage: Arc::new(storage::Disk) };
        Self { game, folder }
    }

    /// Saves in `GAME_ID/saves` under the player's data folder: `$XDG_DATA_HOME` or
    /// `~/.local/share` on Linux, `%APPDATA%` on Windows, `~/Library/Application Support` on macOS.
    ///
    /// # Errors
    ///
    /// [`Io`](ErrorKind::Io) if the player has no home folder, or [`Misuse`](ErrorKind::Misuse) if
    /// the game's id is not a plain name on every platform.
    pub fn in_user_folder(game: Game) -> Result<Self> {
        let id = game.id();
        let is_reserved = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
        if id.is_empty() || id.contains(is_reserved) || id.ends_with(['.', ' ']) {
            let message = format_args!(
                "the game id {id:?} cannot name a folder; use letters, digits, `-` and inner dots"
            );
            return Err(Error::new(ErrorKind::Misuse, message));
        }
        let strategy = choose_native_strategy().map_err(|cause| {
            let message = format_args!("no folder for saves: {cause}; set `HOME`, or name a folder");
            Error::new(ErrorKind::Io, message)
        })?;
        Ok(Self::new(game, strategy.data_dir().join(id).join("saves")))
    }

    /// Where the saves are.
    pub fn folder(&self) -> &Path {
        &self.folder.path
    }

    /// A handle on a slot, which need not exist. This touches no file.
    pub fn open(&self, number: u32) -> Slot {
        Slot::new(self.game, self.folder.clone(), number)
    }

    /// Takes the lowest free number, from 1. The slot is listed once it has been saved.
    ///
    /// # Errors
    ///
    /// [`Io`](ErrorKind::Io).
    pub fn create(&self) -> Result<Slot> {
        let taken = self.folder.slot_numbers(&[SAVE, BACKUP])?;
        for number in (1..=u32::MAX).filter(|number| !taken.contains(number)) {
            let mut slot = self.open(number);
            // Another process may have saved it between the listing and the lock.
            if slot.try_lock()? && !self.folder.slot_numbers(&[SAVE, BACKUP])?.contains(&number) {
                return Ok(slot);
            }
        }
        Err(Error::new(ErrorKind::Limit, "every slot number is taken; delete a slot"))
    }

    /// Every slot in order of number, from its header alone. A slot that is too new or damaged
    /// is listed with its error. Damage past the header shows only on loading.
    ///
    /// # Errors
    ///
    /// [`Io`](ErrorKind::Io) if the folder cannot be listed. A missing one has no slots.
    pub fn list<S: Value>(&self) -> Result<Vec<(u32, Result<SlotInfo<S>>)>> {
        // A listing may miss files that are being renamed, but a slot's lock file stays put.
        let numbers = self.folder.slot_numbers(&[SAVE, BACKUP, LOCK])?.into_iter();
        Ok(numbers.filter_map(|number| Some((number, self.info(number).transpose()?))).collect())
    }

    fn info<S: Value>(&self, number: u32) -> Result<Option<SlotInfo<S>>> {
        let loaded = loaded::with_fallback(&self.folder, number, |extension| {
            let path = self.folder.file(number, extension);
            let Some(bytes) = self.folder.read_head(&path)? else { return Ok(None) };
            let info = self.game.read_head(&bytes).and_then(|head| {
                let version = head.header.data_version;
                let summary = head.summary.map(|bytes| document::read(bytes, version)).transpose()?;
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

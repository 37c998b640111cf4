//! The handle on one slot.

use std::path::PathBuf;

use super::background::{Background, SaveStatus};
use super::files::{Files, SAVE};
use super::loaded::{Loaded, with_fallback};
use super::writer::{Sighting, Writer};
use crate::{ErrorKind, Game, Result, Value};

/// One save and its backup.
///
/// A handle replaces only what it has itself loaded or saved, so keep it for as long as the slot
/// is played. From its first save until it is dropped, it locks other writers out.
///
/// ```
/// use lbp_save::{Game, Loaded, Slots};
///
/// # let folder = tempfile::tempdir().unwrap();
/// let mut slot = Slots::new(Game::new("demo", 1), &folder).open(1);
/// let mut gold: u32 = match slot.load()? {
///     Loaded::Missing => 0,
///     Loaded::Latest(gold) => gold,
///     Loaded::Recovered { value, cause } => {
///         eprintln!("loaded the backup, because {cause}");
///         value
///     }
/// };
/// gold += 10;
/// slot.save(&mut gold)?;
/// # Ok::<(), lbp_save::Error>(())
/// ```
#[derive(Debug)]
pub struct Slot {
    game: Game,
    files: Files,
    number: u32,
    background: Background,
    skipped_fields: Vec<String>,
}

impl Slot {
    pub(super) fn new(game: Game, files: Files, number: u32) -> Self {
        let background = Background::new(Writer::new(game, files.clone(), number));
        Self { game, files, number, background, skipped_fields: Vec::new() }
    }

    /// Its number.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// The file that holds, or will hold, its last save. In a [`Storage`](crate::Storage), its name.
    pub fn path(&self) -> PathBuf {
        self.files.path(self.number, SAVE)
    }

    /// Loads the last save, or the backup if that is missing or corrupt. This writes nothing.
    /// While another process saves, it gives the save before or the new one, as [`Loaded::Latest`].
    ///
    /// It first waits for this handle's background saves, and gives up one that failed.
    ///
    /// # Errors
    ///
    /// After [`Corrupt`](ErrorKind::Corrupt), which means that there is no sound backup either,
    /// the slot may be saved: the damaged files are then kept aside. After
    /// [`TooNew`](ErrorKind::TooNew), [`Foreign`](ErrorKind::Foreign), [`Io`](ErrorKind::Io),
    /// [`Mismatch`](ErrorKind::Mismatch) or any other, saving does not replace the unread file.
    pub fn load<T: Value>(&mut self) -> Result<Loaded<T>> {
        let game = self.game;
        self.load_with(|bytes| game.from_bytes_with_skipped(bytes))
    }

    /// The tagged fields that the last load passed over because the code has none of that name, each as `Type.field`.
    /// The next save loses them. A field that is declared as removed is not among them.
    pub fn skipped_fields(&self) -> &[String] {
        &self.skipped_fields
    }

    /// Lets the next save replace what the slot holds, as a new game does, without loading it. The old save becomes
    /// the backup.
    ///
    /// # Errors
    ///
    /// [`TooNew`](ErrorKind::TooNew), [`Foreign`](ErrorKind::Foreign) or [`Io`](ErrorKind::Io).
    pub fn start_over(&mut self) -> Result<()> {
        let game = self.game;
        match self.load_with(|bytes| game.read_head(bytes)?.body().map(|_| ((), Vec::new()))) {
            Err(error) if error.kind() != ErrorKind::Corrupt => Err(error),
            _ => Ok(()),
        }
    }

    /// If another device or tab has saved since this handle last loaded or saved, loads that save and has `merge` add
    /// it to `value`. The slot can then be saved again. Tells whether there was anything to merge.
    ///
    /// # Errors
    ///
    /// [`Conflict`](ErrorKind::Conflict) while another handle holds the slot, or as [`load`](Self::load).
    pub fn catch_up<T: Value>(&mut self, value: &mut T, merge: impl FnOnce(&mut T, T)) -> Result<bool> {
        let game = self.game;
        let newer = self.load_news_with(|bytes| game.from_bytes_with_skipped(bytes))?;
        Ok(newer.map(|newer| merge(value, newer)).is_some())
    }

    /// [Catches up](Self::catch_up), and then [saves](Self::save).
    ///
    /// ```
    /// use lbp_save::{Game, MemoryStorage, Slots};
    ///
    /// let slots = Slots::in_storage(Game::new("demo", 1), MemoryStorage::new());
    /// let (mut laptop, mut best_score) = (slots.open(1), 70_u32);
    /// slots.open(1).save(&mut 90_u32)?;
    /// laptop.save_merging(&mut best_score, |own, other| *own = other.max(*own))?;
    /// assert_eq!(best_score, 90);
    /// # Ok::<(), lbp_save::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As those two.
    pub fn save_merging<T: Value>(&mut self, value: &mut T, merge: impl FnOnce(&mut T, T)) -> Result<()> {
        self.catch_up(value, merge)?;
        self.save(value)
    }

    /// What [`catch_up`](Self::catch_up) merges.
    pub fn load_news_with<T>(
        &mut self,
        decode: impl FnMut(&[u8]) -> Result<(T, Vec<String>)>,
    ) -> Result<Option<T>> {
        self.background.wait();
        self.background.writer().lock()?;
        if !self.background.writer().has_news()? {
            return Ok(None);
        }
        match self.load_with(decode) {
            Ok(loaded) => Ok(loaded.into_value()),
            Err(error) if error.kind() == ErrorKind::Corrupt => Ok(None),
            Err(error) => {
                self.background.writer().unlock();
                Err(error)
            }
        }
    }

    /// Like [`load`](Self::load), with `decode` in place of [`Game::from_bytes_with_skipped`].
    pub fn load_with<T>(
        &mut self,
        mut decode: impl FnMut(&[u8]) -> Result<(T, Vec<String>)>,
    ) -> Result<Loaded<T>> {
        self.background.wait();
        self.skipped_fields.clear();
        let mut seen = Vec::new();
        let loaded = with_fallback(&self.files, self.number, |extension| {
            let Some(bytes) = self.files.read(self.number, extension)? else { return Ok(None) };
            let value = decode(&bytes).map(|(value, skipped_fields)| {
                self.skipped_fields = skipped_fields;
                value
            });
            seen.push(Sighting::of(&bytes, value.is_ok()));
            value.map(Some).map_err(|error| error.in_file(&self.files.path(self.number, extension)))
        });
        if loaded.as_ref().err().is_none_or(|error| error.kind() == ErrorKind::Corrupt) {
            // A save from before this load must not be retried over what was loaded.
            self.background.give_up();
            self.background.writer().note_loaded(seen);
        }
        loaded
    }

    /// Replaces the save, and keeps the last sound one as the backup. Once this returns, the new
    /// save outlasts a power cut, but for a browser, which writes its storage some seconds later.
    /// After an error the slot holds the old save or the new one, and
    /// the call may be repeated.
    ///
    /// # Errors
    ///
    /// [`Conflict`](ErrorKind::Conflict) if another handle holds the slot, or if it has a save
    /// that this handle has not loaded, for which see [`save_merging`](Self::save_merging); [`TooNew`](ErrorKind::TooNew) or
    /// [`Foreign`](ErrorKind::Foreign) if that save is; [`Io`](ErrorKind::Io); or as
    /// [`Game::to_bytes`].
    pub fn save<T: Value>(&mut self, value: &mut T) -> Result<()> {
        let mut bytes = self.named(self.game.to_bytes(value))?;
        self.background.supersede(|writer| writer.write(&mut bytes))
    }

    /// Like [`save`](Self::save), with a small value for [`Slots::list`](crate::Slots::list).
    ///
    /// # Errors
    ///
    /// As [`save`](Self::save).
    pub fn save_with_summary<T: Value, S: Value>(&mut self, value: &mut T, summary: &mut S) -> Result<()> {
        let mut bytes = self.named(self.game.to_bytes_with_summary(value, summary))?;
        self.background.supersede(|writer| writer.write(&mut bytes))
    }

    /// Like [`save`](Self::save), but only turns the value into bytes, and leaves storing them to
    /// another thread. [`status`](Self::status) and [`flush`](Self::flush) tell how that went.
    ///
    /// Saves are stored in order. One that is still waiting for its turn gives way to a newer one,
    /// so a slow disk builds no backlog. Where no thread can be started, as in a browser, the save
    /// is stored before this returns.
    ///
    /// ```
    /// use lbp_save::{Game, MemoryStorage, SaveStatus, Slots};
    ///
    /// let mut slot = Slots::in_storage(Game::new("demo", 1), MemoryStorage::new()).open(1);
    /// slot.save_in_background(&mut 7_u32)?;
    ///
    /// // Each frame:
    /// if let SaveStatus::Failed(error) = slot.status() {
    ///     eprintln!("not saved: {error}");
    /// }
    ///
    /// // On quitting:
    /// slot.flush()?;
    /// # Ok::<(), lbp_save::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Game::to_bytes`].
    pub fn save_in_background<T: Value>(&mut self, value: &mut T) -> Result<()> {
        self.named(self.game.to_bytes(value)).map(|bytes| self.background.submit(bytes))
    }

    /// Like [`save_in_background`](Self::save_in_background), with a small value for
    /// [`Slots::list`](crate::Slots::list).
    ///
    /// # Errors
    ///
    /// As [`Game::to_bytes`].
    pub fn save_in_background_with_summary<T: Value, S: Value>(
        &mut self,
        value: &mut T,
        summary: &mut S,
    ) -> Result<()> {
        self.named(self.game.to_bytes_with_summary(value, summary)).map(|bytes| self.background.submit(bytes))
    }

    /// Stores a whole save that [`dynamic`](crate::dynamic) made, or names the file in its error.
    pub fn store(&mut self, encoded: Result<Vec<u8>>, in_background: bool) -> Result<()> {
        let mut bytes = self.named(encoded)?;
        if in_background {
            self.background.submit(bytes);
            return Ok(());
        }
        self.background.supersede(|writer| writer.write(&mut bytes))
    }

    /// How background saves stand. This never waits for the storage, so it suits every frame.
    pub fn status(&self) -> SaveStatus {
        self.background.status()
    }

    /// Waits until the last background save is stored. If it failed, this tries it again.
    ///
    /// Dropping the slot does the same, but can only print a failure to the standard error stream.
    /// [`std::process::exit`] drops nothing, so call this first.
    ///
    /// # Errors
    ///
    /// As [`save`](Self::save).
    pub fn flush(&mut self) -> Result<()> {
        self.background.flush()
    }

    /// Deletes the save and its backup, whatever they hold. Files that were kept aside stay.
    /// An empty `slot-N.deleted.sav` tells other devices, until the slot is saved again.
    ///
    /// # Errors
    ///
    /// [`Conflict`](ErrorKind::Conflict) if another handle holds the slot, or [`Io`](ErrorKind::Io).
    pub fn delete(&mut self) -> Result<()> {
        self.background.supersede(Writer::delete)
    }

    pub(super) fn try_lock(&mut self) -> Result<bool> {
        self.background.writer().try_lock()
    }

    fn named<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.in_file(&self.path()))
    }
}

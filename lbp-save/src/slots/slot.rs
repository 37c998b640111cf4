//! One slot: loading it, and replacing it without ever being left with nothing.

use std::hash::{DefaultHasher, Hasher};
use std::path::PathBuf;
use std::time::SystemTime;

use super::folder::{BACKUP, Folder, SAVE, TEMPORARY};
use super::loaded::{Loaded, with_fallback};
use super::storage::Lock;
use crate::container::{self, Head};
use crate::{Error, ErrorKind, Game, Header, Result, Value, document};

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
    folder: Folder,
    number: u32,
    lock: Option<Box<dyn Lock>>,
    seen: Seen,
}

/// The files as this handle last knew them. The backup matters only if the save is not sound.
#[derive(Clone, Copy, Debug, Default)]
struct Seen {
    save: Option<Sighting>,
    backup: Option<Sighting>,
}

#[derive(Clone, Copy, Debug)]
struct Sighting {
    fingerprint: u64,
    sound: bool,
}

fn fingerprint(bytes: &[u8]) -> u64 {
    // Not a CRC: a file that holds its own checksums can cancel them out.
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

impl Slot {
    pub(super) fn new(game: Game, folder: Folder, number: u32) -> Self {
        Self { game, folder, number, lock: None, seen: Seen::default() }
    }

    /// Its number.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// The file that holds, or will hold, its last save.
    pub fn path(&self) -> PathBuf {
        self.folder.file(self.number, SAVE)
    }

    /// Loads the last save, or the backup if that is missing or corrupt. This writes nothing.
    /// While another process saves, it gives the save before or the new one, as [`Loaded::Latest`].
    ///
    /// # Errors
    ///
    /// After [`Corrupt`](ErrorKind::Corrupt), which means that there is no sound backup either,
    /// the slot may be saved: the damaged files are then kept aside. After
    /// [`TooNew`](ErrorKind::TooNew), [`Foreign`](ErrorKind::Foreign), [`Io`](ErrorKind::Io),
    /// [`Mismatch`](ErrorKind::Mismatch) or any other, saving does not replace the unread file.
    pub fn load<T: Value>(&mut self) -> Result<Loaded<T>> {
        let mut seen = Seen::default();
        let loaded = with_fallback(&self.folder, self.number, |extension| {
            let path = self.folder.file(self.number, extension);
            let Some(bytes) = self.folder.read(&path)? else { return Ok(None) };
            let value = self.game.from_bytes(&bytes);
            let sighting = if extension == SAVE { &mut seen.save } else { &mut seen.backup };
            *sighting = Some(Sighting { fingerprint: fingerprint(&bytes), sound: value.is_ok() });
            value.map(Some).map_err(|error| error.in_file(&path))
        });
        if loaded.as_ref().err().is_none_or(|error| error.kind() == ErrorKind::Corrupt) {
            self.seen = seen;
        }
        loaded
    }

    /// Replaces the save, and keeps the last sound one as the backup. Once this returns, the new
    /// save outlasts a power cut. After an error the slot holds the old save or the new one, and
    /// the call may be repeated.
    ///
    /// # Errors
    ///
    /// [`Conflict`](ErrorKind::Conflict) if another handle holds the slot, or if it has a save
    /// that this handle has not loaded; [`TooNew`](ErrorKind::TooNew) or
    /// [`Foreign`](ErrorKind::Foreign) if that save is; [`Io`](ErrorKind::Io); or as
    /// [`Game::to_bytes`].
    pub fn save<T: Value>(&mut self, value: &mut T) -> Result<()> {
        self.replace(value, None).map_err(|error| error.in_file(&self.path()))
    }

    /// Like [`save`](Self::save), with a small value for [`Slots::list`](crate::Slots::list).
    ///
    /// # Errors
    ///
    /// As [`save`](Self::save).
    pub fn save_with_summary<T: Value, S: Value>(&mut self, value: &mut T, summary: &mut S) -> Result<()> {
        let mut bytes = Vec::new();
        document::write(summary, self.game.data_version(), &mut bytes)
            .and_then(|()| self.replace(value, Some(&bytes)))
            .map_err(|error| error.in_file(&self.path()))
    }

    /// Deletes the save and its backup, whatever they hold. Files that were kept aside stay.
    /// The handle can then save a new game.
    ///
    /// # Errors
    ///
    /// [`Conflict`](ErrorKind::Conflict) if another handle holds the slot, or [`Io`](ErrorKind::Io).
    pub fn delete(&mut self) -> Result<()> {
        self.lock()?;
        // The backup goes first, or a power cut could bring an older save back to life.
        for extension in [TEMPORARY, BACKUP, SAVE] {
            self.folder.remove(&self.folder.file(self.number, extension))?;
            self.folder.sync()?;
        }
        self.seen = Seen::default();
        self.lock = None;
        Ok(())
    }

    pub(super) fn try_lock(&mut self) -> Result<bool> {
        if self.lock.is_none() {
            self.lock = self.folder.lock(self.number)?;
        }
        Ok(self.lock.is_some())
    }

    fn lock(&mut self) -> Result<()> {
        if self.try_lock()? {
            return Ok(());
        }
        let message = "the slot is in use; close the other copy of the game, or use another slot";
        Err(Error::new(ErrorKind::Conflict, message).in_file(&self.path()))
    }

    fn replace<T: Value>(&mut self, value: &mut T, summary: Option<&[u8]>) -> Result<()> {
        self.lock()?;
        let (save_path, backup_path) = (self.path(), self.folder.file(self.number, BACKUP));
        let (save, backup) = self.survey().inspect_err(|_| {
            // A handle that may not write must not keep out the one that may.
            self.lock = None;
        })?;
        let previous = [&save, &backup].into_iter().flatten().find_map(|file| file.header.as_ref());

        let mut header = Header::new(self.game.id(), self.game.data_version());
        header.generation = previous.map_or(0, |header| header.generation).saturating_add(1);
        header.saved_at = Some(SystemTime::now());
        let version = header.data_version;
        let bytes = container::write(&header, summary, |out| document::write(value, version, out))?;

        for file in [&save, &backup].into_iter().flatten() {
            let label = match &file.header {
                None => "corrupt".to_owned(),
                Some(old) if old.data_version != version || old.game_id != header.game_id => {
                    format!("v{}", old.data_version)
                }
                Some(_) => continue,
            };
            self.folder.keep_aside(self.number, &label, &file.bytes)?;
        }
        let staged = self.folder.stage(self.number, &bytes)?;
        if save.is_some_and(|file| file.header.is_some()) {
            self.folder.rename(&save_path, &backup_path)?;
            self.seen = Seen { save: None, backup: self.seen.save };
        }
        self.folder.rename(&staged, &save_path)?;
        let sighting = Sighting { fingerprint: fingerprint(&bytes), sound: true };
        self.seen = Seen { save: Some(sighting), backup: None };
        self.folder.sync()
    }

    /// Reads the save, and the backup too if it is more than a spare copy of the past.
    fn survey(&self) -> Result<(Option<OldFile>, Option<OldFile>)> {
        let save = self.recognize(SAVE, self.seen.save)?;
        let backup = match &save {
            Some(OldFile { header: Some(_), .. }) => self.unrelated_backup()?,
            _ => self.recognize(BACKUP, self.seen.backup)?,
        };
        Ok((save, backup))
    }

    /// Reads a file, and fails if it is not the one that was seen. One that has since vanished is
    /// no conflict, as there is nothing to overwrite.
    fn recognize(&self, extension: &str, seen: Option<Sighting>) -> Result<Option<OldFile>> {
        let path = self.folder.file(self.number, extension);
        let Some(bytes) = self.folder.read(&path)? else { return Ok(None) };
        let head = self.game.read_head(&bytes);
        if let Some(seen) = seen.filter(|seen| seen.fingerprint == fingerprint(&bytes)) {
            let header = head.ok().filter(|_| seen.sound).map(|head| head.header);
            return Ok(Some(OldFile { bytes, header }));
        }
        let problem = match (head, seen) {
            (Err(error), _) if error.kind() != ErrorKind::Corrupt => return Err(error.in_file(&path)),
            (_, Some(_)) => "the file has changed since it was loaded; load it again",
            (_, None) => "the slot holds a save that was not loaded; load it or delete it first",
        };
        let message = format_args!("{problem}, or use another slot");
        Err(Error::new(ErrorKind::Conflict, message).in_file(&path))
    }

    /// A backup from a later version or another game, as when an old save was copied in by hand.
    fn unrelated_backup(&self) -> Result<Option<OldFile>> {
        let path = self.folder.file(self.number, BACKUP);
        let Some(start) = self.folder.read_head(&path)? else { return Ok(None) };
        if self.game.read_head(&start).err().is_none_or(|error| error.kind() == ErrorKind::Corrupt) {
            return Ok(None);
        }
        let header = Head::read(&start).ok().map(|head| head.header);
        Ok(self.folder.read(&path)?.map(|bytes| OldFile { bytes, header }))
    }
}

struct OldFile {
    bytes: Vec<u8>,
    /// `None` if the file is not sound.
    header: Option<Header>,
}

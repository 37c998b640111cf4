//! Replaces a slot's save without ever leaving it with nothing, or overwriting what was not loaded.

use std::hash::{DefaultHasher, Hasher};
use std::path::PathBuf;

use super::files::{BACKUP, DELETED, Files, SAVE};
use crate::container::{self, Head};
use crate::storage::TEMPORARY;
use crate::{Error, ErrorKind, Game, Header, Result, StorageLock};

#[derive(Debug)]
pub(super) struct Writer {
    game: Game,
    files: Files,
    number: u32,
    lock: Option<StorageLock>,
    /// The contents that this handle has loaded or written, and so may replace.
    seen: Vec<Sighting>,
    /// Whether a write of its own failed, and so may have left a torn file.
    was_interrupted: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    fingerprint: u64,
    sound: bool,
}

impl Sighting {
    pub fn of(bytes: &[u8], sound: bool) -> Self {
        Self { fingerprint: fingerprint(bytes), sound }
    }
}

fn fingerprint(bytes: &[u8]) -> u64 {
    // Not a CRC: a file that holds its own checksums can cancel them out.
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

struct OldFile {
    bytes: Vec<u8>,
    /// `None` if the file is not sound.
    header: Option<Header>,
}

impl Writer {
    pub fn new(game: Game, files: Files, number: u32) -> Self {
        Self { game, files, number, lock: None, seen: Vec::new(), was_interrupted: false }
    }

    pub fn path(&self) -> PathBuf {
        self.files.path(self.number, SAVE)
    }

    pub fn note_loaded(&mut self, seen: Vec<Sighting>) {
        (self.seen, self.was_interrupted) = (seen, false);
    }

    pub fn try_lock(&mut self) -> Result<bool> {
        if self.lock.is_none() {
            self.lock = self.files.lock(self.number)?;
        }
        Ok(self.lock.is_some())
    }

    pub fn unlock(&mut self) {
        self.lock = None;
    }

    /// Whether the save is one that this handle has neither loaded nor written.
    pub fn has_news(&self) -> Result<bool> {
        let fingerprint = self.files.read(self.number, SAVE)?.map(|bytes| fingerprint(&bytes));
        Ok(fingerprint.is_some_and(|it| self.seen.iter().all(|seen| seen.fingerprint != it)))
    }

    pub fn lock(&mut self) -> Result<()> {
        if self.try_lock()? {
            return Ok(());
        }
        let message = "the slot is in use; close the other copy of the game, or use another slot";
        Err(Error::new(ErrorKind::Conflict, message).in_file(&self.path()))
    }

    pub fn delete(&mut self) -> Result<()> {
        self.lock()?;
        let was_there = self.files.slot_numbers(&[SAVE, BACKUP])?.contains(&self.number);
        // On a full disk it is tried again once there is room.
        let is_marked = was_there && self.files.write(self.number, DELETED, &[]).is_ok();
        // The backup goes first, or a power cut could bring an older save back to life.
        for extension in [TEMPORARY, BACKUP, SAVE] {
            self.files.remove(self.number, extension)?;
        }
        if was_there && !is_marked {
            self.files.write(self.number, DELETED, &[])?;
        }
        self.note_loaded(Vec::new());
        self.unlock();
        Ok(())
    }

    /// Stamps `bytes`, a whole save, with its generation and the time, and stores it.
    pub fn write(&mut self, bytes: &mut [u8]) -> Result<()> {
        self.lock()?;
        let was_deleted = self.files.is_marked_deleted(self.number)?;
        // Where another device has deleted the slot, this one still has its backup.
        if was_deleted && self.files.read(self.number, SAVE)?.is_none() {
            self.files.remove(self.number, BACKUP)?;
        }
        // A handle that may not write must not keep out the one that may.
        let (save, backup) = self.survey().inspect_err(|_| self.unlock())?;
        let old_files = || [&save, &backup].into_iter().flatten();
        let previous = old_files().find_map(|file| file.header.as_ref());
        let generation = previous.map_or(0, |header| header.generation).saturating_add(1);
        container::stamp(bytes, generation, self.files.now())?;
        old_files().try_for_each(|file| self.keep_if_precious(file))?;

        // A write that reports a failure may have happened all the same.
        let written = Sighting::of(bytes, true);
        self.seen.push(written);
        self.was_interrupted = true;
        if save.is_some_and(|file| file.header.is_some()) {
            self.files.write_with_backup(self.number, bytes)?;
        } else {
            self.files.write(self.number, SAVE, bytes)?;
        }
        self.note_loaded(vec![written]);
        if was_deleted { self.files.remove(self.number, DELETED) } else { Ok(()) }
    }

    /// Copies aside a file that is damaged, or of another version or game.
    fn keep_if_precious(&self, file: &OldFile) -> Result<()> {
        let label = match &file.header {
            None => "corrupt".to_owned(),
            Some(old) if old.data_version != self.game.data_version() || old.game_id != self.game.id() => {
                format!("v{}", old.data_version)
            }
            Some(_) => return Ok(()),
        };
        self.files.keep_aside(self.number, &label, &file.bytes)
    }

    /// Reads the save, and the backup too if it is more than a spare copy of the past.
    fn survey(&self) -> Result<(Option<OldFile>, Option<OldFile>)> {
        let save = self.recognize(SAVE)?;
        let backup = match &save {
            Some(OldFile { header: Some(_), .. }) => self.unrelated_backup()?,
            _ => self.recognize(BACKUP)?,
        };
        Ok((save, backup))
    }

    /// Reads a file, and fails if it is not one that was seen. One that has since vanished is
    /// no conflict, as there is nothing to overwrite.
    fn recognize(&self, extension: &str) -> Result<Option<OldFile>> {
        let Some(bytes) = self.files.read(self.number, extension)? else { return Ok(None) };
        let (head, fingerprint) = (self.game.read_head(&bytes), fingerprint(&bytes));
        if let Some(seen) = self.seen.iter().find(|seen| seen.fingerprint == fingerprint) {
            let header = head.ok().filter(|_| seen.sound).map(|head| head.header);
            return Ok(Some(OldFile { bytes, header }));
        }
        let path = self.files.path(self.number, extension);
        let problem = match head.and_then(|head| head.body()) {
            Err(error) if error.kind() != ErrorKind::Corrupt => return Err(error.in_file(&path)),
            Err(_) if self.was_interrupted => return Ok(Some(OldFile { bytes, header: None })),
            _ if self.seen.is_empty() => {
                "the slot holds a save that was not loaded; load it, start over or delete it first"
            }
            _ => "the file has changed since it was loaded; load it again, or merge it",
        };
        let message = format_args!("{problem}, or use another slot");
        Err(Error::new(ErrorKind::Conflict, message).in_file(&path))
    }

    /// A backup from a later version or another game, as when an old save was copied in by hand.
    fn unrelated_backup(&self) -> Result<Option<OldFile>> {
        let Some(start) = self.files.read_head(self.number, BACKUP)? else { return Ok(None) };
        if self.game.read_head(&start).err().is_none_or(|error| error.kind() == ErrorKind::Corrupt) {
            return Ok(None);
        }
        let header = Head::read(&start).ok().map(|head| head.header);
        Ok(self.files.read(self.number, BACKUP)?.map(|bytes| OldFile { bytes, header }))
    }
}

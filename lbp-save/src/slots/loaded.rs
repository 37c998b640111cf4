//! The outcomes of loading, and when the backup stands in.

use super::files::{BACKUP, Files, SAVE};
use crate::storage::TEMPORARY;
use crate::{Error, ErrorKind, Header, Result};

/// What [`Slot::load`](crate::Slot::load) found. Whatever else can happen is an [`Error`].
#[derive(Debug)]
#[must_use]
pub enum Loaded<T> {
    /// The slot has never been saved, or was deleted.
    Missing,
    /// The last save.
    Latest(T),
    /// The save before the last, from the backup. Tell the player.
    Recovered {
        /// What the backup holds.
        value: T,
        /// What is wrong with the last save.
        cause: Error,
    },
}

impl<T> Loaded<T> {
    /// The value, whichever file it came from.
    pub fn into_value(self) -> Option<T> {
        match self {
            Self::Missing => None,
            Self::Latest(value) | Self::Recovered { value, .. } => Some(value),
        }
    }
}

/// Reads the save, or else the backup. `read` takes a file's extension.
///
/// Only a missing or corrupt save gives way. After any other error the save may be the better
/// file, and playing on from the backup would leave it behind.
pub(super) fn with_fallback<T>(
    files: &Files,
    slot: u32,
    mut read: impl FnMut(&str) -> Result<Option<T>>,
) -> Result<Loaded<T>> {
    let mut save = read(SAVE);
    // On a disk, between a save's two renames, there is no save file, and the backup is the last save.
    if matches!(save, Ok(None)) {
        let backup = files.header(slot, BACKUP)?;
        let mut is_between_renames = backup.as_ref().is_some_and(|it| has_staged_successor(files, slot, it));
        if !is_between_renames {
            // That save may have ended since. If the next has begun its renames, the backup has changed.
            save = read(SAVE);
            is_between_renames = matches!(save, Ok(None)) && files.header(slot, BACKUP)? != backup;
        }
        if is_between_renames {
            return Ok(read(BACKUP)?.map_or(Loaded::Missing, Loaded::Latest));
        }
    }
    let damage = match save {
        Ok(Some(value)) => return Ok(Loaded::Latest(value)),
        Ok(None) if files.is_marked_deleted(slot)? => return Ok(Loaded::Missing),
        Ok(None) => None,
        Err(error) if error.kind() == ErrorKind::Corrupt => Some(error),
        Err(error) => return Err(error),
    };
    match (read(BACKUP), damage) {
        (Ok(Some(value)), damage) => {
            let missing = || Error::corrupt("it is missing").in_file(&files.path(slot, SAVE));
            Ok(Loaded::Recovered { value, cause: damage.unwrap_or_else(missing) })
        }
        (Ok(None), None) => Ok(Loaded::Missing),
        (Ok(None), Some(damage)) => Err(damage),
        (Err(error), Some(damage)) if error.kind() == ErrorKind::Corrupt => Err(damage),
        (Err(error), _) => Err(error),
    }
}

/// Whether the temporary file is the very next save after `backup`. One that can't be read is not.
fn has_staged_successor(files: &Files, slot: u32, backup: &Header) -> bool {
    let staged = files.header(slot, TEMPORARY).ok().flatten();
    staged.is_some_and(|staged| staged.generation == backup.generation.saturating_add(1))
}

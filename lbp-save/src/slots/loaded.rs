//! The outcomes of loading, and when the backup stands in.

use std::path::Path;

use super::folder::{BACKUP, SAVE};
use crate::{Error, ErrorKind, Result};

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
    save_path: &Path,
    mut read: impl FnMut(&str) -> Result<Option<T>>,
) -> Result<Loaded<T>> {
    let damage = match read(SAVE) {
        Ok(Some(value)) => return Ok(Loaded::Latest(value)),
        Ok(None) => None,
        Err(error) if error.kind() == ErrorKind::Corrupt => Some(error),
        Err(error) => return Err(error),
    };
    match (read(BACKUP), damage) {
        (Ok(Some(value)), damage) => {
            let missing = || Error::corrupt("it is missing").in_file(save_path);
            Ok(Loaded::Recovered { value, cause: damage.unwrap_or_else(missing) })
        }
        (Ok(None), None) => Ok(Loaded::Missing),
        (Ok(None), Some(damage)) => Err(damage),
        (Err(error), Some(damage)) if error.kind() == ErrorKind::Corrupt => Err(damage),
        (Err(error), _) => Err(error),
    }
}

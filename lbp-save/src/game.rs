//! A game's identity and data version, and whole saves as bytes.

use crate::container::{self, Head, Header};
use crate::{Error, ErrorKind, Result, Value, document};

/// Whose saves these are, and which version of them this build writes.
///
/// ```
/// use lbp_save::Game;
///
/// const GAME: Game = Game::new("cellar-quest", 1);
///
/// let bytes = GAME.to_bytes(&mut vec![3u32, 5])?;
/// assert_eq!(GAME.from_bytes::<Vec<u32>>(&bytes)?, [3, 5]);
/// # Ok::<(), lbp_save::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    id: &'static str,
    data_version: u32,
}

impl Game {
    /// The `id` never changes, and names the game's folder in the player's data folder.
    /// Raise the `data_version` in each release that changes what is saved.
    pub const fn new(id: &'static str, data_version: u32) -> Self {
        Self { id, data_version }
    }

    /// The game's id.
    pub const fn id(&self) -> &'static str {
        self.id
    }

    /// The version that this build writes, and the newest that it reads.
    pub const fn data_version(&self) -> u32 {
        self.data_version
    }

    /// Makes a whole save, to keep or send without [`Slots`](crate::Slots). The value is borrowed
    /// mutably because one function serves both directions; the library does not change it.
    ///
    /// # Errors
    ///
    /// [`Misuse`](ErrorKind::Misuse) for a faulty `save` function, or [`Limit`](ErrorKind::Limit).
    pub fn to_bytes<T: Value>(&self, value: &mut T) -> Result<Vec<u8>> {
        self.encode(value, None)
    }

    pub(crate) fn to_bytes_with_summary<T: Value, S: Value>(
        self,
        value: &mut T,
        summary: &mut S,
    ) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        document::write(summary, self.data_version, &mut bytes)?;
        self.encode(value, Some(&bytes))
    }

    fn encode<T: Value>(&self, value: &mut T, summary: Option<&[u8]>) -> Result<Vec<u8>> {
        let header = Header::new(self.id, self.data_version);
        container::write(&header, summary, |out| document::write(value, self.data_version, out))
    }

    /// Loads a save of this or any earlier data version.
    ///
    /// # Errors
    ///
    /// [`Corrupt`](ErrorKind::Corrupt), [`Foreign`](ErrorKind::Foreign),
    /// [`TooNew`](ErrorKind::TooNew), or [`Mismatch`](ErrorKind::Mismatch) naming the field.
    pub fn from_bytes<T: Value>(&self, bytes: &[u8]) -> Result<T> {
        self.from_bytes_with_skipped(bytes).map(|(value, _)| value)
    }

    /// Like [`from_bytes`](Self::from_bytes), and also gives what [`Slot::skipped_fields`](crate::Slot::skipped_fields) does.
    ///
    /// # Errors
    ///
    /// As [`from_bytes`](Self::from_bytes).
    pub fn from_bytes_with_skipped<T: Value>(&self, bytes: &[u8]) -> Result<(T, Vec<String>)> {
        let head = self.read_head(bytes)?;
        document::read_with_skipped(head.body()?, head.header.data_version)
    }

    /// Reads a head, and checks that this build may read the rest.
    pub(crate) fn read_head<'a>(&self, bytes: &'a [u8]) -> Result<Head<'a>> {
        let head = Head::read(bytes)?;
        if head.header.game_id != self.id {
            let message = format_args!(
                "the save belongs to the game {:?}, not {:?}; give each game a folder of its own",
                head.header.game_id, self.id
            );
            return Err(Error::new(ErrorKind::Foreign, message));
        }
        self.check_version(head.header.data_version).map(|()| head)
    }

    pub(crate) fn check_version(&self, saved: u32) -> Result<()> {
        if saved > self.data_version {
            let message = format_args!(
                "the save has data version {saved}, and this build reads up to {}; update the game",
                self.data_version
            );
            return Err(Error::new(ErrorKind::TooNew, message));
        }
        Ok(())
    }
}

//! The one error type: a kind to act on, and a message with the file, the cause and the remedy.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// The result of saving or loading.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, for code that must tell the cases apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The system or the storage refused a file operation. The save may well be there, and sound.
    Io,
    /// The bytes are damaged, or are not a save at all.
    Corrupt,
    /// A sound save of another game.
    Foreign,
    /// Written by a later version of the game or of this library.
    TooNew,
    /// Someone else holds the slot, or it holds a save that was not loaded.
    Conflict,
    /// The code's fields or variants differ from the save's, or a value does not fit its field.
    Mismatch,
    /// A size or a depth is past a limit of the format.
    Limit,
    /// The game's code broke a rule of this library, such as saving a field only sometimes.
    Misuse,
    /// The game's own code refused a value, with [`Error::custom`].
    Custom,
}

/// Why saving or loading failed.
///
/// ```
/// use lbp_save::{ErrorKind, Game};
///
/// let newer = Game::new("demo", 2).to_bytes(&mut 7u32)?;
/// let error = Game::new("demo", 1).from_bytes::<u32>(&newer).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::TooNew);
/// # Ok::<(), lbp_save::Error>(())
/// ```
// Boxed, so that the `Result` of each field fits a register.
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    path: Option<PathBuf>,
    field: Option<String>,
    io_kind: Option<io::ErrorKind>,
}

impl Error {
    /// An error of the game's own, for a [`Save`](crate::Save) function or an
    /// [`after_load`](crate::LoadContext::after_load) pass that refuses what it was given.
    pub fn custom(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Custom, message)
    }

    /// Which case this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file concerned, if there is one.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The field or variant concerned, as `Type.field` or `Type::Variant`, if there is one.
    pub fn field(&self) -> Option<&str> {
        self.0.field.as_deref()
    }

    /// The system's reason for an [`ErrorKind::Io`], such as a full disk.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.0.io_kind
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        let message = message.to_string();
        Self(Box::new(Details { kind, message, path: None, field: None, io_kind: None }))
    }

    #[cold]
    pub(crate) fn corrupt(cause: impl fmt::Display) -> Self {
        Self::new(
            ErrorKind::Corrupt,
            format_args!("not a readable save: {cause}; restore it from a copy, or start a new one"),
        )
    }

    #[cold]
    pub(crate) fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        let remedy = match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "free some disk space",
            _ => "check the disk and the folder's permissions",
        };
        Self::refused(action, path, cause, remedy)
    }

    /// For what a [`Storage`](crate::Storage) gave, which need not be a disk.
    #[cold]
    pub(crate) fn storage(action: &str, path: &Path, cause: io::Error) -> Self {
        let cause = match cause.downcast::<Self>() {
            Ok(finished) => return finished.in_file(path),
            Err(cause) => cause,
        };
        let remedy = match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "free some space for saves",
            _ => "check that the game may use its storage",
        };
        Self::refused(action, path, &cause, remedy)
    }

    fn refused(action: &str, path: &Path, cause: &io::Error, remedy: &str) -> Self {
        let message = format_args!("cannot {action}: {cause}; {remedy}, then try again");
        let mut error = Self::new(ErrorKind::Io, message).in_file(path);
        error.0.io_kind = Some(cause.kind());
        error
    }

    pub(crate) fn duplicate(&self) -> Self {
        Self(self.0.clone())
    }

    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.0.path.get_or_insert_with(|| path.to_owned());
        self
    }

    /// Names the field, unless one further in is named already.
    #[cold]
    pub(crate) fn in_field(mut self, owner: &str, field: &str) -> Self {
        self.0.field.get_or_insert_with(|| format!("{owner}.{field}"));
        self
    }

    /// Like [`Self::in_field`], for a place that is spelled out already.
    #[cold]
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        self.0.field.get_or_insert_with(|| place.to_string());
        self
    }

    pub(crate) fn with_advice(mut self, advice: impl fmt::Display) -> Self {
        self.0.message = format!("{}; {advice}", self.0.message);
        self
    }
}

/// The same as `Display`, because this is what `main`'s `?` or an `unwrap` prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = self.path().filter(|path| !path.as_os_str().is_empty()) {
            write!(f, "{}: ", path.display())?;
        }
        if let Some(field) = self.field() {
            write!(f, "`{field}`: ")?;
        }
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

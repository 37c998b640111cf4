//! Where a slot's files are kept. The rules for what is kept are in `slots`.

#[cfg(all(feature = "web", target_family = "wasm", target_os = "unknown"))]
pub(crate) mod browser;
mod file_system;
mod folder;
mod memory;

use std::any::Any;
use std::io;
use std::sync::Arc;
use std::time::SystemTime;

pub(crate) use file_system::{Disk, FileSystem};
pub(crate) use folder::{Folder, TEMPORARY};
pub use memory::MemoryStorage;

/// What [`Storage::lock`] gives: any value that releases the lock when it is dropped.
pub type StorageLock = Box<dyn Any + Send + Sync>;

/// A flat set of named files, such as Steam Cloud, a console's save area or a browser's storage.
///
/// Implement the first four methods and pass it to [`Slots::in_storage`](crate::Slots::in_storage).
/// Backups, recovery and conflicts are handled above it. Names are short and look like
/// `slot-1.sav`: lower-case ASCII letters, digits, `-` and `.`. Other files are left alone.
///
/// Every error reaches the game as [`ErrorKind::Io`](crate::ErrorKind::Io), with its
/// [`io_kind`](crate::Error::io_kind). Give [`io::ErrorKind::QuotaExceeded`] when there is no room,
/// and [`io::ErrorKind::PermissionDenied`] when the storage is blocked.
///
/// ```
/// use std::collections::HashMap;
/// use std::io;
/// use std::sync::Mutex;
///
/// use lbp_save::{Game, Slots, Storage};
///
/// #[derive(Default)]
/// struct Cloud(Mutex<HashMap<String, Vec<u8>>>);
///
/// impl Storage for Cloud {
///     fn list(&self) -> io::Result<Vec<String>> {
///         Ok(self.0.lock().unwrap().keys().cloned().collect())
///     }
///
///     fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
///         Ok(self.0.lock().unwrap().get(name).cloned())
///     }
///
///     fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
///         self.0.lock().unwrap().insert(name.to_owned(), bytes.to_vec());
///         Ok(())
///     }
///
///     fn remove(&self, name: &str) -> io::Result<()> {
///         self.0.lock().unwrap().remove(name);
///         Ok(())
///     }
/// }
///
/// let slots = Slots::in_storage(Game::new("demo", 1), Cloud::default());
/// slots.open(1).save(&mut 7_u32)?;
/// assert_eq!(slots.open(1).load()?.into_value(), Some(7_u32));
/// # Ok::<(), lbp_save::Error>(())
/// ```
pub trait Storage: Send + Sync {
    /// The name of every file, in any order.
    fn list(&self) -> io::Result<Vec<String>>;

    /// A whole file. `None` only if it is known not to be there: a storage that is out of reach
    /// must give an error, or the game would start afresh.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// Creates or replaces a file, and returns once it would outlast a power cut.
    ///
    /// A write that fails or is cut off should leave the old content or the new. If it leaves a
    /// torn save instead, the slot loads from its backup, provided that it had been saved before.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;

    /// Deletes a file for good. One that is not there is no error.
    fn remove(&self, name: &str) -> io::Result<()>;

    /// Keeps other writers from a slot until the result is dropped. Gives `None` at once if one
    /// of them holds `name`. A lock must end with the process that holds it.
    ///
    /// By default nothing is locked. A save is still refused if the slot has changed since it was
    /// loaded, so only two writes at the same moment can overwrite each other.
    fn lock(&self, name: &str) -> io::Result<Option<StorageLock>> {
        let _ = name;
        Ok(Some(Box::new(())))
    }

    /// The time to record in a save. By default it is the system's, and `None` in a browser, where
    /// the standard library has no clock.
    fn now(&self) -> Option<SystemTime> {
        let has_clock = !cfg!(all(target_family = "wasm", target_os = "unknown"));
        has_clock.then(SystemTime::now)
    }

    /// At least the first `length` bytes of a file, or all of a shorter one. By default it reads
    /// the whole file; reading less makes listing large saves faster.
    fn read_start(&self, name: &str, length: usize) -> io::Result<Option<Vec<u8>>> {
        let _ = length;
        self.read(name)
    }

    /// Makes the file's present content that of `backup`, then [writes](Self::write) the file.
    /// By default it copies; a storage that can do both in one transaction may.
    fn write_with_backup(&self, name: &str, bytes: &[u8], backup: &str) -> io::Result<()> {
        if let Some(old) = self.read(name)? {
            self.write(backup, &old)?;
        }
        self.write(name, bytes)
    }
}

macro_rules! forward_through {
    ($($pointer:ident),*) => {$(
        impl<S: Storage + ?Sized> Storage for $pointer<S> {
            fn list(&self) -> io::Result<Vec<String>> {
                (**self).list()
            }

            fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
                (**self).read(name)
            }

            fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
                (**self).write(name, bytes)
            }

            fn remove(&self, name: &str) -> io::Result<()> {
                (**self).remove(name)
            }

            fn lock(&self, name: &str) -> io::Result<Option<StorageLock>> {
                (**self).lock(name)
            }

            fn now(&self) -> Option<SystemTime> {
                (**self).now()
            }

            fn read_start(&self, name: &str, length: usize) -> io::Result<Option<Vec<u8>>> {
                (**self).read_start(name, length)
            }

            fn write_with_backup(&self, name: &str, bytes: &[u8], backup: &str) -> io::Result<()> {
                (**self).write_with_backup(name, bytes, backup)
            }
        }
    )*};
}

forward_through!(Box, Arc);

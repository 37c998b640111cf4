//! Replaces a file whole or not at all: write beside it, sync, rename.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use lbp_save::__private::{is_denied, is_unsupported, retry, sync};
use pack_runtime::format::beside;
use same_file::Handle;

use super::guard::refuse_special;
use crate::diagnostic::Diagnostic;
use crate::source::paths::folder_of;

pub const SUFFIX: &str = ".partial";

/// How many old packs running games may hold on to at once, on Windows.
const SET_ASIDE_SLOTS: u32 = 16;

/// The file being written is also the lock, so a killed build leaves one file, which the next takes over.
pub struct Staged {
    target: PathBuf,
    partial: PathBuf,
    pub file: File,
    is_renamed: bool,
}

impl Staged {
    /// Waits for any other build of the same target, unless told to give up.
    pub fn begin(target: &Path, should_give_up: impl FnMut() -> bool) -> io::Result<Self> {
        Self::begin_with(target, File::try_lock, should_give_up)
    }

    fn begin_with(target: &Path, lock: Lock, mut should_give_up: impl FnMut() -> bool) -> io::Result<Self> {
        let partial = beside(target, SUFFIX);
        loop {
            let file = File::options().read(true).write(true).create(true).truncate(false).open(&partial)?;
            let is_owned = match try_own(&file, &partial, lock) {
                Err(error) if is_unsupported(&error) => {
                    drop(file);
                    let _ = fs::remove_file(&partial);
                    return Self::begin_unlocked(target);
                }
                other => other?,
            };
            if is_owned {
                let staged = Self { target: target.to_owned(), partial, file, is_renamed: false };
                // Emptying a file makes ext4 flush it when it is closed, so a new one is left alone.
                if staged.file.metadata()?.len() > 0 {
                    staged.file.set_len(0)?;
                }
                return Ok(staged);
            } else if should_give_up() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// On a disk with no locks, each build writes a file of its own, and the last to finish wins.
    fn begin_unlocked(target: &Path) -> io::Result<Self> {
        let prefix = beside(Path::new(target.file_name().unwrap_or_default()), &format!("{SUFFIX}-"));
        clear_forgotten(folder_of(target), &prefix.to_string_lossy());
        let create = |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
        let (file, partial) =
            tempfile::Builder::new().prefix(&prefix).make_in(folder_of(target), create)?.keep()?;
        Ok(Self { target: target.to_owned(), partial, file, is_renamed: false })
    }

    /// A durable commit survives a power cut.
    pub fn commit(&mut self, is_durable: bool) -> io::Result<()> {
        if is_durable {
            sync(&self.file, File::sync_all)?;
        }
        replace_patiently(&self.partial, &self.target, |from, to| fs::rename(from, to))?;
        self.is_renamed = true;
        // Windows would keep readers out of a locked file.
        let _ = self.file.unlock();
        if is_durable && cfg!(unix) {
            // Some file systems can't sync a folder. Either name leads to a whole file all the same.
            let _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        }
        Ok(())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        if !self.is_renamed {
            let _ = fs::remove_file(&self.partial);
        }
    }
}

/// Makes the output's folder and takes its lock.
pub fn stage(output: &Path, should_give_up: impl FnMut() -> bool) -> Result<Staged, Diagnostic> {
    refuse_special(output)?;
    let staged = fs::create_dir_all(folder_of(output)).and_then(|()| Staged::begin(output, should_give_up));
    staged.map_err(|error| Diagnostic::io("write there", &error).in_file(output))
}

/// Leaves a file that already has these bytes untouched, so that nothing is recompiled for it.
pub fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    if path.metadata().is_ok_and(|it| it.is_file() && it.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|old| old == bytes)
    {
        return Ok(());
    }
    let mut staged = stage(path, || false)?;
    let written = staged.file.write_all(bytes).and_then(|()| staged.commit(true));
    written.map_err(|error| Diagnostic::io("write it", &error).in_file(path))
}

/// Removes what killed builds left, and old packs that games have since let go of.
pub fn clear_leftovers(target: &Path) {
    let partial = beside(target, SUFFIX);
    if let Ok(file) = File::options().read(true).write(true).open(&partial)
        && try_own(&file, &partial, File::try_lock).unwrap_or(false)
    {
        let _ = fs::remove_file(&partial);
    }
    set_aside_paths(target).for_each(|path| drop(fs::remove_file(path)));
}

/// With no lock to tell by, a file that hasn't been written to for a day is taken for a killed build's.
fn clear_forgotten(folder: &Path, prefix: &str) {
    const DAY: Duration = Duration::from_secs(24 * 60 * 60);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(prefix) && age().is_some_and(|age| age > DAY) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

type Lock = fn(&File) -> Result<(), TryLockError>;

/// Locks the file, unless another build holds it or has renamed it since it was opened.
fn try_own(file: &File, path: &Path, lock: Lock) -> io::Result<bool> {
    match lock(file) {
        Ok(()) => Ok(Handle::from_path(path).ok() == Some(Handle::from_file(file.try_clone()?)?)),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// A virus scanner holds a new file for a moment. Each try leaves the target whole.
fn replace_patiently(
    new: &Path,
    target: &Path,
    rename: impl Fn(&Path, &Path) -> io::Result<()>,
) -> io::Result<()> {
    retry(|| replace(new, target, &rename))
}

/// Windows won't replace a file that a game has mapped, but it will rename one.
fn replace(new: &Path, target: &Path, rename: impl Fn(&Path, &Path) -> io::Result<()>) -> io::Result<()> {
    let denial = match rename(new, target) {
        Err(error) if is_denied(&error) => error,
        other => return other,
    };
    let aside = set_aside_paths(target)
        .find(|aside| !aside.exists() && rename(target, aside).is_ok())
        .ok_or(denial)?;
    rename(new, target).inspect_err(|_| drop(rename(&aside, target)))?;
    let _ = fs::remove_file(aside);
    Ok(())
}

fn set_aside_paths(target: &Path) -> impl Iterator<Item = PathBuf> {
    (0..SET_ASIDE_SLOTS).map(|slot| beside(target, &format!(".replaced-{slot}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder_with_old_and_new() -> (tempfile::TempDir, PathBuf, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let (target, new) = (folder.path().join("pack"), folder.path().join("new"));
        fs::write(&target, "old").unwrap();
        fs::write(&new, "new").unwrap();
        (folder, target, new)
    }

    #[test]
    fn two_builds_on_a_disk_with_no_locks_each_leave_a_whole_file() {
        let (folder, target, _) = folder_with_old_and_new();
        let no_locks: Lock = |_| Err(TryLockError::Error(io::ErrorKind::Unsupported.into()));
        let begin = || Staged::begin_with(&target, no_locks, || true).unwrap();
        let mut first = begin();
        first.file.write_all(b"the first").unwrap();
        let mut second = begin();
        second.file.write_all(b"2nd").unwrap();
        first.commit(false).unwrap();
        assert_eq!(fs::read_to_string(&target).unwrap(), "the first");
        second.commit(false).unwrap();
        assert_eq!(fs::read_to_string(&target).unwrap(), "2nd");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn a_pack_that_cannot_be_replaced_is_set_aside() {
        let (folder, target, new) = folder_with_old_and_new();
        let like_windows = |from: &Path, to: &Path| {
            if to.exists() { Err(io::ErrorKind::PermissionDenied.into()) } else { fs::rename(from, to) }
        };
        replace(&new, &target, like_windows).unwrap();
        assert_eq!(fs::read_to_string(&target).unwrap(), "new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_new_pack_that_a_scanner_holds_for_a_moment_gets_its_name() {
        let ((folder, target, new), denials) = (folder_with_old_and_new(), std::cell::Cell::new(0));
        let scanned = |from: &Path, to: &Path| {
            if from == new && denials.replace(denials.get() + 1) < 6 {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            fs::rename(from, to)
        };
        replace_patiently(&new, &target, scanned).unwrap();
        assert_eq!(fs::read_to_string(&target).unwrap(), "new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn the_old_pack_comes_back_if_the_new_cannot_take_its_name() {
        let (_folder, target, new) = folder_with_old_and_new();
        let pinned = |from: &Path, to: &Path| {
            if from == new { Err(io::ErrorKind::PermissionDenied.into()) } else { fs::rename(from, to) }
        };
        assert!(replace(&new, &target, pinned).is_err());
        assert_eq!(fs::read_to_string(&target).unwrap(), "old");
    }
}

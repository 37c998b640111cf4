//! The file by which games and `verify` tell a running `watch` from one that was killed.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use pack_runtime::format::{LIVE_SUFFIX, WATCH_SUFFIX, beside, is_abandoned};

pub struct WatchLock {
    pack: PathBuf,
    held: Option<File>,
}

impl WatchLock {
    pub fn new(pack: &Path) -> Self {
        Self { pack: pack.to_owned(), held: None }
    }

    /// Takes the lock, unless this or another `watch` has it. Without it, games still get every edit.
    pub fn hold(&mut self) {
        let path = beside(&self.pack, WATCH_SUFFIX);
        if self.held.is_some() && path.exists() {
            return;
        }
        // Or what a killed `watch` left would count as this one's.
        clear_abandoned(&self.pack);
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        self.held = file.ok().filter(|file| file.try_lock().is_ok());
        if let Some(file) = &mut self.held {
            let _ = file.write_all(std::env::consts::OS.as_bytes());
        }
    }
}

impl Drop for WatchLock {
    fn drop(&mut self) {
        // If the overlay outlives this, the file stays to say that it is abandoned.
        if self.held.is_some() && !beside(&self.pack, LIVE_SUFFIX).exists() {
            let _ = fs::remove_file(beside(&self.pack, WATCH_SUFFIX));
        }
    }
}

/// Removes what a killed `watch` left.
pub fn clear_abandoned(pack: &Path) {
    if is_abandoned(pack) {
        let _ = fs::remove_file(beside(pack, LIVE_SUFFIX));
        let _ = fs::remove_file(beside(pack, WATCH_SUFFIX));
    }
}

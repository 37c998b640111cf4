//! Waits until something among the sources may have changed. What did is for the survey to find out, so
//! no kind of event, nor a lost one, can mislead it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use same_file::Handle;

use crate::diagnostic::Diagnostic;
use crate::source::paths::{folder_of, resolve};

/// An editor's save is a few events in quick succession.
const QUIET: Duration = Duration::from_millis(12);
/// A burst that never ends still gets builds.
const LONGEST_BURST: Duration = Duration::from_millis(500);
const LOOK_AROUND: Duration = Duration::from_millis(50);

pub struct Edits {
    root: PathBuf,
    /// With the folder that each path led to when its watch began.
    folders: HashMap<(PathBuf, RecursiveMode), Option<Handle>>,
    watcher: RecommendedWatcher,
    signals: Receiver<()>,
}

impl Edits {
    pub fn watch(root: &Path) -> Result<Self, Diagnostic> {
        let (signal, signals) = sync_channel(1);
        let on_event = move |event: notify::Result<notify::Event>| {
            // The packer's own reads must not wake it.
            let is_read = |kind| matches!(kind, EventKind::Access(access) if access != AccessKind::Close(AccessMode::Write));
            if !event.is_ok_and(|event| is_read(event.kind)) {
                let _ = signal.try_send(());
            }
        };
        let start = || {
            let mut watcher = notify::recommended_watcher(on_event)?;
            watcher.watch(root, RecursiveMode::Recursive).map(|()| watcher)
        };
        let watcher = start().map_err(|error| {
            let help = "on Linux, raising fs.inotify.max_user_watches may help; or run `packer build` after each edit";
            Diagnostic::error(format!("cannot watch it: {error}")).with_help(help).in_file(root)
        })?;
        let folders = [((root.to_owned(), RecursiveMode::Recursive), Handle::from_path(root).ok())].into();
        Ok(Self { root: resolve(root), folders, watcher, signals })
    }

    /// Edits to what a link leads to happen outside the source folder. A folder stays watched once its link
    /// is gone, since a link that dangles for now may come to lead there again.
    pub fn follow_links(&mut self, targets: &[PathBuf]) {
        for target in targets.iter().filter(|target| !target.starts_with(&self.root)) {
            let (folder, mode) = match target.is_dir() {
                true => (&**target, RecursiveMode::Recursive),
                false => (folder_of(target), RecursiveMode::NonRecursive),
            };
            self.folders.entry((folder.to_owned(), mode)).or_default();
        }
    }

    /// False once `stop` is set.
    pub fn wait(&mut self, stop: &AtomicBool) -> bool {
        while !stop.load(Relaxed) {
            if self.watch_new_folders() || self.signals.recv_timeout(LOOK_AROUND).is_ok() {
                let began = Instant::now();
                while began.elapsed() < LONGEST_BURST && self.signals.recv_timeout(QUIET).is_ok() {}
                return true;
            }
        }
        false
    }

    /// Version control may remove a whole folder and make it again. True if edits may have been missed.
    fn watch_new_folders(&mut self) -> bool {
        let mut has_changed = false;
        for ((folder, mode), watched) in &mut self.folders {
            let now = Handle::from_path(folder).ok();
            if now != *watched {
                let _ = self.watcher.unwatch(folder);
                let _ = self.watcher.watch(folder, *mode);
                (*watched, has_changed) = (now, true);
            }
        }
        has_changed
    }
}

//! Waits until something among the sources may have changed. What did is for the survey to find out, so
//! no kind of event, nor a lost one, can mislead it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use same_file::Handle;

use crate::{Diagnostic, output};

/// An editor's save is a few events in quick succession.
const QUIET: Duration = Duration::from_millis(12);
/// A burst that never ends still gets builds.
const LONGEST_BURST: Duration = Duration::from_millis(500);
const LOOK_AROUND: Duration = Duration::from_millis(50);

pub struct Edits {
    root: PathBuf,
    /// The folder that is being watched, which is no longer the root's if that was replaced.
    watched: Option<Handle>,
    linked: HashSet<PathBuf>,
    watcher: RecommendedWatcher,
    signals: Receiver<()>,
    may_have_missed: bool,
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
        let watched = Handle::from_path(root).ok();
        Ok(Self {
            root: root.to_owned(),
            watched,
            linked: HashSet::new(),
            watcher,
            signals,
            may_have_missed: false,
        })
    }

    /// Edits to what a link leads to happen outside the source folder.
    pub fn follow_links(&mut self, targets: &[PathBuf]) {
        let root = output::resolve(&self.root);
        let mut wanted = HashSet::new();
        for target in targets.iter().filter(|target| !target.starts_with(&root)) {
            let (folder, mode) = match target.is_dir() {
                true => (&**target, RecursiveMode::Recursive),
                false => (output::folder_of(target), RecursiveMode::NonRecursive),
            };
            if wanted.insert(target.clone()) && !self.linked.contains(target) {
                self.may_have_missed |= self.watcher.watch(folder, mode).is_ok();
            }
        }
        self.linked = wanted;
    }

    /// False once `stop` is set.
    pub fn wait(&mut self, stop: &AtomicBool) -> bool {
        while !stop.load(Relaxed) {
            if std::mem::take(&mut self.may_have_missed) || self.signals.recv_timeout(LOOK_AROUND).is_ok() {
                let began = Instant::now();
                while began.elapsed() < LONGEST_BURST && self.signals.recv_timeout(QUIET).is_ok() {}
                return true;
            }
            self.follow_root();
        }
        false
    }

    /// Version control may remove the whole folder and make it again.
    fn follow_root(&mut self) {
        let now = Handle::from_path(&self.root).ok();
        if now != self.watched {
            let _ = self.watcher.unwatch(&self.root);
            self.watched = now.filter(|_| self.watcher.watch(&self.root, RecursiveMode::Recursive).is_ok());
            self.may_have_missed = true;
        }
    }
}

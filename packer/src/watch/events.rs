//! Wakes `watch` as soon as something may have changed. What did is for the survey to find out, and a lost
//! event only means waiting for the next glance.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::source::names::is_litter;
use crate::source::paths::{folder_of, is_within, resolve};
use crate::survey::Survey;

/// An editor's save is a few events in quick succession.
const QUIET: Duration = Duration::from_millis(12);
/// A burst that never ends still gets builds.
const LONGEST_BURST: Duration = Duration::from_millis(500);

/// Linux needs a watch for each folder in any case. Naming them ourselves leaves out hidden ones, such as
/// `.git`. Elsewhere one watch covers a tree, and a watch on each folder would be slow or keep it from being renamed.
const MODE: RecursiveMode =
    if cfg!(target_os = "linux") { RecursiveMode::NonRecursive } else { RecursiveMode::Recursive };

pub struct Events {
    root: PathBuf,
    /// `None` if the system has no more to give.
    watcher: Option<RecommendedWatcher>,
    watched: BTreeSet<(PathBuf, RecursiveMode)>,
    /// The real places of the files and folders outside the source folder that matter.
    outside: Arc<RwLock<BTreeSet<PathBuf>>>,
    signal: SyncSender<()>,
    signals: Receiver<()>,
}

impl Events {
    pub fn new(root: &Path) -> Self {
        let (signal, signals) = sync_channel(1);
        let mut events = Self {
            root: root.to_owned(),
            watcher: None,
            watched: BTreeSet::new(),
            outside: Arc::default(),
            signal,
            signals,
        };
        events.restart();
        events
    }

    /// Drops every watch, for when a folder may no longer be the one that its watch is on.
    pub fn restart(&mut self) {
        let (signal, root, outside) = (self.signal.clone(), resolve(&self.root), Arc::clone(&self.outside));
        let on_event = move |event: notify::Result<notify::Event>| {
            let outside = outside.read().unwrap_or_else(PoisonError::into_inner);
            // A linked file's folder may hold much else, such as the pack.
            let matters = |path: &PathBuf| {
                let top = path.ancestors().find(|&folder| folder == root || outside.contains(folder));
                top.and_then(|top| path.strip_prefix(top).ok())
                    .is_some_and(|below| !below.iter().any(is_litter))
            };
            if event.is_err()
                || event.is_ok_and(|event| event.paths.is_empty() || event.paths.iter().any(matters))
            {
                let _ = signal.try_send(());
            }
        };
        // Reads are left out, since the packer's own would wake it.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        self.watcher = None;
        self.watcher = RecommendedWatcher::new(on_event, config).ok();
        self.watched.clear();
        self.watch([(self.root.clone(), MODE)].into());
    }

    /// Watches the folders that a survey went through, and those of the files that lie elsewhere.
    pub fn follow(&mut self, survey: &Survey) {
        let outside =
            survey.other_files.iter().filter(|file| !is_within(&self.root, file)).chain(&survey.link_targets);
        let outside: BTreeSet<PathBuf> = outside.map(|path| resolve(path)).collect();
        let watch_for = |path: &PathBuf| {
            if path.is_dir() {
                (path.clone(), MODE)
            } else {
                (folder_of(path).to_owned(), RecursiveMode::NonRecursive)
            }
        };
        let mut folders: BTreeSet<_> = outside.iter().map(watch_for).collect();
        let named = if MODE == RecursiveMode::Recursive { 1 } else { usize::MAX };
        folders.extend(survey.folders.iter().take(named).map(|folder| (folder.clone(), MODE)));
        *self.outside.write().unwrap_or_else(PoisonError::into_inner) = outside;
        self.watch(folders);
    }

    /// False if nothing happened in this time.
    pub fn wait(&self, longest: Duration) -> bool {
        if self.signals.recv_timeout(longest).is_err() {
            return false;
        }
        let began = Instant::now();
        while began.elapsed() < LONGEST_BURST && self.signals.recv_timeout(QUIET).is_ok() {}
        true
    }

    fn watch(&mut self, folders: BTreeSet<(PathBuf, RecursiveMode)>) {
        let Some(watcher) = &mut self.watcher else { return };
        let mut has_new_watch = false;
        for (folder, mode) in folders.difference(&self.watched) {
            has_new_watch |= watcher.watch(&resolve(folder), *mode).is_ok();
        }
        // An edit made there since the survey raised no event.
        if has_new_watch {
            let _ = self.signal.try_send(());
        }
        self.watched = folders;
    }
}

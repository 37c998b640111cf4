//! A cheap look at every file's stamp, now and then. It finds whatever raised no event: an edit on a network
//! disk, a link that now leads elsewhere, or a pack that another program replaced or removed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use crate::source::{Stamp, walk};

const SHORTEST_PAUSE: Duration = Duration::from_millis(500);
/// Keeps glances at a huge folder or a slow disk to a small share of the time.
const PAUSE_PER_GLANCE: u32 = 50;

pub struct Glances {
    last: Option<u64>,
    next: Instant,
}

impl Glances {
    pub fn new() -> Self {
        Self { last: None, next: Instant::now() + SHORTEST_PAUSE }
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.next
    }

    /// Makes the next glance count as a change. After a build, nothing else says what that build saw.
    pub fn forget(&mut self) {
        self.last = None;
    }

    /// Whether anything differs from the last glance.
    pub fn take<'a>(
        &mut self,
        root: &Path,
        links: walk::Links,
        other_files: impl Iterator<Item = &'a PathBuf>,
    ) -> bool {
        let (began, now, mut hasher) = (Instant::now(), SystemTime::now(), DefaultHasher::new());
        let mut look_at = |path: &PathBuf| {
            // A stamp that an edit could leave as it is must be looked at again once its clock has ticked.
            (path, Stamp::at(path).map(|stamp| (stamp, stamp.is_settled_at(now)))).hash(&mut hasher);
        };
        let found = walk::walk(root, links).unwrap_or_default();
        found
            .files
            .iter()
            .chain(found.failures.iter().map(|(file, _)| file))
            .for_each(|file| look_at(&file.path));
        other_files.for_each(&mut look_at);
        (found.folders, found.link_targets).hash(&mut hasher);
        self.next = Instant::now() + SHORTEST_PAUSE.max(began.elapsed() * PAUSE_PER_GLANCE);
        self.last.replace(hasher.finish()) != self.last
    }
}

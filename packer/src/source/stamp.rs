//! What a file's metadata says of whether it has changed.

use std::fs::Metadata;
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

/// Times count from 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stamp {
    pub size: u64,
    pub modified: Option<Duration>,
    /// Unlike the modification time, no program can set this back. `None` where the system has none.
    changed: Option<Duration>,
    inode: u64,
}

impl Stamp {
    pub fn of(metadata: &Metadata) -> Self {
        let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        let (changed, inode) = change_time_and_inode(metadata);
        Self { size: metadata.len(), modified, changed, inode }
    }

    pub fn at(path: &Path) -> Option<Self> {
        path.metadata().ok().map(|metadata| Self::of(&metadata))
    }

    /// Whether every edit made after `moment` is sure to give another stamp. One made within the same
    /// tick of the file system's clock as the last edit would not.
    pub fn is_settled_at(&self, moment: SystemTime) -> bool {
        let (Some(changed), Ok(moment)) = (self.changed, moment.duration_since(UNIX_EPOCH)) else {
            return false;
        };
        // Whole hundredths mean FAT, exFAT or HFS+, whose clocks tick as slowly as every two seconds.
        let is_coarse = changed.subsec_nanos().is_multiple_of(10_000_000);
        changed.saturating_add(if is_coarse { Duration::from_secs(3) } else { Duration::from_millis(50) })
            < moment
    }

    pub fn has_change_time(&self) -> bool {
        self.changed.is_some()
    }
}

#[cfg(unix)]
fn change_time_and_inode(metadata: &Metadata) -> (Option<Duration>, u64) {
    use std::os::unix::fs::MetadataExt;
    let seconds = u64::try_from(metadata.ctime()).ok().filter(|&seconds| seconds > 0);
    (seconds.map(|seconds| Duration::new(seconds, metadata.ctime_nsec() as u32)), metadata.ino())
}

#[cfg(not(unix))]
fn change_time_and_inode(_: &Metadata) -> (Option<Duration>, u64) {
    (None, 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settled(changed: Option<Duration>, now_ms: u64) -> bool {
        Stamp { changed, ..Stamp::default() }.is_settled_at(UNIX_EPOCH + Duration::from_millis(now_ms))
    }

    #[test]
    fn a_stamp_is_trusted_only_once_its_clock_has_surely_ticked() {
        let (fine, coarse) = (Some(Duration::new(100, 1234)), Some(Duration::from_secs(100)));
        assert_eq!(
            [settled(fine, 99_000), settled(fine, 100_010), settled(fine, 100_060)],
            [false, false, true]
        );
        assert_eq!([settled(coarse, 102_000), settled(coarse, 104_000)], [false, true]);
        assert!(!settled(None, 999_000));
    }
}

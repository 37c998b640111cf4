use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use zerocopy::FromBytes;

use crate::format::{self, Header};
use crate::{Changes, ErrorKind, Pack, Result};

/// A pack that follows `packer watch` and `packer build` while the game runs.
///
/// ```no_run
/// let mut live = pack_runtime::LivePack::open("game.mton")?;
/// // Views borrow from a clone, so a reload leaves them valid.
/// let mut pack = live.pack().clone();
/// loop {
///     if let Some(changes) = live.poll()? {
///         pack = live.pack().clone();
///         println!("{} assets changed", changes.assets().len());
///     }
///     // Draw a frame.
/// }
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Debug)]
pub struct LivePack {
    path: PathBuf,
    overlay_path: PathBuf,
    pack: Pack,
    seen: [Option<Glance>; 2],
}

/// A header holds a hash of the contents, so unlike a file's time it can't miss a change. The length and
/// the time tell when a file that was still being copied has moved on.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Glance {
    header: Header,
    len: u64,
    modified: Option<SystemTime>,
}

impl LivePack {
    /// Maps a pack as [`Pack::open`] does, and mounts the overlay that `packer watch` keeps beside it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref().to_owned();
        let pack = Pack::open(&path)?;
        let seen = [None; 2];
        let mut live = Self { overlay_path: format::beside(&path, format::LIVE_SUFFIX), path, pack, seen };
        // A damaged overlay must not keep the game from starting; the first poll reports it.
        if live.poll().is_err() {
            live.seen = seen;
        }
        Ok(live)
    }

    /// The pack as of the last poll.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// Looks for a newer pack, and says what changed if there is one. When nothing has, this reads two
    /// small headers, which is cheap enough for every frame.
    ///
    /// Fails, once for each bad file, if the new pack can't be opened. The last good pack stays.
    pub fn poll(&mut self) -> Result<Option<Changes>> {
        let now = [glance(&self.path), glance(&self.overlay_path)];
        let Some(base) = now[0].filter(|_| now != self.seen) else { return Ok(None) };
        self.seen = now;
        let mut pack = self.pack.without_overlay();
        if base.header != pack.base.header {
            pack = Pack::open(&self.path)?;
        }
        // Read, not mapped, so that Windows lets the watcher replace it.
        match pack.read_overlay(&self.overlay_path) {
            Ok(mounted) => pack = mounted,
            Err(error) => match error.kind() {
                // The watcher replaces the base first and removes the overlay after.
                ErrorKind::WrongBase => {}
                ErrorKind::Io(cause) if cause.kind() == io::ErrorKind::NotFound => {}
                _ => return Err(error),
            },
        }
        pack.verify_overlay()?;
        // If the base was replaced meanwhile, its overlay's absence means nothing. Look again next time.
        if glance(&self.path).is_none_or(|base| base.header != pack.base.header) {
            self.seen = [None; 2];
            return Ok(None);
        }
        let headers = |pack: &Pack| (pack.base.header, pack.overlay.as_ref().map(|it| it.layer.header));
        if headers(&pack) == headers(&self.pack) {
            return Ok(None);
        }
        let changes = Changes::between(&self.pack, &pack);
        self.pack = pack;
        Ok(Some(changes))
    }
}

fn glance(path: &Path) -> Option<Glance> {
    let file = File::open(path).ok()?;
    let metadata = file.metadata().ok()?;
    Some(Glance {
        header: Header::read_from_io(file).ok()?,
        len: metadata.len(),
        modified: metadata.modified().ok(),
    })
}

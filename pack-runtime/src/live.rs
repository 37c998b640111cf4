use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::SystemTime;

use zerocopy::FromBytes;

use crate::format::{self, Header};
use crate::layer::Layer;
use crate::{Changes, ErrorKind, LiveStack, MountLimits, Pack, Result, Stack, storage};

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
pub struct LivePack(LiveStack);

/// Looks after the files of one pack.
#[derive(Debug)]
pub(crate) struct Follower {
    path: PathBuf,
    /// The one that `packer watch` keeps, and then any patch. The first that fits is mounted.
    overlays: Vec<PathBuf>,
    /// For a stranger's pack.
    limits: Option<MountLimits>,
    seen: Vec<Option<Glance>>,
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
        Ok(Self(LiveStack::new(Stack::new().with(Pack::open(path)?))))
    }

    /// The pack as of the last poll.
    pub fn pack(&self) -> &Pack {
        self.0.stack()
    }

    /// Looks for a newer pack, and says what changed if there is one. When nothing has, this reads two
    /// small headers, which is cheap enough for every frame.
    ///
    /// Fails, once for each bad file, if the new pack can't be opened. The last good pack stays.
    pub fn poll(&mut self) -> Result<Option<Changes>> {
        self.0.poll()
    }
}

impl Follower {
    /// Brings the pack up to date. `None` if any of it was given as bytes.
    pub fn start(pack: &mut Pack, limits: Option<MountLimits>) -> Option<Self> {
        let mut overlays: Vec<PathBuf> =
            pack.layers().map(|layer| layer.path.clone()).collect::<Option<_>>()?;
        let path = overlays.remove(0);
        overlays.insert(0, format::beside(&path, format::LIVE_SUFFIX));
        let mut follower = Self { path, overlays, limits, seen: Vec::new() };
        match follower.look(pack) {
            Ok(newer) => *pack = newer.unwrap_or_else(|| pack.clone()),
            // A damaged overlay must not keep the game from starting; the first poll reports it.
            Err(_) => follower.seen.clear(),
        }
        Some(follower)
    }

    /// The pack as it is now, if that differs from `known`.
    pub fn look(&mut self, known: &Pack) -> Result<Option<Pack>> {
        let mut now: Vec<_> =
            [&self.path].into_iter().chain(&self.overlays).map(|path| glance(path)).collect();
        now[1] = now[1].filter(|_| !format::is_abandoned(&self.path));
        let Some(base) = now[0].filter(|_| now != self.seen) else { return Ok(None) };
        self.seen = now;
        let mut pack = known.without_overlay();
        if base.header != pack.base.header {
            pack = Pack::whole(self.load(&self.path, storage::map)?)?;
            self.limits.map_or(Ok(()), |limits| limits.admit(&pack, &pack.base))?;
        }
        let pack = self.with_overlay(pack, known)?;
        // If the base was replaced meanwhile, its overlay's absence means nothing. Look again next time.
        if glance(&self.path).is_none_or(|base| base.header != pack.base.header) {
            self.seen.clear();
            return Ok(None);
        }
        if known.base.skips_checks.load(Ordering::Relaxed) {
            pack.skip_checks();
        }
        let is_same = pack.layers().map(|it| it.header).eq(known.layers().map(|it| it.header));
        Ok((!is_same).then_some(pack))
    }

    fn with_overlay(&self, base: Pack, known: &Pack) -> Result<Pack> {
        for (path, seen) in self.overlays.iter().zip(&self.seen[1..]) {
            let is_watchers = std::ptr::eq(path, &self.overlays[0]);
            if seen.is_none() && is_watchers && format::is_abandoned(&self.path) {
                continue;
            }
            let headers = [Some(base.base.header), seen.map(|seen| seen.header)];
            if known.layers().map(|layer| Some(layer.header)).eq(headers) {
                return Ok(known.clone());
            }
            // Read, not mapped, so that Windows lets the watcher replace it.
            match self.load(path, storage::read).and_then(|layer| base.patched(layer)) {
                Ok(pack) => {
                    let check = |layer| {
                        self.limits.map_or_else(|| pack.verify_layer(layer), |it| it.admit(&pack, layer))
                    };
                    pack.layers().skip(1).try_for_each(check)?;
                    return Ok(pack);
                }
                Err(error) => match error.kind() {
                    // The watcher replaces the base first and removes the overlay after.
                    ErrorKind::WrongBase => {}
                    ErrorKind::Io(cause) if cause.kind() == io::ErrorKind::NotFound => {}
                    _ => return Err(error),
                },
            }
        }
        Ok(base)
    }

    fn load(&self, path: &Path, how: fn(&Path) -> io::Result<storage::Storage>) -> Result<Layer> {
        self.limits.map_or_else(|| Layer::load(path, how), |limits| limits.load(path))
    }
}

fn glance(path: &Path) -> Option<Glance> {
    // Asked first, because opening a named pipe would wait for a writer.
    let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
    Some(Glance {
        header: Header::read_from_io(File::open(path).ok()?).ok()?,
        len: metadata.len(),
        modified: metadata.modified().ok(),
    })
}

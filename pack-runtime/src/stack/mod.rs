//! Packs laid over each other.

mod conflicts;
mod limits;
mod live;
mod mounts;

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

pub use conflicts::{Conflict, Contested};
pub use limits::MountLimits;
pub use live::LiveStack;
pub(crate) use mounts::Mounts;
use zerocopy::IntoBytes;

use crate::format::{self, tag};
use crate::layer::Layer;
use crate::{Error, ErrorKind, Pack, Result};

/// Far more than anyone mounts, and few enough that no kind's indexes overflow within the default limits.
const MOST_PACKS: usize = 4096;

/// Any number of packs, each with its patch. A later one hides an earlier one's asset of the same name.
///
/// It dereferences to a [`Pack`] that shows them all, so whatever takes a pack takes a stack.
///
/// ```no_run
/// use pack_runtime::{Pack, Stack};
///
/// let base = Pack::open("game.mton")?.with_overlay("patch.mton")?;
/// let mut game = Stack::new().with(base).with(Pack::open("dlc.mton")?);
/// for error in game.mount_folder("mods") {
///     eprintln!("a mod was left out: {error}");
/// }
/// let wall = game.texture("sprites/wall.png")?;
/// # Ok::<(), pack_runtime::Error>(())
/// ```
///
/// An asset that hides another takes its index, and new ones follow, so the first pack's ids stay valid.
#[derive(Clone, Debug)]
pub struct Stack {
    packs: Vec<Pack>,
    /// For each pack, the limits that it was mounted under, if it is a stranger's.
    guards: Vec<Option<MountLimits>>,
    limits: MountLimits,
    /// After a patch it is made when it is next asked for, so that many patches cost one pass.
    view: OnceLock<Pack>,
}

impl Stack {
    /// A stack with nothing in it.
    pub fn new() -> Self {
        Self {
            packs: Vec::new(),
            guards: Vec::new(),
            limits: MountLimits::default(),
            view: Pack::of(Layer::empty()).into(),
        }
    }

    /// Lays a pack of your own on top. For a stranger's, use [`mount`](Self::mount).
    ///
    /// # Panics
    ///
    /// Past 65,535 packs.
    #[must_use]
    pub fn with(mut self, pack: Pack) -> Self {
        pack.members().for_each(|member| self.push(Pack { mounts: None, ..member.clone() }, None));
        self
    }

    /// Sets the limits for what is [mounted](Self::mount) from now on.
    #[must_use]
    pub fn with_limits(self, limits: MountLimits) -> Self {
        Self { limits, ..self }
    }

    /// Checks every byte of a stranger's pack, and lays it on top. A patch is put on the pack that it was built
    /// for, wherever that is in the stack. What is mapped is a temporary copy, so the file may be replaced at any time.
    ///
    /// Fails, naming the file, if it is damaged or over the [limits](MountLimits), has the [name](Pack::name) of
    /// another, or is a patch for no pack that still lacks one. The stack is then as it was.
    pub fn mount(&mut self, path: impl AsRef<Path>) -> Result<()> {
        self.mount_layer(self.limits.load(path.as_ref())?)
    }

    /// As [`mount`](Self::mount), from bytes such as [`Pack::from_bytes`] takes.
    pub fn mount_bytes(&mut self, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<()> {
        self.limits.check_size(bytes.as_ref().len() as u64, None)?;
        self.mount_layer(Layer::new(crate::storage::adopt(bytes)?, None)?)
    }

    /// [Mounts](Self::mount) each `.mton` file of a folder in order of name, and gives the errors of those that
    /// were left out. A folder that isn't there has none.
    #[must_use = "the player should be told which mods were left out"]
    pub fn mount_folder(&mut self, folder: impl AsRef<Path>) -> Vec<Error> {
        let paths = match packs_in(folder.as_ref()) {
            Ok(paths) => paths,
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            Err(error) => return vec![Error::new(Some(folder.as_ref()), ErrorKind::Io(error))],
        };
        self.restack();
        let (mut patches, mut errors) = (Vec::new(), Vec::new());
        for path in paths {
            match self.limits.load(&path) {
                // A patch's name may sort before its pack's.
                Ok(layer) if layer.header.is_overlay() => patches.push(layer),
                loaded => errors.extend(loaded.and_then(|layer| self.mount_layer(layer)).err()),
            }
        }
        errors.extend(patches.into_iter().filter_map(|layer| self.mount_layer(layer).err()));
        self.view();
        errors
    }

    /// Each pack by itself, lowest first. [`Asset::origin`](crate::Asset::origin) is a place in this list.
    pub fn packs(&self) -> &[Pack] {
        &self.packs
    }

    /// Takes out the pack at this place among [`packs`](Self::packs), if there is one.
    pub fn unmount(&mut self, place: usize) -> Option<Pack> {
        let pack = (place < self.packs.len()).then(|| self.packs.remove(place))?;
        self.guards.remove(place);
        self.restack();
        Some(pack)
    }

    fn mount_layer(&mut self, layer: Layer) -> Result<()> {
        if layer.header.is_overlay() {
            return self.patch(layer);
        }
        if self.packs.len() >= MOST_PACKS {
            return Err(
                layer.error(ErrorKind::OverLimit { what: "packs in one stack", limit: MOST_PACKS as u64 })
            );
        }
        let pack = Pack::whole(layer)?;
        self.limits.admit(&pack, &pack.base)?;
        self.check_name(&pack, self.packs.len())?;
        self.push(pack, Some(self.limits));
        Ok(())
    }

    fn patch(&mut self, layer: Layer) -> Result<()> {
        let base_id = layer.get(&layer.range(tag::BASE_ID));
        let Some(at) = self.packs.iter().rposition(|pack| pack.base.header.pack_id.as_bytes() == base_id)
        else {
            return Err(layer.error(ErrorKind::WrongBase));
        };
        if self.packs[at].overlay.is_some() {
            return Err(layer.error(ErrorKind::AlreadyPatched));
        }
        let patched = self.packs[at].patched(layer)?;
        patched.layers().skip(1).try_for_each(|layer| self.limits.admit(&patched, layer))?;
        if patched.name() != self.packs[at].name() {
            self.check_name(&patched, at)?;
        }
        self.packs[at] = patched;
        self.guards[at] = self.guards[at].or(Some(self.limits));
        self.restack();
        Ok(())
    }

    fn check_name(&self, pack: &Pack, place: usize) -> Result<()> {
        let name = pack.name();
        // The game's records go under no name, so a mod's file may be called as the game's is.
        let skipped = usize::from(pack.stored_name().is_none());
        let mut others = self.packs.iter().enumerate().skip(skipped);
        let Some((_, other)) = others.find(|(at, other)| *at != place && other.name() == name) else {
            return Ok(());
        };
        Err(pack
            .base
            .error(ErrorKind::SameName { name: name.into(), other: other.path().map(Path::to_owned) }))
    }

    fn push(&mut self, pack: Pack, guard: Option<MountLimits>) {
        assert!(self.packs.len() < u16::MAX.into(), "a stack holds at most 65,535 packs");
        match self.view.get_mut() {
            Some(view) if self.packs.is_empty() => view.clone_from(&pack),
            Some(view) => Mounts::add(view, [&pack]),
            None => {}
        }
        self.packs.push(pack);
        self.guards.push(guard);
    }

    fn view(&self) -> &Pack {
        self.view.get_or_init(|| {
            let mut view = self.packs.first().cloned().unwrap_or_else(|| Pack::of(Layer::empty()));
            Mounts::add(&mut view, self.packs.iter().skip(1));
            view
        })
    }

    /// After one of the packs has been replaced or taken out.
    fn restack(&mut self) {
        self.view.take();
    }
}

fn packs_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let name = |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
    // macOS leaves `._name` beside each file in an archive.
    paths.retain(|path| name(path).ends_with(".mton") && !name(path).starts_with('.'));
    paths.sort_by_cached_key(|path| (format::natural_key(&name(path)), path.clone()));
    Ok(paths)
}

impl Default for Stack {
    fn default() -> Self {
        Self::new()
    }
}

impl Deref for Stack {
    type Target = Pack;

    #[inline]
    fn deref(&self) -> &Pack {
        self.view()
    }
}

impl From<Pack> for Stack {
    fn from(pack: Pack) -> Self {
        Self::new().with(pack)
    }
}

impl FromIterator<Pack> for Stack {
    fn from_iter<Packs: IntoIterator<Item = Pack>>(packs: Packs) -> Self {
        packs.into_iter().fold(Self::new(), Self::with)
    }
}

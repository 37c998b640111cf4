//! Opening, and following edits.

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::ops::Deref;
use std::path::Path;

use pack_runtime::{Changes, Kind, LiveStack, Pack, Result, Stack};

use crate::gpu::Gpu;
use crate::sound::Speaker;
use crate::system;

type Check = Box<dyn Fn(&Pack) -> Result<(), String>>;

/// A game's packs, with the textures that have been uploaded from them and the sounds that are playing.
///
/// It dereferences to the [`Stack`], so `assets.level(0)` and every other call of a [`Pack`] work on it.
pub struct Assets {
    /// The latest that passed the check.
    stack: Stack,
    live: LiveStack,
    check: Check,
    problem: Option<String>,
    pub(crate) gpu: RefCell<Gpu>,
    pub(crate) speaker: RefCell<Speaker>,
}

impl Assets {
    /// Opens a pack that is in the current folder, or else beside the program. A web page gives the pack that it has
    /// downloaded, whatever the path.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        system::open(path.as_ref()).map(Self::new)
    }

    /// Takes a pack that is open, or a stack with its patches and mods. It needs no window until it draws.
    pub fn new(packs: impl Into<Stack>) -> Self {
        let live = LiveStack::new(packs.into());
        Self {
            stack: live.stack().clone(),
            live,
            check: Box::new(|_| Ok(())),
            problem: None,
            gpu: RefCell::default(),
            speaker: RefCell::default(),
        }
    }

    /// Runs a check, such as the generated `keys::check`, now and on each newer pack. One that fails it isn't taken.
    pub fn checked<E: Display>(self, check: impl Fn(&Pack) -> Result<(), E> + 'static) -> Result<Self, E> {
        check(&self)?;
        Ok(Self { check: Box::new(move |pack| check(pack).map_err(|error| format!("{error:#}"))), ..self })
    }

    /// Takes up what `packer watch` or `packer build` has written, or a web page has downloaded, and says what changed.
    /// Call it once a frame. After a [`problem`](Self::problem), which it prints, the last good pack stays.
    pub fn poll(&mut self) -> Option<Changes> {
        let changes = match self.look() {
            Ok(changes) => changes?,
            Err(problem) => {
                system::note(&format!("keeping the last good pack: {problem}"));
                self.problem = Some(problem);
                return None;
            }
        };
        (self.stack, self.problem) = (self.live.stack().clone(), None);
        let has_new_textures = changes.assets().iter().any(|asset| asset.kind == Kind::Texture);
        if has_new_textures || changes.pages_changed() || changes.indexes_moved() {
            self.gpu.get_mut().forget_textures();
        }
        self.speaker.get_mut().reload(&self.stack, &changes);
        Some(changes)
    }

    /// Why the newest pack wasn't taken, until one is.
    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    fn look(&mut self) -> Result<Option<Changes>, String> {
        let downloads = system::take_downloads();
        let has_downloads = !downloads.is_empty();
        if has_downloads {
            self.live = LiveStack::new(downloads.into_iter().fold(self.stack.clone(), Stack::with));
        }
        let edits = self.live.poll().map_err(|error| error.to_string())?;
        if edits.is_none() && !has_downloads {
            return Ok(None);
        }
        (self.check)(self.live.stack())?;
        // Edits are counted from the pack before, which may have been refused.
        let edits = edits.filter(|_| self.problem.is_none() && !has_downloads);
        Ok(Some(edits.unwrap_or_else(|| Changes::between(&self.stack, self.live.stack()))))
    }
}

impl Deref for Assets {
    type Target = Stack;

    fn deref(&self) -> &Stack {
        &self.stack
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Assets").field("stack", &self.stack).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_pack_that_fails_the_check_is_not_taken_and_its_edits_are_told_with_the_next() {
        let (sources, output) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let (source, pack) = (|name| sources.path().join(name), output.path().join("game.mton"));
        let build = || drop(mton_packer::Build::new(sources.path()).write(&pack).unwrap());
        ["needed.txt", "other.txt"].into_iter().for_each(|name| fs::write(source(name), "old").unwrap());
        build();
        let mut assets =
            Assets::open(&pack).unwrap().checked(|pack| pack.blob("needed.txt").map(drop)).unwrap();

        fs::remove_file(source("needed.txt")).unwrap();
        fs::write(source("other.txt"), "newer").unwrap();
        build();
        assert_eq!(assets.poll(), None);
        assert!(assets.problem().unwrap().contains("needed.txt"));
        assert_eq!(assets.blob("other.txt").unwrap().bytes().unwrap(), b"old");

        fs::write(source("needed.txt"), "old").unwrap();
        build();
        let changes = assets.poll().unwrap();
        assert_eq!(Vec::from_iter(changes.assets().iter().map(|asset| &asset.name)), ["other.txt"]);
        assert_eq!(assets.problem(), None);
    }
}

//! Payloads that packs from earlier builds can lend, by source key.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::path::Path;
use std::time::SystemTime;

use pack_runtime::format::KINDS;
use pack_runtime::{Asset, Pack, Page, Region};

use crate::source::Stamp;

pub struct Earlier<'a> {
    packs: &'a [Pack],
    by_key: HashMap<u128, (usize, Asset<'a>)>,
    /// The last pack's file, if it is untouched since a build wrote it.
    pub untouched: Option<Untouched>,
}

/// A pack's file, as a build left it.
pub struct Untouched {
    pub file: File,
    modified: SystemTime,
}

impl Untouched {
    pub fn open(path: &Path, as_built: Stamp) -> Option<Self> {
        let file = File::open(path).ok()?;
        let metadata = file.metadata().ok()?;
        let modified = metadata.modified().ok()?;
        (as_built.has_change_time() && Stamp::of(&metadata) == as_built).then_some(Self { file, modified })
    }

    /// The change time can't tell, since it also moves when another build replaces the pack, which does no harm.
    pub fn check_still(&self) -> io::Result<()> {
        match self.file.metadata()?.modified()? == self.modified {
            true => Ok(()),
            false => Err(io::Error::other("another program changed it during the build; build again")),
        }
    }
}

impl<'a> Earlier<'a> {
    pub fn new(packs: &'a [Pack], untouched: Option<Untouched>) -> Self {
        let mut by_key = HashMap::new();
        for (at, pack) in packs.iter().enumerate() {
            let assets = KINDS.into_iter().flat_map(|kind| pack.entries(kind));
            by_key.extend(assets.filter_map(|asset| Some((asset.source_key()?, (at, asset)))));
        }
        Self { packs, by_key, untouched }
    }

    pub fn has(&self, key: u128) -> bool {
        self.by_key.contains_key(&key)
    }

    /// The stored bytes and their encoding, unless they are damaged.
    pub fn payload(&self, key: u128) -> Option<(&'a [u8], u8)> {
        let (_, asset) = self.by_key.get(&key)?;
        Some((asset.stored_bytes().ok()?, asset.entry().encoding))
    }

    /// A sound payload that the system can copy from [that file](Self::untouched).
    pub fn lent(&self, key: u128) -> Option<Asset<'a>> {
        let &(at, asset) = self.by_key.get(&key).filter(|_| self.untouched.is_some())?;
        (at + 1 == self.packs.len() && asset.stored_size() > 0 && asset.stored_bytes().is_ok())
            .then_some(asset)
    }

    /// Which pack has the sprite, and where.
    pub fn sprite(&self, key: u128) -> Option<(usize, Page<'a>, Region)> {
        let &(at, asset) = self.by_key.get(&key)?;
        let region = self.packs[at].texture(asset.index()).ok()?.region()?;
        Some((at, self.packs[at].page(region.page).ok()?, region))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_payload_that_the_disk_has_damaged_is_not_lent() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.mton");
        let mut bytes =
            std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/golden/packs/v1.mton")).unwrap();
        let last =
            Pack::from_bytes(bytes.clone()).unwrap().assets().map(|asset| asset.offset()).max().unwrap();
        bytes[last as usize] ^= 1;
        std::fs::write(&path, bytes).unwrap();

        let packs = [Pack::open(&path).unwrap()];
        let earlier = Earlier::new(&packs, Untouched::open(&path, Stamp::at(&path).unwrap()));
        for asset in packs[0].assets().filter(|asset| asset.stored_size() > 0) {
            assert_eq!(
                earlier.lent(asset.source_key().unwrap()).is_some(),
                asset.offset() != last,
                "{asset:?}"
            );
        }
    }

    #[test]
    fn a_pack_may_be_replaced_during_a_build_but_not_written_into() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.mton");
        let writer = File::create(&path).unwrap();
        let untouched = Untouched::open(&path, Stamp::at(&path).unwrap()).unwrap();
        std::fs::remove_file(&path).unwrap();
        assert!(untouched.check_still().is_ok());
        writer.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        assert!(untouched.check_still().is_err());
    }
}

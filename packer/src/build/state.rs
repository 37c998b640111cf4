//! `PACK.state`: what a build remembers for the next. Losing it costs only time.

use std::fs;
use std::path::Path;

use pack_runtime::Pack;
use pack_runtime::format::beside;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128_with_seed;

use crate::import::formats::FORMATS;
use crate::process;
use crate::source::Stamp;
use crate::survey::Memory;

pub const SUFFIX: &str = ".state";

/// Raise this when a remembered type changes, or when the same products would give another pack.
const VERSION: u32 = 9;

#[derive(Default, Serialize, Deserialize)]
pub struct State {
    /// Of the survey, and of the base if the pack is an overlay.
    pub fingerprint: (u128, Option<u128>),
    pub pack_id: u128,
    /// `None` unless a write to the pack was sure to change it.
    pub pack_stamp: Option<Stamp>,
    pub memory: Memory,
}

impl State {
    /// Empty if the file is missing or damaged, or if another version of the packer wrote it.
    pub fn load(pack: &Path) -> Self {
        let read = || {
            let (path, seed) = (beside(pack, SUFFIX), packer_identity());
            let bytes = fs::read(path.is_file().then_some(&path)?).ok()?;
            let (checksum, body) = bytes.split_first_chunk()?;
            let mut state: Self =
                postcard::from_bytes((*checksum == checksum_of(body, seed)).then_some(body)?).ok()?;
            // By the file system's own clock, the pack's last write must have been over before this one.
            let saved = Stamp::of(&path.metadata().ok()?).modified;
            state.pack_stamp =
                state.pack_stamp.filter(|stamp| stamp.has_change_time() && stamp.modified < saved);
            state.memory.restore(state.open_pack(pack).as_ref());
            Some(state)
        };
        read().unwrap_or_default()
    }

    /// Has the next build check every byte of a pack that has turned out to be damaged, though its stamp is as it was.
    pub fn distrust(pack: &Path) {
        let state = Self::load(pack);
        if state.pack_stamp.is_some() {
            Self { pack_stamp: None, ..state }.save(pack);
        }
    }

    /// Written in place and not synced, since a torn file fails its checksum.
    pub fn save(&self, pack: &Path) {
        let Ok(body) = postcard::to_stdvec(self) else { return };
        let path = beside(pack, SUFFIX);
        if fs::write(&path, [&checksum_of(&body, packer_identity())[..], &body].concat()).is_err() {
            let _ = fs::remove_file(path);
        }
    }

    /// The pack that this state was saved with, if it is still there.
    pub fn open_pack(&self, path: &Path) -> Option<Pack> {
        let pack = Pack::open_single_file(path).ok()?;
        (pack.header().pack_id.get() == self.pack_id && pack.verify_sections().is_ok()).then_some(pack)
    }
}

fn checksum_of(body: &[u8], seed: u64) -> [u8; 16] {
    xxh3_128_with_seed(body, seed).to_le_bytes()
}

/// The same for every copy of one version, wherever and whenever it was compiled.
fn packer_identity() -> u64 {
    let mut identity = format!("{} {VERSION} {}", env!("CARGO_PKG_VERSION"), process::version());
    identity.extend(FORMATS.iter().map(|format| format!(" {} {}", format.name, format.importer.version())));
    // What the first pass refuses depends on these.
    identity
        .extend([cfg!(feature = "blocks"), cfg!(feature = "convert-sound")].map(|is_on| format!(" {is_on}")));
    xxhash_rust::xxh3::xxh3_64(identity.as_bytes())
}

#[cfg(all(test, unix, feature = "cli"))]
mod tests {
    use super::*;

    #[test]
    fn a_build_mends_a_pack_that_the_disk_has_damaged_once_it_is_distrusted() {
        let folder = tempfile::tempdir().unwrap();
        let (source, path) = (folder.path().join("src"), folder.path().join("game.mton"));
        fs::create_dir(&source).unwrap();
        fs::write(source.join("a.txt"), "text").unwrap();
        let build = crate::Build::new(source);
        build.write(&path).unwrap();
        let sound = fs::read(&path).unwrap();
        fs::write(&path, [&sound[..sound.len() - 1], b"?"].concat()).unwrap();
        // Damage by the disk leaves the stamp as the state has it.
        std::thread::sleep(std::time::Duration::from_millis(20));
        State { pack_stamp: Stamp::at(&path), ..State::load(&path) }.save(&path);

        State::distrust(&path);
        assert!(build.write(&path).unwrap().wrote_pack());
        assert_eq!(fs::read(&path).unwrap(), sound);
    }
}

use xxhash_rust::xxh3::Xxh3;

use crate::format::NAMED_KINDS;
use crate::{ErrorKind, Pack, Result};

/// What the ids from `packer build --emit-rust` assume of a pack. The generated file holds one, and its
/// `check` function calls [`Pack::check_ids`] with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IdCheck {
    counts: [u32; 4],
    hash: u64,
}

impl IdCheck {
    /// Takes the numbers of textures, sounds, levels and blobs, and the hash of their names.
    pub const fn new(counts: [u32; 4], hash: u64) -> Self {
        Self { counts, hash }
    }

    /// The arguments of [`new`](Self::new) for a pack as it is.
    #[doc(hidden)]
    pub fn arguments_for(pack: &Pack) -> ([u32; 4], u64) {
        let counts = NAMED_KINDS.map(|kind| pack.base.count(kind));
        (counts, hash_names(pack, counts).unwrap_or_default())
    }
}

impl Pack {
    /// Fails unless every generated id still leads to the asset that it is named after. Assets added
    /// after the last of their kind don't matter, and nor does an overlay.
    pub fn check_ids(&self, ids: &IdCheck) -> Result<()> {
        if hash_names(self, ids.counts) != Some(ids.hash) {
            return Err(self.base.error(ErrorKind::IdsOutdated));
        }
        Ok(())
    }
}

fn hash_names(pack: &Pack, counts: [u32; 4]) -> Option<u64> {
    let mut hasher = Xxh3::new();
    for (kind, count) in NAMED_KINDS.into_iter().zip(counts) {
        for index in 0..count {
            hasher.update(pack.base.name(pack.base.record(kind, index)?.0)?.as_bytes());
            hasher.update(&[0]);
        }
    }
    Some(hasher.digest())
}

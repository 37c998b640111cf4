use xxhash_rust::xxh3::Xxh3;

use crate::format::{KINDS, NAMED_KINDS};
use crate::{AnimationId, ErrorKind, Kind, Pack, Result};

/// What the ids from `packer build --emit-rust` assume of a pack. The generated file holds one, and its
/// `check` function calls [`Pack::check_ids`] with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IdCheck {
    counts: [u32; KINDS.len()],
    hash: u64,
    patched: &'static [(Kind, u32, &'static str)],
    animations: &'static [AnimationId],
}

impl IdCheck {
    /// Takes the numbers of textures, sounds, levels and blobs, and the hash of their names.
    pub const fn new([textures, sounds, levels, blobs]: [u32; 4], hash: u64) -> Self {
        let counts =
            [(Kind::Texture, textures), (Kind::Sound, sounds), (Kind::Level, levels), (Kind::Blob, blobs)];
        Self::of_kinds(&counts, hash)
    }

    /// Takes the number of assets of each kind, and the hash of their names.
    pub const fn of_kinds(mut counts: &[(Kind, u32)], hash: u64) -> Self {
        let mut check = Self { counts: [0; KINDS.len()], hash, patched: &[], animations: &[] };
        while let [(kind, count), rest @ ..] = counts {
            (check.counts[*kind as usize], counts) = (*count, rest);
        }
        check
    }

    /// Adds the ids that an overlay gave out: each one's kind, index and name. A level goes by its id.
    #[must_use]
    pub const fn with_patched(self, patched: &'static [(Kind, u32, &'static str)]) -> Self {
        Self { patched, ..self }
    }

    /// Adds animations, each of which its sheet must still have.
    #[must_use]
    pub const fn with_animations(self, animations: &'static [AnimationId]) -> Self {
        Self { animations, ..self }
    }

    /// The counts of the first `N` kinds in a pack without its overlay, and the hash of their names.
    #[doc(hidden)]
    pub fn arguments_for<const N: usize>(pack: &Pack) -> ([u32; N], u64) {
        let counts: [_; N] = std::array::from_fn(|at| (NAMED_KINDS[at], pack.base.count(NAMED_KINDS[at])));
        (
            counts.map(|(_, count)| count),
            hash_names(pack, &Self::of_kinds(&counts, 0).counts).unwrap_or_default(),
        )
    }
}

impl Pack {
    /// Fails unless every generated id still leads to the asset that it is named after. Assets added
    /// after the last of their kind don't matter, and nor does what an overlay changes or removes of its base.
    /// Also fails if the pack needs the cargo feature `compress` or `stream`, and that is off.
    pub fn check_ids(&self, ids: &IdCheck) -> Result<()> {
        self.check_features()?;
        let holds = |&(kind, index, name): &(Kind, u32, &str)| match self.asset_at(kind, index) {
            Some(asset) if asset.identity().is_some() => asset.answers_to(name),
            Some(asset) => asset.name() == name,
            None => false,
        };
        if hash_names(self, &ids.counts) != Some(ids.hash) || !ids.patched.iter().all(holds) {
            return Err(self.base.error(ErrorKind::IdsOutdated));
        }
        let mut present =
            ids.animations.iter().filter(|id| self.asset_at(Kind::Sheet, id.sheet().get()).is_some());
        present.try_for_each(|&id| self.animation(id).map(drop))
    }
}

fn hash_names(pack: &Pack, counts: &[u32; KINDS.len()]) -> Option<u64> {
    let mut hasher = Xxh3::new();
    for kind in NAMED_KINDS {
        for index in 0..counts[kind as usize] {
            hasher.update(pack.base.name(pack.base.record(kind, index)?.0)?.as_bytes());
            hasher.update(&[0]);
        }
    }
    Some(hasher.digest())
}

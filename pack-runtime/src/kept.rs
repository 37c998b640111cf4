//! What a file's assets were unpacked to on first use, so that it can be lent for as long as the file is open.

use std::sync::OnceLock;

use crate::Result;

/// A place for each record. A pack whose assets are all raw never allocates it.
#[derive(Default)]
pub(crate) struct Kept(OnceLock<Box<[OnceLock<Box<Unpacked>>]>>);

#[derive(Default)]
pub(crate) struct Unpacked {
    /// A blob's bytes, or a picture's levels in their own format.
    pub bytes: OnceLock<Vec<u8>>,
    /// Of a sprite, or of a picture in a block format.
    pub pixels: OnceLock<Vec<u8>>,
    pub samples: OnceLock<Vec<i16>>,
}

impl Kept {
    pub fn at(&self, place: usize, places: usize) -> &Unpacked {
        let all = self.0.get_or_init(|| (0..places).map(|_| OnceLock::new()).collect());
        all[place].get_or_init(Box::default)
    }
}

/// Threads that race may each unpack, but none waits for that, and all are lent the same result.
pub(crate) fn keep<T>(kept: &OnceLock<Vec<T>>, unpack: impl FnOnce() -> Result<Vec<T>>) -> Result<&[T]> {
    if let Some(items) = kept.get() {
        return Ok(items);
    }
    let items = unpack()?;
    Ok(kept.get_or_init(|| items))
}

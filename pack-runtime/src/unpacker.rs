use crate::{Result, Texture, texture, unpack};

/// Unpacks textures as [`Texture::unpack`] does, but keeps the pages that it had to decompress or decode to cut
/// sprites from, so that each is unpacked once. Drop it when loading is done.
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// let mut unpacker = pack_runtime::Unpacker::new();
/// for texture in pack.textures() {
///     let rgba = unpacker.unpack(&texture)?;
/// }
/// # Ok::<(), pack_runtime::Error>(())
/// ```
pub struct Unpacker {
    /// By their file's id, their place in it and their CRC, the latest last.
    pages: Vec<((u128, u64, u32), Vec<u8>)>,
    limit: usize,
}

impl Unpacker {
    /// One that keeps up to 256 MiB of pages.
    pub fn new() -> Self {
        Self::with_limit(256 << 20)
    }

    /// One that keeps up to this many bytes of pages, and always the latest.
    pub fn with_limit(bytes: usize) -> Self {
        Self { pages: Vec::new(), limit: bytes }
    }

    /// Fills `buffer` with the pixels. Fails if its length isn't [`Texture::unpacked_len`].
    pub fn unpack_into(&mut self, texture: &Texture<'_>, buffer: &mut [u8]) -> Result<()> {
        let Some(page) = texture.page().filter(|page| !texture::is_plain(&page.asset())) else {
            return texture.unpack_into(buffer);
        };
        let key = (page.asset().layer.header.pack_id.get(), page.asset().offset(), page.asset().crc32());
        let pixels = match self.pages.iter().position(|(known, _)| *known == key) {
            Some(at) => self.pages.remove(at).1,
            None => page.unpack()?,
        };
        let outcome = texture::cut(&texture.asset(), &pixels, buffer);
        let mut held = pixels.len() + self.pages.iter().map(|(_, pixels)| pixels.len()).sum::<usize>();
        while held > self.limit && !self.pages.is_empty() {
            held -= self.pages.remove(0).1.len();
        }
        self.pages.push((key, pixels));
        outcome
    }

    /// As [`unpack_into`](Self::unpack_into), into a new vector.
    pub fn unpack(&mut self, texture: &Texture<'_>) -> Result<Vec<u8>> {
        unpack::to_vec(&texture.asset(), texture.unpacked_len()?, |buffer| self.unpack_into(texture, buffer))
    }
}

impl Default for Unpacker {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Unpacker {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Unpacker").field("pages", &self.pages.len()).finish_non_exhaustive()
    }
}

use crate::format::BlobInfo;
use crate::{Asset, BlobId, Result, unpack};

/// A file that was packed as it is, such as a font.
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// let font: &[u8] = pack.blob(0)?.bytes()?;
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Blob<'a>(Asset<'a>);

impl<'a> Blob<'a> {
    pub(crate) fn new(asset: Asset<'a>) -> Self {
        Self(asset)
    }

    /// Its index.
    pub fn index(&self) -> BlobId {
        BlobId::new(self.0.index())
    }

    /// Its path below the source folder.
    pub fn name(&self) -> &'a str {
        self.0.name()
    }

    /// How and where it is stored.
    pub fn asset(&self) -> Asset<'a> {
        self.0
    }

    /// Borrows the bytes. If they are compressed, the first call unpacks them, and the pack keeps them.
    pub fn bytes(&self) -> Result<&'a [u8]> {
        unpack::lend(&self.0, self.stated_size())
    }

    /// The buffer length that [`unpack_into`](Self::unpack_into) needs. Fails if the stored data
    /// doesn't bear it out.
    pub fn unpacked_len(&self) -> Result<usize> {
        unpack::checked_len(&self.0, self.stated_size())
    }

    /// Fills `buffer` with the bytes, however they are stored. Fails if its length is wrong.
    pub fn unpack_into(&self, buffer: &mut [u8]) -> Result<()> {
        unpack::into(&self.0, self.stated_size(), buffer)
    }

    /// As [`unpack_into`](Self::unpack_into), into a new vector.
    pub fn unpack(&self) -> Result<Vec<u8>> {
        unpack::to_vec(&self.0, self.unpacked_len()?, |buffer| self.unpack_into(buffer))
    }

    fn stated_size(&self) -> u64 {
        self.0.info::<BlobInfo>().unpacked_size.get()
    }
}

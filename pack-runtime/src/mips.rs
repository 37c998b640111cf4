//! A picture's levels in their own format, as a GPU takes them.

use std::fmt;

use crate::format::{Chain, TextureInfo};
use crate::{Asset, Encoding, ErrorKind, PixelFormat, Result, unpack};

/// The mip levels of a texture or a page, largest first. One that was built without `mips` has one level.
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// for mip in pack.texture("sky.png")?.mips()? {
///     println!("level {}: {} rows of {} bytes", mip.level(), mip.rows(), mip.row_pitch());
///     let blocks: &[u8] = mip.bytes();
/// }
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mips<'a>(Mip<'a>);

/// One level of a picture.
#[derive(Clone, Copy)]
pub struct Mip<'a> {
    asset: Asset<'a>,
    level: u32,
    /// These two go on to the last level.
    chain: Chain,
    bytes: &'a [u8],
}

impl<'a> Mips<'a> {
    pub(crate) fn borrowed(asset: &Asset<'a>) -> Result<Self> {
        refuse_sprite(asset)?;
        let chain = chain(asset)?;
        let bytes = unpack::lend(asset, chain.total_bytes())?;
        if bytes.len() as u64 != chain.total_bytes() {
            return Err(asset.damaged("its stated size does not match its data"));
        }
        Ok(Self(Mip { asset: *asset, level: 0, chain, bytes }))
    }

    pub(crate) fn unpacked(asset: &Asset<'a>, buffer: &'a mut [u8]) -> Result<Self> {
        refuse_sprite(asset)?;
        let chain = chain(asset)?;
        unpack::into(asset, chain.total_bytes(), buffer)?;
        Ok(Self(Mip { asset: *asset, level: 0, chain, bytes: buffer }))
    }

    pub(crate) fn first_level(&self) -> Mip<'a> {
        self.0
    }

    /// All the levels that are still to come, with nothing between them, as in a DDS file.
    pub fn as_bytes(&self) -> &'a [u8] {
        self.0.bytes
    }
}

impl<'a> Iterator for Mips<'a> {
    type Item = Mip<'a>;

    fn next(&mut self) -> Option<Mip<'a>> {
        let mip = Some(self.0).filter(|mip| mip.chain.levels > 0)?;
        let bytes = &mip.bytes[mip.bytes().len()..];
        self.0 = Mip { level: mip.level + 1, chain: mip.chain.rest(), bytes, ..mip };
        Some(mip)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.chain.levels as usize, Some(self.0.chain.levels as usize))
    }
}

impl ExactSizeIterator for Mips<'_> {}

impl<'a> Mip<'a> {
    /// Its number, which is 0 for the largest.
    pub fn level(&self) -> u32 {
        self.level
    }

    /// The format of its [bytes](Self::bytes).
    pub fn format(&self) -> PixelFormat {
        self.chain.format
    }

    /// The width in pixels: half the last level's, rounded down, and at least 1.
    pub fn width(&self) -> u32 {
        self.chain.size[0]
    }

    /// The height in pixels: half the last level's, rounded down, and at least 1.
    pub fn height(&self) -> u32 {
        self.chain.size[1]
    }

    /// The bytes from one row of blocks to the next. Rows have no padding.
    pub fn row_pitch(&self) -> u32 {
        self.chain.row_pitch()
    }

    /// The number of rows of blocks. Blocks at the right and the bottom are whole, even if pixels don't fill them.
    pub fn rows(&self) -> u32 {
        self.chain.rows()
    }

    /// Its blocks, row by row from the top.
    pub fn bytes(&self) -> &'a [u8] {
        &self.bytes[..self.chain.first_bytes() as usize]
    }

    /// Fills `buffer` with `width × height × 4` bytes of RGBA8. Fails if its length is wrong, and for a block format
    /// unless the `blocks` feature is on.
    pub fn decode_into(&self, buffer: &mut [u8]) -> Result<()> {
        unpack::check_buffer(&self.asset, self.decoded_len(), buffer)?;
        match self.format() {
            PixelFormat::Rgba8 => buffer.copy_from_slice(self.bytes()),
            #[cfg(feature = "blocks")]
            _ => crate::blocks::decode(self.chain, self.bytes(), buffer),
            #[cfg(not(feature = "blocks"))]
            _ => {
                let asset = self.asset.name().to_owned();
                return Err(self.asset.error(ErrorKind::FeatureOff { asset, feature: "blocks" }));
            }
        }
        Ok(())
    }

    /// As [`decode_into`](Self::decode_into), into a new vector.
    pub fn decode(&self) -> Result<Vec<u8>> {
        unpack::to_vec(&self.asset, self.decoded_len(), |buffer| self.decode_into(buffer))
    }

    fn decoded_len(&self) -> usize {
        let decoded = Chain { format: PixelFormat::Rgba8, ..self.chain };
        usize::try_from(decoded.first_bytes()).unwrap_or(usize::MAX)
    }
}

impl fmt::Debug for Mip<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "level {} of {:?}", self.level, self.asset)
    }
}

/// As a picture's own record states it.
pub(crate) fn chain(asset: &Asset) -> Result<Chain> {
    let info: TextureInfo = asset.info();
    let format = *PixelFormat::ALL
        .get(usize::from(info.pixel_format))
        .ok_or_else(|| asset.unsupported("pixel format", info.pixel_format))?;
    let (size, levels) =
        ([info.width, info.height].map(|it| it.get().into()), u32::from(info.extra_mips) + 1);
    if levels > Chain::full_length(size) {
        return Err(asset.damaged("it has more mip levels than its size allows"));
    }
    Ok(Chain { format, size, levels })
}

/// Fails if the stored data doesn't bear it out.
pub(crate) fn unpacked_len(asset: &Asset) -> Result<usize> {
    refuse_sprite(asset)?;
    unpack::checked_len(asset, chain(asset)?.total_bytes())
}

fn refuse_sprite(asset: &Asset) -> Result<()> {
    match asset.encoding() {
        Encoding::Atlas => Err(asset.error(ErrorKind::OnPage { asset: asset.name().to_owned() })),
        _ => Ok(()),
    }
}

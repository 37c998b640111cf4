use crate::format::{self, TextureInfo};
use crate::{Asset, Encoding, Kind, PageId, Result, TextureId, unpack};

const BYTES_PER_PIXEL: usize = 4;

/// A picture: RGBA8, row by row from the top, with no padding.
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// let texture = pack.texture(0)?;
/// match texture.region() {
///     Some(region) => println!("draw {:?} of page {:?}", region.uv, region.page),
///     None => println!("upload {} bytes", texture.pixels()?.len()),
/// }
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Texture<'a>(Asset<'a>);

/// One sheet of an atlas, which several textures are [regions](Texture::region) of.
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// for page in pack.pages() {
///     let (width, height, rgba) = (page.width(), page.height(), page.pixels()?);
/// }
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Page<'a>(Asset<'a>);

/// Where a texture lies on an atlas page, padding excluded.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// The page.
    pub page: PageId,
    /// The left column, in pixels.
    pub x: u32,
    /// The top row, in pixels.
    pub y: u32,
    /// The width, in pixels.
    pub width: u32,
    /// The height, in pixels.
    pub height: u32,
    /// The left, top, right and bottom edges, as fractions of the page from its top left.
    pub uv: [f32; 4],
}

macro_rules! picture_methods {
    ($view:ident, $id:ident) => {
        impl<'a> $view<'a> {
            pub(crate) fn new(asset: Asset<'a>) -> Self {
                Self(asset)
            }

            /// Its index.
            pub fn index(&self) -> $id {
                $id::new(self.0.index())
            }

            /// A texture's path below the source folder, or the name of a page's atlas.
            pub fn name(&self) -> &'a str {
                self.0.name()
            }

            /// How and where it is stored.
            pub fn asset(&self) -> Asset<'a> {
                self.0
            }

            /// The width in pixels.
            pub fn width(&self) -> u32 {
                self.0.info::<TextureInfo>().width.get().into()
            }

            /// The height in pixels.
            pub fn height(&self) -> u32 {
                self.0.info::<TextureInfo>().height.get().into()
            }

            /// Whether colours are already multiplied by alpha.
            pub fn is_premultiplied(&self) -> bool {
                self.0.entry.flags & format::PREMULTIPLIED != 0
            }

            /// Whether transparent pixels carry the colour of their visible neighbours.
            pub fn is_bled(&self) -> bool {
                self.0.entry.flags & format::BLED != 0
            }

            /// Borrows the pixels. Fails if they are compressed or part of an atlas page.
            pub fn pixels(&self) -> Result<&'a [u8]> {
                borrow_pixels(&self.0)
            }

            /// The buffer length that [`unpack_into`](Self::unpack_into) needs. Fails if the stored data
            /// doesn't bear it out.
            pub fn unpacked_len(&self) -> Result<usize> {
                unpacked_len(&self.0)
            }

            /// Fills `buffer` with the pixels, however they are stored. Fails if its length is wrong.
            ///
            /// Cutting a sprite out of a compressed page unpacks the whole page each time.
            pub fn unpack_into(&self, buffer: &mut [u8]) -> Result<()> {
                unpack_into(&self.0, buffer)
            }

            /// As [`unpack_into`](Self::unpack_into), into a new vector.
            pub fn unpack(&self) -> Result<Vec<u8>> {
                unpack::to_vec(&self.0, self.unpacked_len()?, |buffer| self.unpack_into(buffer))
            }
        }
    };
}

picture_methods!(Texture, TextureId);
picture_methods!(Page, PageId);

impl Texture<'_> {
    /// Where the texture lies in its atlas, or `None` if it isn't in one.
    pub fn region(&self) -> Option<Region> {
        (self.0.encoding() == Encoding::Atlas).then(|| locate(&self.0).ok())?.map(|(_, region)| region)
    }
}

impl Region {
    /// The region's rows within the page's pixels.
    #[doc(hidden)]
    pub fn rows(self, page_pixels: &[u8], page_width: u32) -> impl Iterator<Item = &[u8]> {
        let start = self.x as usize * BYTES_PER_PIXEL;
        let end = start + self.width as usize * BYTES_PER_PIXEL;
        let rows = page_pixels.chunks_exact((page_width as usize * BYTES_PER_PIXEL).max(1));
        rows.skip(self.y as usize).take(self.height as usize).filter_map(move |row| row.get(start..end))
    }
}

fn stated_size(asset: &Asset) -> Result<u64> {
    let info: TextureInfo = asset.info();
    if info.pixel_format != format::RGBA8 {
        return Err(asset.unsupported("pixel format", info.pixel_format));
    }
    if info.extra_mips != 0 {
        return Err(asset.unsupported("mip level", info.extra_mips));
    }
    Ok(u64::from(info.width.get()) * u64::from(info.height.get()) * BYTES_PER_PIXEL as u64)
}

fn borrow_pixels<'a>(asset: &Asset<'a>) -> Result<&'a [u8]> {
    let pixels = asset.raw_bytes(match asset.encoding() {
        Encoding::Atlas => "`region` and its page, or `unpack_into`",
        _ => "`unpack_into` or `unpack`",
    })?;
    unpack::checked_len(asset, stated_size(asset)?).map(|_| pixels)
}

pub(crate) fn unpacked_len(asset: &Asset) -> Result<usize> {
    let size = stated_size(asset)?;
    if asset.encoding() != Encoding::Atlas {
        return unpack::checked_len(asset, size);
    }
    // No larger than its page, so it fits a `usize` if the page does.
    locate(asset)?.0.unpacked_len().map(|_| size as usize)
}

fn unpack_into(asset: &Asset, buffer: &mut [u8]) -> Result<()> {
    if asset.encoding() != Encoding::Atlas {
        return unpack::into(asset, stated_size(asset)?, buffer);
    }
    unpack::check_buffer(asset, unpacked_len(asset)?, buffer)?;
    let (page, region) = locate(asset)?;
    let unpacked;
    let pixels = if page.0.encoding() == Encoding::Raw {
        page.pixels()?
    } else {
        unpacked = page.unpack()?;
        &unpacked
    };
    let targets = buffer.chunks_exact_mut((region.width as usize * BYTES_PER_PIXEL).max(1));
    targets.zip(region.rows(pixels, page.width())).for_each(|(target, row)| target.copy_from_slice(row));
    Ok(())
}

pub(crate) fn locate<'a>(sprite: &Asset<'a>) -> Result<(Page<'a>, Region)> {
    let info: TextureInfo = sprite.info();
    // A sprite's page is in the sprite's own file, and an overlay's pages follow its base's.
    let base = &*sprite.pack.base;
    let first_page = if std::ptr::eq(sprite.layer, base) { 0 } else { base.count(Kind::Page) };
    let record = info.page.get();
    let page = Asset::new(sprite.pack, sprite.layer, Kind::Page, record, first_page.saturating_add(record))
        .map(Page)
        .ok_or_else(|| sprite.damaged("its atlas page is missing"))?;
    let [x, y, width, height] = [info.x, info.y, info.width, info.height].map(|side| u32::from(side.get()));
    if x + width > page.width() || y + height > page.height() {
        return Err(sprite.damaged("it lies outside its atlas page"));
    }
    let (across, down) = (page.width() as f32, page.height() as f32);
    let uv = [x as f32 / across, y as f32 / down, (x + width) as f32 / across, (y + height) as f32 / down];
    Ok((page, Region { page: page.index(), x, y, width, height, uv }))
}

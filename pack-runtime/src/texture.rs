use crate::format::{self, TextureInfo, TextureShape, encoding};
use crate::kept::keep;
use crate::{Asset, Encoding, Kind, Mips, PageId, PixelFormat, Result, TextureId, mips, unpack};

const BYTES_PER_PIXEL: usize = 4;

/// A picture. Its pixels are RGBA8, row by row from the top, with no padding. For one in a block
/// [format](Self::format), hand its [`mips`](Self::mips) to the GPU instead.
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
    /// The width, in pixels. It is less than the texture's if that is trimmed.
    pub width: u32,
    /// The height, in pixels. It is less than the texture's if that is trimmed.
    pub height: u32,
    /// The columns that trimming took off the texture's left.
    pub offset_x: u32,
    /// The rows that trimming took off the texture's top.
    pub offset_y: u32,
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

            /// The width in pixels, before any trimming.
            pub fn width(&self) -> u32 {
                self.0.info::<TextureInfo>().width.get().into()
            }

            /// The height in pixels, before any trimming.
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

            /// Whether it was built with `filter = "nearest"`, and so is best drawn without smoothing.
            pub fn is_pixel_art(&self) -> bool {
                self.0.entry.flags & format::NEAREST != 0
            }

            /// The format that it is stored in; for a sprite, its page's. Fails if that came after this reader.
            pub fn format(&self) -> Result<PixelFormat> {
                Ok(mips::chain(&holder(&self.0))?.format)
            }

            /// The number of its mip levels, which is 1 if it has no chain; for a sprite, its page's.
            pub fn mip_count(&self) -> u32 {
                u32::from(holder(&self.0).info::<TextureInfo>().extra_mips) + 1
            }

            /// Borrows every level in its own format. If they are compressed, the first call unpacks them, and the pack
            /// keeps them. Fails for a sprite on an atlas page.
            pub fn mips(&self) -> Result<Mips<'a>> {
                Mips::borrowed(&self.0)
            }

            /// The bytes of all its levels: the video memory that it takes, and the buffer length that
            /// [`unpack_mips_into`](Self::unpack_mips_into) needs. Fails for a sprite on an atlas page.
            pub fn mips_len(&self) -> Result<usize> {
                mips::unpacked_len(&self.0)
            }

            /// Fills `buffer` with every level in its own format, compressed or not, and lends them from there.
            pub fn unpack_mips_into<'b>(&self, buffer: &'b mut [u8]) -> Result<Mips<'b>>
            where
                'a: 'b,
            {
                Mips::unpacked(&self.0, buffer)
            }

            /// As [`unpack_mips_into`](Self::unpack_mips_into), into a new vector.
            pub fn unpack_mips(&self) -> Result<Vec<u8>> {
                unpack::to_vec(&self.0, self.mips_len()?, |buffer| self.unpack_mips_into(buffer).map(drop))
            }

            /// Borrows the largest level's pixels. If they are compressed, in a block format or on an atlas page, the
            /// first call unpacks them, and the pack keeps them. [`unpack_into`](Self::unpack_into) keeps nothing.
            pub fn pixels(&self) -> Result<&'a [u8]> {
                borrow_pixels(&self.0)
            }

            /// The buffer length that [`unpack_into`](Self::unpack_into) needs. Fails if the stored data
            /// doesn't bear it out.
            pub fn unpacked_len(&self) -> Result<usize> {
                unpacked_len(&self.0)
            }

            /// Fills `buffer` with the largest level as RGBA8, however it is stored. Fails if its length is wrong.
            ///
            /// Cutting a sprite out of a compressed page unpacks the whole page each time. An
            /// [`Unpacker`](crate::Unpacker) does that once.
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

impl Page<'_> {
    /// The last mip level at which bilinear filtering keeps every sprite clear of its neighbours. Use it as the
    /// sampler's greatest level of detail if they must never mix.
    pub fn last_clean_mip(&self) -> u32 {
        u32::from(self.0.info::<TextureInfo>().clean_mips).min(self.mip_count() - 1)
    }
}

impl<'a> Texture<'a> {
    /// Where the texture lies in its atlas, or `None` if it isn't in one. To draw it, use [`quad`](Self::quad).
    pub fn region(&self) -> Option<Region> {
        self.located().map(|(_, region)| region)
    }

    /// Its atlas page, if it is on one.
    pub fn page(&self) -> Option<Page<'a>> {
        self.located().map(|(page, _)| page)
    }

    /// Whether its clear borders were left off its page.
    pub fn is_trimmed(&self) -> bool {
        self.0.entry.encoding == encoding::TRIMMED
    }

    /// The point that it stands on or turns about, in pixels from the top left of the untrimmed picture.
    pub fn pivot(&self) -> Option<[f32; 2]> {
        (self.0.entry.flags & format::HAS_PIVOT != 0).then(|| shape(&self.0).pivot.map(|it| it.get()))
    }

    /// The left, top, right and bottom borders that don't [stretch](Self::stretched), in pixels.
    pub fn nine_slice(&self) -> Option<[u32; 4]> {
        (self.0.entry.flags & format::HAS_NINE_SLICE != 0)
            .then(|| shape(&self.0).nine_slice.map(|it| it.get().into()))
    }

    fn located(&self) -> Option<(Page<'a>, Region)> {
        (self.0.encoding() == Encoding::Atlas).then(|| locate(&self.0).ok())?
    }
}

fn shape(asset: &Asset) -> TextureShape {
    asset.info_after::<TextureInfo, _>()
}

impl Region {
    /// The region's rows within the page's pixels.
    pub fn rows(self, page_pixels: &[u8], page_width: u32) -> impl Iterator<Item = &[u8]> {
        let start = self.x as usize * BYTES_PER_PIXEL;
        let end = start + self.width as usize * BYTES_PER_PIXEL;
        let rows = page_pixels.chunks_exact((page_width as usize * BYTES_PER_PIXEL).max(1));
        rows.skip(self.y as usize).take(self.height as usize).filter_map(move |row| row.get(start..end))
    }
}

/// The asset whose payload has a picture's pixels.
fn holder<'a>(asset: &Asset<'a>) -> Asset<'a> {
    Texture(*asset).page().map_or(*asset, |page| page.0)
}

/// Whether its pixels lie in the map as they are.
pub(crate) fn is_plain(asset: &Asset) -> bool {
    asset.encoding() == Encoding::Raw && asset.info::<TextureInfo>().pixel_format == PixelFormat::Rgba8 as u8
}

pub(crate) fn borrow_pixels<'a>(asset: &Asset<'a>) -> Result<&'a [u8]> {
    // The usual case needs no chain worked out.
    let TextureInfo { width, height, pixel_format, extra_mips, .. } = asset.info();
    let size = u64::from(width.get()) * u64::from(height.get()) * BYTES_PER_PIXEL as u64;
    let stored = (asset.entry.encoding, pixel_format, extra_mips, asset.stored_size());
    if stored == (encoding::RAW, PixelFormat::Rgba8 as u8, 0, size) {
        return asset.stored_bytes();
    }
    unpack_pixels_once(asset)
}

#[inline(never)]
fn unpack_pixels_once<'a>(asset: &Asset<'a>) -> Result<&'a [u8]> {
    if asset.encoding() == Encoding::Atlas {
        // The page is kept too, since its other sprites are likely to follow.
        let cut_out = |buffer: &mut [u8]| cut(asset, locate(asset)?.0.pixels()?, buffer);
        return keep(&asset.kept().pixels, || unpack::to_vec(asset, unpacked_len(asset)?, cut_out));
    }
    if mips::chain(asset)?.format == PixelFormat::Rgba8 {
        return Ok(Mips::borrowed(asset)?.first_level().bytes());
    }
    keep(&asset.kept().pixels, || Texture(*asset).unpack())
}

pub(crate) fn unpacked_len(asset: &Asset) -> Result<usize> {
    let [width, height] = mips::chain(asset)?.size.map(u64::from);
    mips::unpacked_len(&if asset.encoding() == Encoding::Atlas { locate(asset)?.0.0 } else { *asset })?;
    // Neither a trimmed sprite's page nor a picture's blocks bear its whole size out, so that is held to what the
    // packer allows.
    if width * height > format::MAX_TEXTURE_PIXELS {
        return Err(asset.damaged("its stated size is larger than any picture's"));
    }
    Ok((width * height) as usize * BYTES_PER_PIXEL)
}

fn unpack_into(asset: &Asset, buffer: &mut [u8]) -> Result<()> {
    let chain = mips::chain(asset)?;
    match asset.encoding() {
        Encoding::Atlas => match locate(asset)?.0 {
            page if is_plain(&page.0) => cut(asset, page.pixels()?, buffer),
            page => cut(asset, &page.unpack()?, buffer),
        },
        _ if (chain.format, chain.levels) == (PixelFormat::Rgba8, 1) => {
            unpack::into(asset, chain.total_bytes(), buffer)
        }
        Encoding::Raw => Mips::borrowed(asset)?.first_level().decode_into(buffer),
        _ => {
            let decode = |levels: &mut [u8]| Mips::unpacked(asset, levels)?.first_level().decode_into(buffer);
            unpack::to_vec(asset, mips::unpacked_len(asset)?, decode).map(drop)
        }
    }
}

/// Fills `buffer` with a sprite's whole picture, given its page's pixels.
pub(crate) fn cut(sprite: &Asset, page_pixels: &[u8], buffer: &mut [u8]) -> Result<()> {
    unpack::check_buffer(sprite, unpacked_len(sprite)?, buffer)?;
    let ((page, region), whole) = (locate(sprite)?, Texture(*sprite));
    if whole.is_trimmed() {
        buffer.fill(0);
    }
    let targets = buffer
        .chunks_exact_mut((whole.width() as usize * BYTES_PER_PIXEL).max(1))
        .skip(region.offset_y as usize);
    for (target, row) in targets.zip(region.rows(page_pixels, page.width())) {
        target[region.offset_x as usize * BYTES_PER_PIXEL..][..row.len()].copy_from_slice(row);
    }
    Ok(())
}

pub(crate) fn locate<'a>(sprite: &Asset<'a>) -> Result<(Page<'a>, Region)> {
    let info: TextureInfo = sprite.info();
    // A sprite's page is in the sprite's own file, and an overlay's pages follow its base's.
    let (base, first_page) = match &sprite.pack.mounts {
        Some(mounts) if sprite.origin > 0 => mounts.pages_of(sprite.origin),
        _ => (&*sprite.pack.base, 0),
    };
    let first_page = first_page + if std::ptr::eq(sprite.layer, base) { 0 } else { base.count(Kind::Page) };
    let record = info.page.get();
    let page = Asset::new(sprite.pack, sprite.layer, Kind::Page, record, first_page.saturating_add(record))
        .map(|page| Page(Asset { origin: sprite.origin, ..page }))
        .ok_or_else(|| sprite.damaged("its atlas page is missing"))?;
    let whole = [0.into(), 0.into(), info.width, info.height];
    let kept = if Texture(*sprite).is_trimmed() { shape(sprite).kept } else { whole };
    let [offset_x, offset_y, width, height] = kept.map(|side| u32::from(side.get()));
    let (x, y) = (u32::from(info.x.get()), u32::from(info.y.get()));
    if offset_x + width > info.width.get().into() || offset_y + height > info.height.get().into() {
        return Err(sprite.damaged("its trimmed part lies outside it"));
    }
    if x + width > page.width() || y + height > page.height() {
        return Err(sprite.damaged("it lies outside its atlas page"));
    }
    let (across, down) = (page.width() as f32, page.height() as f32);
    let uv = [x as f32 / across, y as f32 / down, (x + width) as f32 / across, (y + height) as f32 / down];
    Ok((page, Region { page: page.index(), x, y, width, height, offset_x, offset_y, uv }))
}

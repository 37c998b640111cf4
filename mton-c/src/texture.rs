//! Textures, atlas pages, mips and quads.

use pack_runtime::{Area, Mip, PixelFormat, Quad, Rect, Texture};

use crate::asset::{fetch, mton_key};
use crate::boundary::*;

/// In pixels, with y pointing down.
#[repr(C)]
pub struct mton_rect {
    x: f32,
    y: f32,
    width: f32,
    height: f32,
}

/// In whole pixels or in cells.
#[repr(C)]
pub struct mton_area {
    x: i32,
    y: i32,
    width: u32,
    height: u32,
}

impl From<Rect> for mton_rect {
    fn from(Rect { x, y, width, height }: Rect) -> Self {
        Self { x, y, width, height }
    }
}

impl From<mton_rect> for Rect {
    fn from(mton_rect { x, y, width, height }: mton_rect) -> Self {
        Self { x, y, width, height }
    }
}

impl From<Area> for mton_area {
    fn from(Area { x, y, width, height }: Area) -> Self {
        Self { x, y, width, height }
    }
}

impl From<mton_area> for Area {
    fn from(mton_area { x, y, width, height }: mton_area) -> Self {
        Self { x, y, width, height }
    }
}

/// A texture or an atlas page.
#[repr(C)]
pub struct mton_texture {
    /// 8-bit sRGB RGBA, with no padding.
    pixels: *const u8,
    width: u32,
    height: u32,
    index: u32,
}

/// How a texture's or a page's levels are stored. The block formats have blocks of 4 x 4.
#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub enum mton_format {
    MTON_FORMAT_RGBA8,
    MTON_FORMAT_BC1,
    MTON_FORMAT_BC7,
    MTON_FORMAT_ASTC,
}

/// What is known of a texture or a page without unpacking it.
#[repr(C)]
pub struct mton_texture_info {
    name: mton_str,
    format: mton_format,
    mip_count: u32,
    /// The last level at which a page's sprites stay apart.
    last_clean_mip: u32,
    /// The bytes of all its levels; 0 for a texture that is on a page.
    mips_length: usize,
    /// The page that it is on, or MTON_NO_PAGE.
    page: u32,
    pivot: [f32; 2],
    /// Left, top, right and bottom.
    nine_slice: [u32; 4],
    has_pivot: bool,
    has_nine_slice: bool,
    is_premultiplied: bool,
    is_bled: bool,
    is_pixel_art: bool,
    width: u32,
    height: u32,
}

pub const MTON_NO_PAGE: u32 = 0xFFFF_FFFF;

/// One level, ready to upload.
#[repr(C)]
pub struct mton_mip {
    bytes: *const u8,
    length: usize,
    width: u32,
    height: u32,
    /// The bytes in a row of pixels or of blocks, and the number of such rows.
    row_pitch: u32,
    rows: u32,
}

impl From<Mip<'_>> for mton_mip {
    fn from(mip: Mip<'_>) -> Self {
        let bytes = mip.bytes();
        Self {
            bytes: bytes.as_ptr(),
            length: bytes.len(),
            width: mip.width(),
            height: mip.height(),
            row_pitch: mip.row_pitch(),
            rows: mip.rows(),
        }
    }
}

/// Draw `source` of `page`, or of `texture` if that is MTON_NO_PAGE, over `target`.
#[repr(C)]
pub struct mton_quad {
    texture: u32,
    page: u32,
    source: mton_rect,
    target: mton_rect,
    /// Of the target's left, top, right and bottom edges, with the flips applied.
    uv: [f32; 4],
    /// Degrees clockwise about the target's centre, after the flips. Only a map turns or tints its quads.
    rotation: f32,
    /// The red, green, blue and alpha to multiply by, from 0 to 1.
    color: [f32; 4],
    /// The colour that Tiled shows as clear, as 0xRRGGBB, or -1.
    color_key: i32,
    flip_x: bool,
    flip_y: bool,
}

impl mton_quad {
    pub fn new(texture: Texture<'_>, quad: Quad) -> Self {
        Self::of_index(texture.index().get(), quad)
    }

    pub fn of_index(texture: u32, quad: Quad) -> Self {
        Self {
            texture,
            page: quad.page.map_or(MTON_NO_PAGE, |page| page.get()),
            source: quad.source.into(),
            target: quad.target.into(),
            uv: quad.uv,
            rotation: 0.0,
            color: [1.0; 4],
            color_key: -1,
            flip_x: quad.flip_x,
            flip_y: quad.flip_y,
        }
    }
}

impl From<pack_runtime::map::Sprite<'_>> for mton_quad {
    fn from(sprite: pack_runtime::map::Sprite<'_>) -> Self {
        let color_key = sprite.color_key.map_or(-1, |[r, g, b]| i32::from_be_bytes([0, r, g, b]));
        Self {
            rotation: sprite.rotation,
            color: sprite.color,
            color_key,
            ..Self::new(sprite.texture, sprite.quad)
        }
    }
}

fn format(format: PixelFormat) -> Result<mton_format> {
    Ok(match format {
        PixelFormat::Rgba8 => mton_format::MTON_FORMAT_RGBA8,
        PixelFormat::Bc1 => mton_format::MTON_FORMAT_BC1,
        PixelFormat::Bc7 => mton_format::MTON_FORMAT_BC7,
        PixelFormat::Astc => mton_format::MTON_FORMAT_ASTC,
        _ => {
            return Err(Failure::new(
                mton_status::MTON_TOO_NEW,
                "the pixel format is unknown; update libmton",
            ));
        }
    })
}

// Textures and pages have the same methods, but share no trait.
macro_rules! basics {
    ($picture:ident) => {{
        let pixels = $picture.pixels()?.as_ptr();
        mton_texture {
            pixels,
            width: $picture.width(),
            height: $picture.height(),
            index: $picture.index().get(),
        }
    }};
}

macro_rules! info {
    ($picture:ident, $mips_length:expr) => {
        mton_texture_info {
            name: $picture.name().into(),
            format: format($picture.format()?)?,
            mip_count: $picture.mip_count(),
            last_clean_mip: $picture.mip_count().saturating_sub(1),
            mips_length: $mips_length,
            page: MTON_NO_PAGE,
            pivot: [0.0; 2],
            nine_slice: [0; 4],
            has_pivot: false,
            has_nine_slice: false,
            is_premultiplied: $picture.is_premultiplied(),
            is_bled: $picture.is_bled(),
            is_pixel_art: $picture.is_pixel_art(),
            width: $picture.width(),
            height: $picture.height(),
        }
    };
}

/// One that is compressed, on a page or in a block format is unpacked by the first call, and the pack keeps the result.
#[unsafe(no_mangle)]
pub extern "C" fn mton_texture_get(
    pack: Option<&mton_pack>,
    key: mton_key,
    out: Out<mton_texture>,
    size: usize,
) -> mton_status {
    guard(|| fetch!(pack, texture, key, |texture| out.put(size, basics!(texture))))
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_texture_describe(
    pack: Option<&mton_pack>,
    key: mton_key,
    out: Out<mton_texture_info>,
    size: usize,
) -> mton_status {
    guard(|| {
        let texture = fetch!(pack, texture, key);
        let (region, pivot, nine_slice) = (texture.region(), texture.pivot(), texture.nine_slice());
        out.put(
            size,
            mton_texture_info {
                page: region.map_or(MTON_NO_PAGE, |region| region.page.get()),
                pivot: pivot.unwrap_or_default(),
                nine_slice: nine_slice.unwrap_or_default(),
                has_pivot: pivot.is_some(),
                has_nine_slice: nine_slice.is_some(),
                ..info!(texture, if region.is_some() { 0 } else { texture.mips_len()? })
            },
        )
    })
}

/// Writes any texture as RGBA8, however it is stored. `length` is width * height * 4.
#[unsafe(no_mangle)]
pub extern "C" fn mton_texture_unpack(
    pack: Option<&mton_pack>,
    key: mton_key,
    mut buffer: Out<u8>,
    length: usize,
) -> mton_status {
    guard(|| Ok(fetch!(pack, texture, key).unpack_into(buffer.buffer(length)?)?))
}

/// Its levels in their own format, largest first. With a `length` of 0 they are lent by the pack. Otherwise they are
/// written to a `buffer` of its `mips_length`, and the pack keeps nothing.
#[unsafe(no_mangle)]
pub extern "C" fn mton_texture_mips(
    pack: Option<&mton_pack>,
    key: mton_key,
    mut buffer: Out<u8>,
    length: usize,
    items: Out<mton_mip>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        let texture = fetch!(pack, texture, key);
        let mips =
            if length == 0 { texture.mips() } else { texture.unpack_mips_into(buffer.buffer(length)?) };
        items.fill(item_size, capacity, count, mips?.map(Into::into))
    })
}

/// The whole texture, scaled about its pivot, and with that at x, y. A negative scale mirrors it.
#[unsafe(no_mangle)]
pub extern "C" fn mton_texture_quad(
    pack: Option<&mton_pack>,
    key: mton_key,
    x: f32,
    y: f32,
    scale_x: f32,
    scale_y: f32,
    out: Out<mton_quad>,
    size: usize,
) -> mton_status {
    guard(|| {
        let texture = fetch!(pack, texture, key);
        out.put(size, mton_quad::new(texture, texture.quad().scaled(scale_x, scale_y).at(x, y)))
    })
}

/// One rectangle of it, such as a letter of a font. There is no quad if all of that was trimmed away.
#[unsafe(no_mangle)]
pub extern "C" fn mton_texture_part(
    pack: Option<&mton_pack>,
    key: mton_key,
    part: mton_rect,
    items: Out<mton_quad>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        let texture = fetch!(pack, texture, key);
        items.fill(
            item_size,
            capacity,
            count,
            texture.quad_of(part.into()).map(|quad| mton_quad::new(texture, quad)),
        )
    })
}

/// Up to nine quads that fill this size and keep its nine-slice borders.
#[unsafe(no_mangle)]
pub extern "C" fn mton_texture_stretch(
    pack: Option<&mton_pack>,
    key: mton_key,
    width: f32,
    height: f32,
    items: Out<mton_quad>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        let texture = fetch!(pack, texture, key);
        items.fill(
            item_size,
            capacity,
            count,
            texture.stretched(width, height).map(|quad| mton_quad::new(texture, quad)),
        )
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_page_get(
    pack: Option<&mton_pack>,
    index: u32,
    out: Out<mton_texture>,
    size: usize,
) -> mton_status {
    guard(|| {
        let page = crate::pack::stack(pack)?.page(index)?;
        out.put(size, basics!(page))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_page_describe(
    pack: Option<&mton_pack>,
    index: u32,
    out: Out<mton_texture_info>,
    size: usize,
) -> mton_status {
    guard(|| {
        let page = crate::pack::stack(pack)?.page(index)?;
        out.put(
            size,
            mton_texture_info { last_clean_mip: page.last_clean_mip(), ..info!(page, page.mips_len()?) },
        )
    })
}

/// As mton_texture_unpack().
#[unsafe(no_mangle)]
pub extern "C" fn mton_page_unpack(
    pack: Option<&mton_pack>,
    index: u32,
    mut buffer: Out<u8>,
    length: usize,
) -> mton_status {
    guard(|| Ok(crate::pack::stack(pack)?.page(index)?.unpack_into(buffer.buffer(length)?)?))
}

/// As mton_texture_mips().
#[unsafe(no_mangle)]
pub extern "C" fn mton_page_mips(
    pack: Option<&mton_pack>,
    index: u32,
    mut buffer: Out<u8>,
    length: usize,
    items: Out<mton_mip>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        let page = crate::pack::stack(pack)?.page(index)?;
        let mips = if length == 0 { page.mips() } else { page.unpack_mips_into(buffer.buffer(length)?) };
        items.fill(item_size, capacity, count, mips?.map(Into::into))
    })
}

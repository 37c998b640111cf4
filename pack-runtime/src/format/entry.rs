use super::{F32, U16, U32, U64};

/// Values of [`Entry::encoding`].
#[allow(missing_docs, reason = "the names say it")]
pub mod encoding {
    pub const RAW: u8 = 0;
    pub const ZSTD: u8 = 1;
    pub const ATLAS: u8 = 2;
    pub const VORBIS: u8 = 3;
    /// As `ATLAS`, but only a part of the picture is on the page.
    pub const TRIMMED: u8 = 4;
    /// As `ZSTD`, of pixels or samples that went through a [filter](crate::format::filter) first.
    pub const FILTERED: u8 = 5;
}

/// Bits of [`Entry::flags`] for textures and pages.
pub const PREMULTIPLIED: u8 = 1;
/// The colours of its edges run on under its clear pixels.
pub const BLED: u8 = 2;
/// [`TextureShape::pivot`] is set.
pub const HAS_PIVOT: u8 = 4;
/// [`TextureShape::nine_slice`] is set.
pub const HAS_NINE_SLICE: u8 = 8;
/// It is meant to be drawn with no smoothing.
pub const NEAREST: u8 = 16;

on_disk! {
    /// The start of every record. What is particular to the kind follows it.
    pub struct Entry {
        pub offset: U64,
        pub size: U64,
        pub crc: U32,
        pub name_offset: U32,
        pub name_len: U16,
        pub encoding: u8,
        pub flags: u8,
    }

    /// For textures and pages.
    pub struct TextureInfo {
        pub width: U16,
        pub height: U16,
        pub x: U16,
        pub y: U16,
        pub page: U32,
        /// A [`PixelFormat`](crate::PixelFormat) as a number. A sprite goes by its page's, as by its mips.
        pub pixel_format: u8,
        /// Mip levels after the first.
        pub extra_mips: u8,
        /// Of a page: how many of those keep its sprites apart.
        pub clean_mips: u8,
        pub reserved: u8,
    }

    /// Follows [`TextureInfo`] in every texture's record, if any texture of the file needs it.
    pub struct TextureShape {
        /// The part that is on the page, if it is trimmed: x, y, width and height.
        pub kept: [U16; 4],
        pub pivot: [F32; 2],
        /// Left, top, right and bottom.
        pub nine_slice: [U16; 4],
    }

    /// For sounds.
    pub struct SoundInfo {
        pub channels: U16,
        pub reserved: U16,
        pub sample_rate: U32,
        pub frames: U64,
        pub loop_start: U64,
        /// Zero if the sound has no loop.
        pub loop_end: U64,
    }

    /// For blobs.
    pub struct BlobInfo {
        pub unpacked_size: U64,
    }
}

use std::fmt;

/// How a picture's pixels are laid out. Colours are sRGB in all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum PixelFormat {
    /// Four bytes for each pixel.
    #[default]
    Rgba8 = 0,
    /// 8 bytes for each block of 4 × 4, in which a pixel is either opaque or clear and black. Also called DXT1.
    Bc1 = 1,
    /// 16 bytes for each block of 4 × 4, for desktop GPUs.
    Bc7 = 2,
    /// 16 bytes for each block of 4 × 4, for phones' GPUs.
    Astc = 3,
}

impl PixelFormat {
    /// Every format that this release knows.
    pub const ALL: [Self; 4] = [Self::Rgba8, Self::Bc1, Self::Bc7, Self::Astc];

    /// Its name in `pack.toml`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Rgba8 => "rgba8",
            Self::Bc1 => "bc1",
            Self::Bc7 => "bc7",
            Self::Astc => "astc",
        }
    }

    /// A block's width and height in pixels. A block of RGBA8 is one pixel.
    pub fn block_size(self) -> [u32; 2] {
        match self {
            Self::Rgba8 => [1, 1],
            Self::Bc1 | Self::Bc7 | Self::Astc => [4, 4],
        }
    }

    /// The bytes in a block.
    pub fn block_bytes(self) -> u32 {
        match self {
            Self::Rgba8 => 4,
            Self::Bc1 => 8,
            Self::Bc7 | Self::Astc => 16,
        }
    }
}

impl fmt::Display for PixelFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

//! Where a picture's mip levels lie in its payload.

use crate::PixelFormat;

/// The levels from one size down, each half the last, with nothing between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chain {
    /// Of every level.
    pub format: PixelFormat,
    /// Of the first level.
    pub size: [u32; 2],
    /// With the first.
    pub levels: u32,
}

impl Chain {
    /// The number of levels down to 1 × 1.
    pub fn full_length([width, height]: [u32; 2]) -> u32 {
        width.max(height).max(1).ilog2() + 1
    }

    /// Of the first level, as are its rows and its bytes.
    pub fn row_pitch(self) -> u32 {
        self.size[0].div_ceil(self.format.block_size()[0]) * self.format.block_bytes()
    }

    /// Of pixels, or of blocks.
    pub fn rows(self) -> u32 {
        self.size[1].div_ceil(self.format.block_size()[1])
    }

    /// The size of the first level.
    pub fn first_bytes(self) -> u64 {
        u64::from(self.row_pitch()) * u64::from(self.rows())
    }

    /// Without the first level.
    pub fn rest(self) -> Self {
        Self { size: self.size.map(|side| (side / 2).max(1)), levels: self.levels.saturating_sub(1), ..self }
    }

    /// The size of all the levels.
    pub fn total_bytes(self) -> u64 {
        if self.levels == 0 { 0 } else { self.first_bytes() + self.rest().total_bytes() }
    }
}

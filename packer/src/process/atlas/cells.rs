//! The room that each sprite gets on a page, so that neither filtering nor a block mixes it with a neighbour.

use crate::config::{AtlasSettings, Storage};

/// Along either axis. A sprite's *cell* is the sprite and the gutter that its edges are extruded into.
#[derive(Clone, Copy)]
pub struct Cells {
    /// The longest that a page or a cell may be.
    pub page_side: u32,
    /// The mip levels after the first that keep sprites apart.
    pub clean_mips: u32,
    before: u32,
    after: u32,
    /// A sprite starts at a multiple of this.
    sprite_step: u32,
    /// And a cell at a multiple of this.
    cell_step: u32,
}

impl Cells {
    pub fn new(atlas: &AtlasSettings, storage: Storage) -> Self {
        let (block, clean_mips) =
            (storage.format.block_size()[0], storage.mips.map_or(0, |_| atlas.clean_mips));
        // One texel of the last clean level. Bilinear filtering reaches half of that past a sprite's edge.
        let texel = 1 << clean_mips;
        let (sprite_step, cell_step) = (block.max(texel), block * texel);
        Self {
            page_side: atlas.page_size - atlas.page_size % cell_step,
            clean_mips,
            before: (atlas.padding / 2).max(texel / 2).next_multiple_of(sprite_step),
            after: atlas.padding.div_ceil(2).max(texel / 2),
            sprite_step,
            cell_step,
        }
    }

    /// The length of a sprite's cell. One that spans its page has no neighbours to be kept from.
    pub fn length(self, side: u32) -> u32 {
        (self.before + side + self.after).next_multiple_of(self.cell_step).min(self.page_side)
    }

    /// Where a sprite starts in its cell.
    pub fn inset(self, side: u32) -> u32 {
        match self.length(side) - side {
            spare if spare >= self.before + self.after => self.before,
            spare => spare / 2 / self.sprite_step * self.sprite_step,
        }
    }
}

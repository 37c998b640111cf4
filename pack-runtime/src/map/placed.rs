use std::fmt;
use std::time::Duration;

use super::layer::Layer;
use super::sprite::{Flips, Placing, Sprite};
use super::tileset::{Tile, Tileset};
use crate::format::F32;
use crate::format::map::{Look, map_flag};
use crate::{Rect, Result};

/// A [`Tile`] in a cell of a layer.
#[derive(Clone, Copy)]
pub struct PlacedTile<'a> {
    pub(super) layer: Layer<'a>,
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) look: &'a Look,
}

impl<'a> PlacedTile<'a> {
    /// Its column.
    pub fn x(&self) -> i32 {
        self.x
    }

    /// Its row.
    pub fn y(&self) -> i32 {
        self.y
    }

    /// How far right and down LDtk puts it from its cell. That is less than a cell.
    pub fn offset(&self) -> [u32; 2] {
        self.look.offset.map(|by| by.get().into())
    }

    /// How it is mirrored.
    pub fn flips(&self) -> Flips {
        Flips(self.look.flips)
    }

    /// Its own opacity, from 0 to 1.
    pub fn opacity(&self) -> f32 {
        self.look.opacity.get()
    }

    /// Its record, as it is stored.
    pub fn record(&self) -> &'a Look {
        self.look
    }

    /// Which tile it is, with its properties and shapes.
    #[inline]
    pub fn tile(&self) -> Tile<'a> {
        Tileset::tile_of(self.layer.data, self.look)
    }

    /// What to draw after this time, without parallax. `None` if it has no picture, or trimming left nothing of it.
    ///
    /// Fails if its texture is missing.
    pub fn sprite(&self, elapsed: Duration) -> Result<Option<Sprite<'a>>> {
        let shown = self.tile().at(elapsed);
        let sprite = shown.placed(self.placing(shown))?;
        Ok(sprite.map(|sprite| self.layer.finish(sprite, self.opacity())))
    }

    /// Where a point of the tile's own picture, such as a corner of one of its [shapes](Tile::shapes), lies in the map.
    pub fn to_map(&self, point: [f32; 2]) -> [f32; 2] {
        let ([x, y], [right, down]) = (self.placing(self.tile()).point(point), self.layer.offset());
        [x + right, y + down]
    }

    /// Each frame of an animation takes the size of the tile that was placed.
    fn placing(&self, tile: Tile) -> Placing {
        let (grid, flips) = (self.layer.grid(), self.flips());
        let (cell, source) = (grid.tile_rect(self.x, self.y), self.tile().source());
        let [width, height] = if tile.tileset().fills_cell() {
            [cell.width, cell.height]
        } else {
            [source.width, source.height]
        };
        let (mut anchor, offset) = (self.layer.record.anchor.map(F32::get), self.offset());
        // LDtk mirrors a tile about its cell, and Tiled about itself.
        for (anchor, is_flipped) in anchor.iter_mut().zip([flips.horizontal(), flips.vertical()]) {
            if is_flipped && self.layer.data.has(map_flag::FROM_LDTK) {
                *anchor = 1.0 - *anchor;
            }
        }
        let x = cell.x + offset[0] as f32 + anchor[0] * (cell.width - width);
        let y = cell.y + offset[1] as f32 + anchor[1] * (cell.height - height);
        tile.placing(Rect { x, y, width, height }, flips, grid.orientation())
    }
}

impl fmt::Debug for PlacedTile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} at {},{}", self.tile(), self.x, self.y)
    }
}

//! Lays one cel's pixels or tiles on a canvas.

use aseprite_loader::binary::blend_mode::BlendMode;

use super::blend::{Pixel, blend, scale};
use super::document::{Cel, Colours, Document, Layer, TileMasks, Tileset};
use super::palette::Palette;
use crate::diagnostic::{Diagnostic, damaged};

pub struct Painter<'a> {
    pub document: &'a Document,
    pub palette: &'a Palette,
    pub layer: &'a Layer,
    pub cel: &'a Cel,
}

impl Painter<'_> {
    pub fn paint(&self, canvas: &mut [Pixel]) -> Result<(), Diagnostic> {
        let image = &*self.cel.image;
        let (data, width, height) = (image.data.unpack()?, u64::from(image.width), u64::from(image.height));
        let Some(masks) = image.masks else {
            self.cover(canvas, (width, height), |x, y| self.colour(&data, (y * width + x) as usize));
            return Ok(());
        };
        let tileset = self.tileset()?;
        let (tile_width, tile_height) = (u64::from(tileset.tile_width), u64::from(tileset.tile_height));
        let (tiles, pixels) = (data.as_chunks().0, tileset.unpacked.get().map_or(&[][..], |it| it));
        self.cover(canvas, (width * tile_width, height * tile_height), |x, y| {
            let tile = u32::from_le_bytes(tiles[(y / tile_height * width + x / tile_width) as usize]);
            let at = pixel_of_tile(tileset, masks, tile, (x % tile_width) as u32, (y % tile_height) as u32);
            at.map_or([0; 4], |at| self.colour(pixels, at))
        });
        Ok(())
    }

    /// With its pixels unpacked.
    fn tileset(&self) -> Result<&Tileset, Diagnostic> {
        let name = &self.layer.name;
        let tileset = self.layer.tileset.and_then(|id| self.document.tilesets.get(&id));
        let tileset = tileset.ok_or_else(|| damaged(format!("the layer `{name}` has no tileset")))?;
        let data = tileset.data.as_ref().ok_or_else(|| {
            Diagnostic::error(format!("the tiles of the layer `{name}` are in another file"))
                .with_help("save the tileset inside this one")
        })?;
        if tileset.unpacked.get().is_none() {
            let _ = tileset.unpacked.set(data.unpack()?);
        }
        Ok(tileset)
    }

    /// Blends the part of a picture of this size that lies on the canvas.
    fn cover(
        &self,
        canvas: &mut [Pixel],
        (width, height): (u64, u64),
        colour_at: impl Fn(u64, u64) -> Pixel,
    ) {
        let (Cel { x: left, y: top, opacity, .. }, size) = (self.cel, self.document.canvas);
        let within = |start: i32, length: u64, side: u32| {
            i64::from(start).max(0)..(i64::from(start) + length as i64).min(side.into())
        };
        let (mode, opacity) = (self.mode(), scale((*opacity).into(), self.layer.opacity.into()));
        for y in within(*top, height, size.height) {
            let row = &mut canvas[y as usize * size.width as usize..];
            for x in within(*left, width, size.width) {
                let over = colour_at((x - i64::from(*left)) as u64, (y - i64::from(*top)) as u64);
                row[x as usize] = blend(row[x as usize], over, mode, opacity);
            }
        }
    }

    /// Grey has no hue or saturation, so Aseprite blends it normally in the modes that need them.
    fn mode(&self) -> BlendMode {
        use BlendMode::{Color, Hue, Luminosity, Normal, Saturation};
        match self.layer.mode {
            Hue | Saturation | Color | Luminosity if self.document.colours == Colours::Grey => Normal,
            mode => mode,
        }
    }

    fn colour(&self, pixels: &[u8], at: usize) -> Pixel {
        match self.document.colours {
            Colours::Rgba => pixels.as_chunks().0[at],
            Colours::Grey => [pixels[2 * at], pixels[2 * at], pixels[2 * at], pixels[2 * at + 1]],
            Colours::Indexed { clear } if pixels[at] == clear && !self.layer.is_background => [0; 4],
            Colours::Indexed { .. } => self.palette[usize::from(pixels[at])],
        }
    }
}

/// Its place among the tileset's pixels. `None` where the tile is empty.
fn pixel_of_tile(tileset: &Tileset, masks: TileMasks, tile: u32, mut x: u32, mut y: u32) -> Option<usize> {
    let Tileset { tile_width: width, tile_height: height, count, is_zero_empty, .. } = *tileset;
    let id = (tile & masks.id).checked_shr(masks.id.trailing_zeros())?;
    if tile & masks.flip_x != 0 {
        x = width - 1 - x;
    }
    if tile & masks.flip_y != 0 {
        y = height - 1 - y;
    }
    if tile & masks.diagonal != 0 {
        (x, y) = (y, x);
    }
    let is_there = id < count && !(id == 0 && is_zero_empty) && x < width && y < height;
    is_there.then(|| ((id * height + y) * width + x) as usize)
}

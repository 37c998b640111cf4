use std::fmt;

use crate::format::level::LayerRecord;
use crate::format::{Payload, Span};

/// A further grid of a level, as wide and as high as the level is.
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// if let Some(decor) = pack.level(0)?.layer("decor") {
///     println!("{:?} at the top left", decor.tile(0, 0));
/// }
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct LevelLayer<'a> {
    pub(super) record: &'a LayerRecord,
    pub(super) payload: Payload<'a>,
    pub(super) width: u32,
}

impl<'a> LevelLayer<'a> {
    /// Its declared name.
    pub fn name(&self) -> &'a str {
        self.payload.text(self.record.name)
    }

    /// The name of the tile in a cell, or `None` off the grid.
    pub fn tile(&self, x: u32, y: u32) -> Option<&'a str> {
        let at = y.checked_mul(self.width)?.checked_add(x).filter(|_| x < self.width)?;
        let code = *self.tile_codes().get(at as usize)?;
        self.payload.items::<Span>(self.record.tile_names).get(usize::from(code))?.text(self.payload.0)
    }

    /// The whole layer, row by row, as positions in [`tile_names`](Self::tile_names).
    pub fn tile_codes(&self) -> &'a [u8] {
        self.payload.items(self.record.tiles)
    }

    /// The tiles that this layer uses.
    pub fn tile_names(&self) -> impl ExactSizeIterator<Item = &'a str> + Clone + use<'a> {
        self.payload.texts(self.record.tile_names)
    }

    pub(super) fn is_whole(&self, cells: usize) -> bool {
        let names = self.tile_names().len();
        self.tile_codes().len() == cells && self.tile_codes().iter().all(|&code| usize::from(code) < names)
    }
}

impl fmt::Debug for LevelLayer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "layer {:?}", self.name())
    }
}

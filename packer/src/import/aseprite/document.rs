//! What a file holds. Pixels stay compressed until they are drawn.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::io::Read;
use std::rc::Rc;

use aseprite_loader::binary::blend_mode::BlendMode;

use super::palette::Palette;
use crate::diagnostic::{Diagnostic, damaged};
use crate::import::picture::{Picture, with_capacity};
use crate::import::sheet::Sheet;

pub struct Document {
    pub canvas: Picture,
    pub colours: Colours,
    /// Whether each group is flattened by itself, and then blended as one layer.
    pub composes_groups: bool,
    /// From the bottom up, each group before what is in it.
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame>,
    pub tilesets: BTreeMap<u32, Tileset>,
    pub sheet: Sheet,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Colours {
    Rgba,
    Grey,
    Indexed { clear: u8 },
}

pub struct Layer {
    pub name: String,
    /// The innermost group that holds it and is flattened by itself.
    pub composed_in: Option<usize>,
    /// What a cel's z-index is added to. Hidden layers count, and a group that is flattened by itself counts as one.
    pub order: i32,
    /// False if it is hidden, inside a hidden group, or a reference.
    pub is_drawn: bool,
    pub is_background: bool,
    pub is_group: bool,
    pub tileset: Option<u32>,
    pub mode: BlendMode,
    pub opacity: u8,
}

pub struct Frame {
    /// By layer.
    pub cels: BTreeMap<usize, Cel>,
    pub palette: Rc<Palette>,
}

pub struct Cel {
    pub x: i32,
    pub y: i32,
    pub z_index: i32,
    pub opacity: u8,
    /// Linked cels share it.
    pub image: Rc<Image>,
}

/// Pixels, or tiles if it has masks for them.
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub masks: Option<TileMasks>,
    pub data: Stored,
}

#[derive(Clone, Copy)]
pub struct TileMasks {
    pub id: u32,
    pub flip_x: u32,
    pub flip_y: u32,
    pub diagonal: u32,
}

pub struct Tileset {
    pub tile_width: u32,
    pub tile_height: u32,
    pub count: u32,
    pub is_zero_empty: bool,
    /// The tiles one below the other. `None` if they are in another file.
    pub data: Option<Stored>,
    pub unpacked: OnceCell<Vec<u8>>,
}

pub struct Stored {
    bytes: Vec<u8>,
    is_compressed: bool,
    /// Once unpacked.
    pub size: u64,
}

impl Colours {
    pub fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Grey => 2,
            Self::Indexed { .. } => 1,
        }
    }
}

impl Stored {
    pub fn new(bytes: &[u8], is_compressed: bool, size: u64) -> Result<Self, Diagnostic> {
        const MAX_DEFLATE_RATIO: u64 = 1032;
        if size > bytes.len() as u64 * if is_compressed { MAX_DEFLATE_RATIO } else { 1 } {
            return Err(damaged("a cel or a tileset has far too few pixels for its size"));
        }
        Ok(Self { bytes: bytes.to_vec(), is_compressed, size })
    }

    pub fn unpack(&self) -> Result<Vec<u8>, Diagnostic> {
        if !self.is_compressed {
            return Ok(self.bytes[..self.size as usize].to_vec());
        }
        let mut pixels = with_capacity(self.size + 1)?;
        // One byte more than there should be, so that the checksum at the end is reached.
        let outcome =
            flate2::bufread::ZlibDecoder::new(&*self.bytes).take(self.size + 1).read_to_end(&mut pixels);
        if outcome.is_err() || pixels.len() as u64 != self.size {
            return Err(damaged("the pixels of a cel or a tileset do not unpack"));
        }
        Ok(pixels)
    }
}

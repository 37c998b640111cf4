//! Past these, a source is refused before memory is set aside for it. docs/packer.md lists them.

use std::ops::RangeInclusive;

pub const MAX_TEXTURE_SIDE: u32 = 32_768;
pub use pack_runtime::format::MAX_TEXTURE_PIXELS;
pub const MAX_TEXTURE_FILE: u64 = 2 << 30;
pub const MAX_PAGE_SIDE: u32 = 16_384;
pub const MAX_PADDING: u32 = 64;
pub const MAX_CLEAN_MIPS: u32 = 6;

pub const MAX_FRAMES: usize = 65_535;
/// In all of a sheet's frames together.
pub const MAX_SHEET_PIXELS: u64 = 1 << 30;
/// The frames of all of a sheet's animations together.
pub const MAX_ANIMATION_STEPS: usize = 1 << 20;
/// In an Aseprite file's canvas, in any one cel, and in all its tilesets together. Its size says nothing of these.
pub const MAX_CANVAS_PIXELS: u64 = 8192 * 8192;
/// In the cels of all an Aseprite file's frames, counting a linked one each time that it is drawn.
pub const MAX_DRAWN_PIXELS: u64 = 1 << 32;
/// Of layers, in an Aseprite file or in a map.
pub const MAX_GROUP_DEPTH: u16 = 64;

/// In all of a map's layers together, empty ones included.
pub const MAX_MAP_CELLS: u64 = 8192 * 8192;
/// How far from the origin a cell may be.
pub const MAX_CELL_COORDINATE: i32 = 1 << 24;
/// What the maps of one file may take in a pack, and what the files that it links to may hold together.
pub const MAX_MAP_BYTES: u64 = 1 << 30;
/// What templates, tiles and classes may add to a map's objects, beyond eight times the size of its file.
pub const MAX_APPLIED_BYTES: usize = 128 << 20;
/// A map's objects, and the items of one list in its JSON, but for tiles and values.
pub const MAX_MAP_ITEMS: usize = 1_000_000;
/// In one XML file, not counting a layer's tiles.
pub const MAX_XML_ELEMENTS: usize = 4_000_000;
pub const MAX_XML_DEPTH: usize = 200;

/// About 27 hours of CD audio.
pub const MAX_SOUND_BYTES: u64 = 16 << 30;
pub const MAX_CHANNELS: u16 = 255;
/// Of a sound that is mixed, resampled or encoded. More than these have no standard speakers.
pub const MAX_CONVERTED_CHANNELS: u16 = 8;
/// What can be resampled, and what it can be resampled to or encoded at.
pub const SOURCE_RATES: RangeInclusive<u32> = 1000..=768_000;
pub const TARGET_RATES: RangeInclusive<u32> = 1000..=192_000;
/// Leaves room for cover art in a comment header.
pub const MAX_OGG_PACKET: usize = 64 << 20;

pub use level_tools::source::text::MAX_TEXT_FILE;
/// Of a game's own TOML file that is checked. Its parser holds every token.
pub const MAX_TOML_DATA: u64 = 16 << 20;
pub use level_tools::files::MAX_CONFIG_FILE;
pub const MAX_STRINGS_FILE: u64 = 32 << 20;
pub const MAX_PLURAL_FORMS: u32 = 16;
/// The languages of one CSV file.
pub const MAX_LANGUAGES: usize = 256;
pub const MAX_FONT_FILE: u64 = 256 << 20;
/// In pixels to the em.
pub const MAX_FONT_SIZE: u32 = 512;
pub const MAX_FONT_SIZES: usize = 32;
/// In the glyphs of one font at all its sizes.
pub const MAX_GLYPH_PIXELS: u64 = 1 << 26;
/// Every pair of them is shaped.
pub const MAX_KERNED_LETTERS: usize = 1024;

/// One line from the program that answers for a game's rules.
pub const MAX_REPLY: u64 = 64 << 20;

pub const MAX_NAME_BYTES: usize = u16::MAX as usize;
pub const MAX_ASSETS: usize = 16_000_000;

/// What all threads together hold in whole files and pictures. One job that needs more runs alone.
pub const MEMORY_BUDGET: u64 = 512 << 20;

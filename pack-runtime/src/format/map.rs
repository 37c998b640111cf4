//! A map's payload: a header, then the arrays and strings that its spans point at.

use super::level::EntityRecord;
use super::sheet::Area;
use super::{F32, I32, Span, U16, U32, U64};

/// Values of [`MapHeader::orientation`] are positions in this list.
pub const ORIENTATIONS: [&str; 5] = ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"];

/// Values of [`ObjectRecord::shape`] are positions in this list.
pub const SHAPES: [&str; 8] =
    ["rectangle", "point", "ellipse", "polygon", "polyline", "tile", "text", "capsule"];

/// Values of [`LayerStyle::blend`] are positions in this list.
pub const BLENDS: [&str; 13] = [
    "normal",
    "add",
    "multiply",
    "screen",
    "overlay",
    "darken",
    "lighten",
    "color-dodge",
    "color-burn",
    "hard-light",
    "soft-light",
    "difference",
    "exclusion",
];

/// Values of [`LayerRecord::contents`] are positions in this list.
pub const CONTENTS: [&str; 3] = ["tiles", "objects", "image"];

/// Values of [`NeighbourRecord::side`] are positions in this list.
pub const SIDES: [&str; 11] = ["n", "ne", "e", "se", "s", "sw", "w", "nw", "<", ">", "o"];

/// How deep lists and classes may lie in each other.
pub const MAX_VALUE_DEPTH: usize = 32;

/// Bits of [`MapHeader::flags`].
#[allow(missing_docs, reason = "the names say it")]
pub mod map_flag {
    pub const INFINITE: u8 = 1;
    pub const STAGGER_X: u8 = 2;
    pub const STAGGER_EVEN: u8 = 4;
    pub const LEFTWARD: u8 = 8;
    pub const UPWARD: u8 = 16;
    pub const FROM_LDTK: u8 = 32;
}

/// Bits of the flags of layers and objects.
#[allow(missing_docs, reason = "the names say it")]
pub mod draw_flag {
    pub const HIDDEN: u8 = 1;
    pub const REPEAT_X: u8 = 2;
    pub const REPEAT_Y: u8 = 4;
    pub const BY_INDEX: u8 = 8;
}

/// Bits of [`TilesetRecord::flags`].
#[allow(missing_docs, reason = "the names say it")]
pub mod tileset_flag {
    pub const FILLS_CELL: u8 = 1;
    pub const KEEPS_ASPECT: u8 = 2;
    /// Its record's `tiles` is not a span, but the key of tiles that the file holds once.
    pub const SHARED_TILES: u8 = 4;
}

/// Bits of [`Look::flips`].
#[allow(missing_docs, reason = "the names say it")]
pub mod flip {
    pub const HORIZONTAL: u8 = 1;
    pub const VERTICAL: u8 = 2;
    pub const DIAGONAL: u8 = 4;
    pub const TURN_120: u8 = 8;
}

/// The values of a property's `value_type` that only maps have, beside a level's.
#[allow(missing_docs, reason = "the names say it")]
pub mod value_type {
    pub const BOOL: u8 = 0;
    pub const INTEGER: u8 = 8;
    pub const STRING: u8 = 10;
    pub const REF: u8 = 11;

    pub const NULL: u8 = 64;
    pub const DOUBLE: u8 = 65;
    pub const RGBA: u8 = 66;
    pub const RGB: u8 = 67;
    pub const FILE: u8 = 68;
    pub const CELL: u8 = 69;
    pub const REMOTE_REF: u8 = 70;
    pub const CLASS: u8 = 71;
    /// Of a list whose items are records, each with a type of its own.
    pub const ANY: u8 = 72;

    /// From `NULL` on.
    pub const NAMES: [&str; 9] = ["null", "f64", "rgba", "rgb", "file", "cell", "remote_ref", "class", "any"];
}

on_disk! {
    /// The start of a map.
    pub struct MapHeader {
        /// Lets later versions append fields.
        pub header_size: U32,
        pub gameplay_hash: U64,
        pub id: Span,
        pub former_ids: Span,
        pub kind: Span,
        pub orientation: u8,
        pub flags: u8,
        pub hex_side: U16,
        pub size: [U32; 2],
        pub cell: [U16; 2],
        /// The cells that it covers. In an infinite map, those that have tiles.
        pub extent: Area,
        /// Zero unless the editor states it.
        pub pixel_size: [U32; 2],
        pub background: [u8; 4],
        pub parallax_origin: [F32; 2],
        pub world: Span,
        /// x, y and depth.
        pub world_position: [I32; 3],
        /// Tiled's, so that a map that is extracted never gives out an old object's id again.
        pub next_object_id: U32,
        pub neighbours: Span,
        pub properties: Span,
        pub tilesets: Span,
        pub layers: Span,
        pub groups: Span,
        pub looks: Span,
    }

    /// Follows [`MapHeader`], if its `header_size` has room.
    pub struct MapHeaderTail {
        /// In an oblique map: how far right each row starts of the one before, and how far down each column.
        pub skew: [I32; 2],
        /// One for each layer.
        pub layer_styles: Span,
    }

    /// More of how a layer is drawn.
    pub struct LayerStyle {
        pub scale: F32,
        pub blend: u8,
        /// Its objects' positions in drawing order, unless that is their own.
        pub object_order: Span,
    }

    /// The start of the section of tiles that maps share.
    pub struct SharedTilesHeader {
        /// By key, ascending.
        pub records: Span,
    }

    /// One tileset's described tiles.
    pub struct SharedTilesRecord {
        pub key: U64,
        /// A payload of their own, which starts with a span of [`TileRecord`]s.
        pub bytes: Span,
    }

    /// A map that touches this one.
    pub struct NeighbourRecord {
        pub map: Span,
        pub side: u8,
    }

    /// A group of layers.
    pub struct GroupRecord {
        pub name: Span,
        pub kind: Span,
        pub properties: Span,
    }

    /// By name, so that it leads to whichever texture a patch or a mod has put there.
    pub struct PictureRecord {
        pub texture: Span,
        /// As the editor saw it, so that `source` can follow a texture that has been scaled.
        pub size: [U32; 2],
        /// x, y, width and height.
        pub source: [F32; 4],
        /// The colour that stands for clear, unless its alpha is 0.
        pub color_key: [u8; 4],
    }

    /// A tileset.
    pub struct TilesetRecord {
        pub name: Span,
        pub kind: Span,
        /// That of the first tile. It has no texture if each tile has its own.
        pub picture: PictureRecord,
        pub columns: U32,
        pub tile_count: U32,
        pub margin: U16,
        pub spacing: U16,
        pub offset: [F32; 2],
        pub flags: u8,
        pub properties: Span,
        /// By number, ascending.
        pub tiles: Span,
    }

    /// What a tileset says of one tile.
    pub struct TileRecord {
        pub number: U32,
        pub kind: Span,
        pub picture: PictureRecord,
        /// Steps, as a sheet's, whose frames are tiles.
        pub animation: Span,
        pub shapes: Span,
        pub properties: Span,
    }

    /// A tile as it is placed. A map lists each once, and cells and objects count from 1 in that list.
    pub struct Look {
        pub tileset: U32,
        pub tile: U32,
        pub offset: [U16; 2],
        pub opacity: F32,
        pub flips: u8,
    }

    /// A layer of any contents.
    pub struct LayerRecord {
        pub name: Span,
        pub kind: Span,
        pub contents: u8,
        pub flags: u8,
        pub cell: [U16; 2],
        pub tint: [u8; 4],
        pub opacity: F32,
        pub offset: [F32; 2],
        pub parallax: [F32; 2],
        /// The point of a tile that lies on the same point of its cell, as fractions.
        pub anchor: [F32; 2],
        /// How far any of its tiles may reach out of its cell.
        pub overhang: F32,
        pub properties: Span,
        /// Spans of runs, lowest first. A plane has at most one tile in a cell.
        pub planes: Span,
        pub value_columns: U32,
        pub values: Span,
        pub value_kinds: Span,
        pub objects: Span,
        pub picture: PictureRecord,
        pub target: [F32; 4],
    }

    /// Cells side by side. A plane's runs go by row and then by column.
    pub struct Run {
        pub y: I32,
        pub x: I32,
        pub cells: Span,
    }

    /// What a value of an IntGrid is called.
    pub struct ValueKindRecord {
        pub value: U32,
        pub name: Span,
        pub color: [u8; 4],
    }

    /// An object, or a tile's collision shape.
    pub struct ObjectRecord {
        pub entity: EntityRecord,
        pub name: Span,
        pub shape: u8,
        pub flags: u8,
        pub position: [F32; 2],
        pub size: [F32; 2],
        pub pivot: [F32; 2],
        pub rotation: F32,
        pub opacity: F32,
        pub look: U32,
        pub points: Span,
        pub text: Span,
        pub text_style: Span,
        pub tags: Span,
        /// None or one. If it repeats, a second, whose `target` is the left, top, right and bottom border.
        pub picture: Span,
    }

    /// What an LDtk entity shows.
    pub struct ObjectPicture {
        pub picture: PictureRecord,
        /// From the object's position.
        pub target: [F32; 4],
    }
}

impl PictureRecord {
    /// The colour that stands for clear, if there is one.
    pub fn color_key(&self) -> Option<[u8; 3]> {
        let [red, green, blue, alpha] = self.color_key;
        (alpha > 0).then_some([red, green, blue])
    }
}

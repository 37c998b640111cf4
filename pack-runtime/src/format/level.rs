//! A level's payload: a header, then the arrays and strings that its spans point at.

pub use super::Span;
use super::{U16, U32, U64};

/// Values of [`PropertyRecord::value_type`] are positions in this list.
pub const TYPE_NAMES: [&str; 12] =
    ["bool", "u8", "u16", "u32", "u64", "i8", "i16", "i32", "i64", "f32", "string", "ref"];

/// Bit 0 of [`LevelHeader::flags`].
pub const HAS_PAR: u32 = 1;

on_disk! {
    /// The first part of a level's header.
    pub struct LevelHeader {
        pub gameplay_hash: U64,
        pub width: U16,
        pub height: U16,
        pub flags: U32,
        pub par: U32,
        /// Lets later versions append fields.
        pub header_size: U32,
        pub id: Span,
        pub title: Span,
        pub author: Span,
        pub rules: Span,
        pub solution: Span,
        pub former_ids: Span,
        pub tile_names: Span,
        pub tiles: Span,
        pub entities: Span,
        pub ropes: Span,
    }

    /// What a level starts with. In a pack whose `header_size` leaves no room for the extras, they are empty.
    pub struct WholeHeader {
        pub header: LevelHeader,
        pub extras: LevelExtras,
    }

    /// The second part of a level's header.
    pub struct LevelExtras {
        pub properties: Span,
        pub layers: Span,
        pub collection: Span,
        pub credit: Span,
    }

    /// A further grid.
    pub struct LayerRecord {
        pub name: Span,
        pub tile_names: Span,
        pub tiles: Span,
    }

    /// A level's entity, or the start of a map's object.
    pub struct EntityRecord {
        pub uid: U64,
        pub x: U16,
        pub y: U16,
        pub kind: Span,
        pub id: Span,
        pub properties: Span,
    }

    /// A field or a property, of a level or a map.
    pub struct PropertyRecord {
        pub name: Span,
        /// A number, or the [`Span`] of a string or of a list's values.
        pub value: U64,
        pub value_type: u8,
        pub is_list: u8,
    }

    /// A cell of a rope.
    pub struct Point {
        pub x: U16,
        pub y: U16,
    }
}

use zerocopy::IntoBytes;

use super::{U32, U64, U128};
use crate::Kind;

/// The high byte and the line ending show up a transfer in text mode.
pub const MAGIC: [u8; 8] = *b"\x89MTON\r\n\x1a";
/// Of the format.
pub const VERSION: u32 = 1;

/// A bit of [`Header::required_features`]. The table of kinds has the others.
pub const FEATURE_OVERLAY: u64 = 1;

/// Maps may have [shared tiles](tag::SHARED_TILES) and a [longer header](super::map::MapHeaderTail).
pub const FEATURE_SHARED_TILES: u64 = 1 << 3;

/// Payloads may be [filtered](super::filter).
pub const FEATURE_FILTERS: u64 = 1 << 6;
/// The name of each bit that this reader knows, from bit 0.
pub const FEATURES: [&str; 7] = ["overlay", "sheets", "maps", "shared tiles", "strings", "fonts", "filters"];

on_disk! {
    /// The start of a file.
    pub struct Header {
        pub magic: [u8; 8],
        pub version: U32,
        pub section_count: U32,
        pub required_features: U64,
        pub file_size: U64,
        /// The table follows the header, and starts with the section directory.
        pub table_size: U64,
        /// A hash of the table and the source keys, by which an overlay knows its base.
        pub pack_id: U128,
        pub table_crc: U32,
        pub header_crc: U32,
    }

    /// An entry of the section directory.
    pub struct Section {
        pub tag: [u8; 4],
        /// The size of one record. Later versions may append fields to a record.
        pub stride: U32,
        pub offset: U64,
        pub size: U64,
        /// Zero for a section inside the table, which the table's CRC covers.
        pub crc: U32,
        pub reserved: U32,
    }
}

impl Header {
    /// Whether the file holds only what differs from a base.
    pub fn is_overlay(&self) -> bool {
        self.required_features.get() & FEATURE_OVERLAY != 0
    }

    /// What `header_crc` should be.
    pub fn computed_crc(&self) -> u32 {
        crc32fast::hash(&self.as_bytes()[..size_of::<Self>() - size_of::<U32>()])
    }
}

/// Section tags. An absent section is an empty one.
#[allow(missing_docs, reason = "the names say it")]
pub mod tag {
    use super::Kind;

    pub const NAMES: [u8; 4] = *b"NAME";
    pub const SOURCE_KEYS: [u8; 4] = *b"KEYS";
    pub const FEATURE_NAMES: [u8; 4] = *b"FEAT";
    pub const LEVEL_ID_INDEX: [u8; 4] = *b"LVID";
    pub const BASE_ID: [u8; 4] = *b"BASE";
    pub const PLAY_ORDER: [u8; 4] = *b"PLAY";
    pub const PACK_NAME: [u8; 4] = *b"SELF";
    pub const CONFIG: [u8; 4] = *b"CONF";
    pub const NOTES: [u8; 4] = *b"NOTE";
    pub const SHARED_TILES: [u8; 4] = *b"TSET";

    pub const fn entries(kind: Kind) -> [u8; 4] {
        per_kind(*b"ENT", kind)
    }

    /// Whether the section holds records, of a kind that is known or not.
    pub const fn is_entries(tag: [u8; 4]) -> bool {
        matches!(tag, [b'E', b'N', b'T', _])
    }

    pub const fn name_index(kind: Kind) -> [u8; 4] {
        per_kind(*b"IDX", kind)
    }

    /// For the kinds that saves know by id.
    pub const fn id_index(kind: Kind) -> Option<[u8; 4]> {
        match kind {
            Kind::Level => Some(LEVEL_ID_INDEX),
            Kind::Map => Some(*b"MPID"),
            _ => None,
        }
    }

    pub const fn targets(kind: Kind) -> [u8; 4] {
        per_kind(*b"PUT", kind)
    }

    pub const fn removed(kind: Kind) -> [u8; 4] {
        per_kind(*b"DEL", kind)
    }

    const fn per_kind([a, b, c]: [u8; 3], kind: Kind) -> [u8; 4] {
        [a, b, c, kind.letter()]
    }
}

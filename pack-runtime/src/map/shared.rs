//! What a tileset says of its tiles is stored once in a file, however many maps use it.

use std::sync::OnceLock;

use zerocopy::FromBytes;

use crate::format::map::{SharedTilesHeader, SharedTilesRecord, TileRecord};
use crate::format::{Payload, Span};

/// One tileset's described tiles, for a map that is [in no pack](super::Map::from_parts).
#[derive(Debug)]
pub struct SharedTiles {
    key: u64,
    bytes: Vec<u8>,
    pub(super) is_consistent: OnceLock<bool>,
}

impl SharedTiles {
    /// Takes a hash of the bytes, and the bytes, which start with a span of tiles' records.
    pub fn new(key: u64, bytes: Vec<u8>) -> Self {
        Self { key, bytes, is_consistent: OnceLock::new() }
    }

    /// What a tileset's record knows them by.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// As they are stored.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// Their place in a file's section, and their bytes.
pub(super) fn find(section: &[u8], key: u64) -> Option<(usize, &[u8])> {
    let records = Payload(section)
        .items::<SharedTilesRecord>(SharedTilesHeader::read_from_prefix(section).ok()?.0.records);
    let at = records.binary_search_by_key(&key, |record| record.key.get()).ok()?;
    Some((at, records[at].bytes.items(section)?))
}

pub(super) fn records(tiles: Payload<'_>) -> &[TileRecord] {
    Span::read_from_prefix(tiles.0).map_or(&[], |(span, _)| tiles.items(span))
}

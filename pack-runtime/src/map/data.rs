//! What every view of a map holds.

use std::sync::Arc;

use zerocopy::FromBytes;

use super::grid::Grid;
use super::shared::SharedTiles;
use crate::format::map::{Look, MapHeader, MapHeaderTail};
use crate::format::{I32, Payload, U16};
use crate::{Asset, Error, ErrorKind, Kind, Result};

#[derive(Clone, Copy)]
pub(super) struct Data<'a> {
    pub home: Home<'a>,
    pub header: &'a MapHeader,
    pub payload: Payload<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Home<'a> {
    Pack(Asset<'a>),
    /// It is in no pack yet. These go with its tilesets, one for one.
    Loose(&'a [Option<Arc<SharedTiles>>]),
}

impl<'a> Data<'a> {
    #[inline]
    pub fn asset(&self) -> Option<Asset<'a>> {
        if let Home::Pack(asset) = self.home { Some(asset) } else { None }
    }

    /// All zeros if the header ends before it.
    #[inline]
    pub fn tail(&self) -> MapHeaderTail {
        let bytes = self.payload.0.get(size_of::<MapHeader>()..self.header.header_size.get() as usize);
        MapHeaderTail::read_from_prefix(bytes.unwrap_or_default()).map(|(tail, _)| tail).unwrap_or_default()
    }

    #[inline]
    pub fn grid(&self, cell: [U16; 2]) -> Grid {
        Grid::new(self.header, cell, self.tail().skew.map(I32::get))
    }

    pub fn has(&self, flag: u8) -> bool {
        self.header.flags & flag != 0
    }

    /// `None` for 0, which is an empty cell.
    #[inline]
    pub fn look(&self, number: u32) -> Option<&'a Look> {
        self.payload.items(self.header.looks).get(number.checked_sub(1)? as usize)
    }

    pub fn referent(&self, kind: Kind, name: &str) -> Result<Asset<'a>> {
        match self.asset() {
            Some(asset) => asset.referent(kind, name),
            None => Err(self.error(ErrorKind::NoSuchName { kind, name: name.to_owned(), other_kind: None })),
        }
    }

    pub fn error(&self, kind: ErrorKind) -> Error {
        Error::new(self.asset().and_then(|asset| asset.pack_path()), kind)
    }
}

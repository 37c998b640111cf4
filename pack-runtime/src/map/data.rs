//! What every view of a map holds.

use crate::format::Payload;
use crate::format::map::{Look, MapHeader};
use crate::{Asset, Error, ErrorKind, Kind, Result};

#[derive(Clone, Copy)]
pub(super) struct Data<'a> {
    /// `None` only inside the packer, for a map that is not in a pack yet.
    pub asset: Option<Asset<'a>>,
    pub header: &'a MapHeader,
    pub payload: Payload<'a>,
}

impl<'a> Data<'a> {
    pub fn has(&self, flag: u8) -> bool {
        self.header.flags & flag != 0
    }

    /// `None` for 0, which is an empty cell.
    #[inline]
    pub fn look(&self, number: u32) -> Option<&'a Look> {
        self.payload.items(self.header.looks).get(number.checked_sub(1)? as usize)
    }

    pub fn referent(&self, kind: Kind, name: &str) -> Result<Asset<'a>> {
        match self.asset {
            Some(asset) => asset.referent(kind, name),
            None => Err(self.error(ErrorKind::NoSuchName { kind, name: name.to_owned() })),
        }
    }

    pub fn error(&self, kind: ErrorKind) -> Error {
        Error::new(self.asset.and_then(|asset| asset.pack_path()), kind)
    }
}

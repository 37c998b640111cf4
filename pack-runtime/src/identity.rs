//! What saves know a level or a map by.

use crate::format::{Payload, Span};
use crate::{Asset, Encoding, Kind, Level, Map};

#[derive(Clone, Copy)]
pub struct Identity<'a> {
    pub(crate) asset: Option<Asset<'a>>,
    pub(crate) payload: Payload<'a>,
    pub(crate) id: Span,
    pub(crate) former_ids: Span,
    pub(crate) gameplay_hash: u64,
}

impl<'a> Identity<'a> {
    pub(crate) fn id(&self) -> &'a str {
        self.payload.text(self.id)
    }

    /// The present one, and then the former ones.
    pub(crate) fn ids(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        [self.id()].into_iter().chain(self.payload.texts(self.former_ids))
    }
}

impl<'a> Asset<'a> {
    /// Reads only the ids, so that listing them doesn't check every level and map.
    pub(crate) fn identity(&self) -> Option<Identity<'a>> {
        let payload =
            || self.unchecked_bytes().ok().filter(|_| self.encoding() == Encoding::Raw).unwrap_or_default();
        let identity = match self.kind() {
            Kind::Level => Level::from_payload(payload()).identity(),
            Kind::Map => Map::from_payload(payload()).identity(),
            _ => return None,
        };
        Some(Identity { asset: Some(*self), ..identity })
    }

    /// The id that saves know it by, if it is of a kind that has one.
    pub fn id(&self) -> Option<&'a str> {
        self.identity().map(|identity| identity.id())
    }

    pub(crate) fn answers_to(&self, id: &str) -> bool {
        self.identity().is_some_and(|identity| identity.ids().any(|own| own == id))
    }
}

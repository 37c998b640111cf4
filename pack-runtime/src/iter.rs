use std::iter::FusedIterator;
use std::ops::Range;

use crate::format::{NAMED_KINDS, U32};
use crate::{Asset, Blob, Font, Kind, Level, Map, Pack, Page, Sheet, Sound, Strings, Texture};

/// The assets of one kind, from [`Pack::textures`] and its like.
#[derive(Clone, Debug)]
pub struct Iter<'a, T> {
    pack: &'a Pack,
    kind: Kind,
    view: fn(Asset<'a>) -> T,
    /// Indexes, or positions in `order` if there is one.
    positions: Range<u32>,
    order: &'a [U32],
    remaining: usize,
}

impl<'a, T> Iter<'a, T> {
    pub(crate) fn new(pack: &'a Pack, kind: Kind, view: fn(Asset<'a>) -> T) -> Self {
        let (end, count) = pack.extent(kind);
        Self { pack, kind, view, positions: 0..end, order: &[], remaining: count as usize }
    }

    pub(crate) fn in_order(self, order: &'a [U32]) -> Self {
        if order.is_empty() { self } else { Self { positions: 0..order.len() as u32, order, ..self } }
    }

    fn advance(&mut self, step: fn(&mut Range<u32>) -> Option<u32>) -> Option<T> {
        loop {
            let position = step(&mut self.positions)?;
            let index = self.order.get(position as usize).map_or(position, |index| index.get());
            if let Some(asset) = self.pack.asset_at(self.kind, index) {
                self.remaining = self.remaining.saturating_sub(1);
                return Some((self.view)(asset));
            }
        }
    }
}

impl<T> Iterator for Iter<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.advance(Range::next)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl<T> DoubleEndedIterator for Iter<'_, T> {
    fn next_back(&mut self) -> Option<T> {
        self.advance(Range::next_back)
    }
}

impl<T> ExactSizeIterator for Iter<'_, T> {}

impl<T> FusedIterator for Iter<'_, T> {}

/// Listing, in order of index. What an overlay removes is skipped.
impl Pack {
    /// Every texture, atlas sprites included.
    pub fn textures(&self) -> Iter<'_, Texture<'_>> {
        Iter::new(self, Kind::Texture, Texture::new)
    }

    /// Every sound.
    pub fn sounds(&self) -> Iter<'_, Sound<'_>> {
        Iter::new(self, Kind::Sound, Sound::new)
    }

    /// Every level. A damaged one reads as empty, and fetching it gives the error.
    pub fn levels(&self) -> Iter<'_, Level<'_>> {
        Iter::new(self, Kind::Level, Level::new)
    }

    /// Every level, in the order of the sources. That differs from [`levels`](Self::levels) only where
    /// an overlay inserts or reorders levels, since an overlay never moves an index. In a stack, each pack's
    /// new levels follow those of the packs before it.
    pub fn levels_in_play_order(&self) -> Iter<'_, Level<'_>> {
        self.levels().in_order(self.play_order())
    }

    pub(crate) fn level_indexes_in_play_order(&self) -> impl Iterator<Item = u32> {
        self.entries(Kind::Level).in_order(self.play_order()).map(|asset| asset.index())
    }

    /// Empty where it is the order of the indexes.
    fn play_order(&self) -> &[U32] {
        match (&self.mounts, &self.overlay) {
            (Some(mounts), _) => &mounts.play_order,
            (None, Some(overlay)) => overlay.play_order(),
            (None, None) => &[],
        }
    }

    /// One past the last index of a kind, and how many assets have one.
    pub(crate) fn extent(&self, kind: Kind) -> (u32, u32) {
        if let Some(mounts) = &self.mounts {
            return mounts.extent(kind);
        }
        let (added, removed) =
            self.overlay.as_ref().map_or((0, 0), |it| (it.added(kind), it.removed(kind).len()));
        let end = self.base.count(kind) + added;
        (end, end.saturating_sub(removed as u32))
    }

    /// Every blob.
    pub fn blobs(&self) -> Iter<'_, Blob<'_>> {
        Iter::new(self, Kind::Blob, Blob::new)
    }

    /// Every sheet. A damaged one reads as empty, and fetching it gives the error.
    pub fn sheets(&self) -> Iter<'_, Sheet<'_>> {
        Iter::new(self, Kind::Sheet, Sheet::new)
    }

    /// Every map. A damaged one reads as empty, and fetching it gives the error.
    pub fn maps(&self) -> Iter<'_, Map<'_>> {
        Iter::new(self, Kind::Map, Map::new)
    }

    /// Every font. A damaged one reads as empty, and fetching it gives the error.
    pub fn fonts(&self) -> Iter<'_, Font<'_>> {
        Iter::new(self, Kind::Font, Font::new)
    }

    /// Every file of strings. A damaged one reads as empty, and fetching it gives the error.
    pub fn all_strings(&self) -> Iter<'_, Strings<'_>> {
        Iter::new(self, Kind::Strings, Strings::new)
    }

    /// Every atlas page.
    pub fn pages(&self) -> Iter<'_, Page<'_>> {
        Iter::new(self, Kind::Page, Page::new)
    }

    /// Every asset but the pages, kind by kind, as what they have in common.
    pub fn assets(&self) -> impl Iterator<Item = Asset<'_>> {
        NAMED_KINDS.into_iter().flat_map(|kind| self.entries(kind))
    }
}

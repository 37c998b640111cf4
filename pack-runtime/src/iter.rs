use std::iter::FusedIterator;
use std::ops::Range;

use crate::format::U32;
use crate::{Asset, Kind, Pack};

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

//! How an overlay's records replace, add to and remove its base's.

use std::ops::Range;

use zerocopy::IntoBytes;

use crate::format::{KINDS, U32, tag};
use crate::layer::Layer;
use crate::{ErrorKind, Kind, Result};

pub(crate) struct Overlay {
    pub layer: Layer,
    targets: [Range<usize>; KINDS.len()],
    removed: [Range<usize>; KINDS.len()],
    added: [u32; KINDS.len()],
    play_order: Range<usize>,
}

impl Overlay {
    pub fn mount(layer: Layer, base: &Layer) -> Result<Self> {
        if !layer.header.is_overlay() {
            return Err(layer.error(ErrorKind::NotAnOverlay));
        }
        if layer.get(&layer.range(tag::BASE_ID)) != base.header.pack_id.as_bytes() {
            return Err(layer.error(ErrorKind::WrongBase));
        }
        let mut overlay = Self {
            targets: KINDS.map(|kind| layer.range(tag::targets(kind))),
            removed: KINDS.map(|kind| layer.range(tag::removed(kind))),
            added: [0; KINDS.len()],
            play_order: layer.range(tag::PLAY_ORDER),
            layer,
        };
        let misfit =
            |overlay: &Self| overlay.layer.error(ErrorKind::damaged("its indexes do not fit its base"));
        for kind in KINDS {
            overlay.added[kind as usize] =
                overlay.count_added(kind, base.count(kind)).ok_or_else(|| misfit(&overlay))?;
        }
        if !overlay.play_order_fits(base.count(Kind::Level)) {
            return Err(misfit(&overlay));
        }
        Ok(overlay)
    }

    /// `None` unless the lists are what look-ups and exact iterator lengths rely on.
    fn count_added(&self, kind: Kind, base_count: u32) -> Option<u32> {
        let (targets, removed) = (self.targets(kind), self.removed(kind));
        let ascending = |list: &[U32]| list.is_sorted_by(|a, b| a.get() < b.get());
        let added = targets.iter().filter(|target| target.get() >= base_count).count() as u32;
        let fits = targets.len() == self.layer.count(kind) as usize
            && ascending(targets)
            && ascending(removed)
            && targets.last().is_none_or(|last| last.get() < base_count + added)
            && removed
                .iter()
                .all(|index| index.get() < base_count && self.record_at(kind, index.get()).is_none());
        fits.then_some(added)
    }

    fn play_order_fits(&self, base_count: u32) -> bool {
        if self.play_order().is_empty() {
            return true;
        }
        let mut listed: Vec<u32> = self.play_order().iter().map(|index| index.get()).collect();
        listed.sort_unstable();
        let present =
            (0..base_count + self.added(Kind::Level)).filter(|&index| !self.removes(Kind::Level, index));
        present.eq(listed)
    }

    /// The index in the mounted pack of each of the overlay's records.
    pub fn targets(&self, kind: Kind) -> &[U32] {
        self.layer.numbers(&self.targets[kind as usize])
    }

    pub fn removed(&self, kind: Kind) -> &[U32] {
        self.layer.numbers(&self.removed[kind as usize])
    }

    pub fn added(&self, kind: Kind) -> u32 {
        self.added[kind as usize]
    }

    /// Empty where the levels' order is that of their indexes.
    pub fn play_order(&self) -> &[U32] {
        self.layer.numbers(&self.play_order)
    }

    /// The overlay's own record for an index of the mounted pack.
    pub fn record_at(&self, kind: Kind, index: u32) -> Option<u32> {
        self.targets(kind)
            .binary_search_by_key(&index, |target| target.get())
            .ok()
            .map(|record| record as u32)
    }

    pub fn removes(&self, kind: Kind, index: u32) -> bool {
        self.removed(kind).binary_search_by_key(&index, |removed| removed.get()).is_ok()
    }
}

//! One index over all the packs above a stack's first, so that a fetch costs the same however many there are.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::format::name_index::Hashed;
use crate::format::{KINDS, NAMED_KINDS, U32};
use crate::layer::Layer;
use crate::{Asset, Kind, Level, Pack};

#[derive(Clone)]
pub(crate) struct Mounts {
    /// Each with the index in the stack of its first page.
    packs: Vec<(Pack, u32)>,
    /// By hash, and then by name. Names that were made to collide then cost only a binary search.
    names: Vec<(u64, Box<str>, Place)>,
    /// Where in `names` each range of hashes starts.
    starts: Vec<u32>,
    /// By kind: the indexes that are no longer the first pack's. `None` is hidden by an asset of another kind.
    places: [BTreeMap<u32, Option<Place>>; KINDS.len()],
    extents: [(u32, u32); KINDS.len()],
    /// For each id, the assets that have or had it, lowest first, with their gameplay hashes.
    ids: BTreeMap<Box<str>, Vec<(Place, u64)>>,
    pub play_order: Vec<U32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub kind: Kind,
    /// In the stack.
    pub index: u32,
    origin: u16,
    /// In its own pack.
    own_index: u32,
}

impl Mounts {
    /// Lays `pack` on top of all that `view` shows.
    pub fn add(view: &mut Pack, pack: &Pack) {
        let mut mounts = view.mounts.take().map_or_else(|| Self::over(view), Arc::unwrap_or_clone);
        mounts.push(view, pack);
        view.mounts = Some(Arc::new(mounts));
    }

    fn over(first: &Pack) -> Self {
        Self {
            packs: Vec::new(),
            names: Vec::new(),
            starts: Vec::new(),
            places: Default::default(),
            extents: KINDS.map(|kind| first.extent(kind)),
            ids: BTreeMap::new(),
            play_order: first.levels_in_play_order().map(|level| level.index().get().into()).collect(),
        }
    }

    fn push(&mut self, first: &Pack, pack: &Pack) {
        self.packs.push((pack.clone(), self.extent(Kind::Page).0));
        let origin = u16::try_from(self.packs.len()).expect("a stack holds at most 65,535 packs");
        let (mut new_names, mut new_levels) = (Vec::new(), BTreeMap::new());
        for asset in KINDS.into_iter().flat_map(|kind| pack.entries(kind)) {
            let (kind, name) = (asset.kind(), Hashed::new(asset.name()));
            let known = self.position(name).filter(|_| kind != Kind::Page);
            let hidden = match known {
                Some(at) => Some((self.names[at].2.kind, self.names[at].2.index)),
                None if kind == Kind::Page => None,
                None => NAMED_KINDS.into_iter().find_map(|kind| Some((kind, first.find_own(kind, name)?))),
            };
            let place = Place { kind, index: self.index_for(kind, hidden), origin, own_index: asset.index() };
            self.places[kind as usize].insert(place.index, Some(place));
            match known {
                Some(at) => self.names[at].2 = place,
                None if kind == Kind::Page => {}
                None => new_names.push((name.hash, name.text.into(), place)),
            }
            if kind == Kind::Level && hidden != Some((kind, place.index)) {
                new_levels.insert(asset.index(), U32::new(place.index));
            }
            for identity in asset.identity().iter() {
                for id in identity.ids() {
                    self.ids.entry(id.into()).or_default().push((place, identity.gameplay_hash));
                }
            }
        }
        let index_in_stack = |level: Level| new_levels.get(&level.index().get());
        self.play_order.extend(pack.levels_in_play_order().filter_map(index_in_stack));
        self.names.append(&mut new_names);
        self.names.sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));
        self.find_starts();
    }

    /// That of the asset that is hidden, or a new one if that is of another kind or there is none.
    fn index_for(&mut self, kind: Kind, hidden: Option<(Kind, u32)>) -> u32 {
        match hidden {
            Some((same, index)) if same == kind => return index,
            Some((other, index)) => {
                let was_shown = !matches!(self.places[other as usize].insert(index, None), Some(None));
                self.extents[other as usize].1 -= u32::from(was_shown);
            }
            None => {}
        }
        let (end, count) = self.extents[kind as usize];
        self.extents[kind as usize] = (end + 1, count + 1);
        end
    }

    fn find_starts(&mut self) {
        // Most ranges are empty, so that most misses end at once.
        let ranges = self.names.len() * 4 + 1;
        self.starts = vec![0; ranges + 1];
        self.names.iter().for_each(|(hash, ..)| self.starts[range_of(*hash, ranges) + 1] += 1);
        (1..=ranges).for_each(|at| self.starts[at] += self.starts[at - 1]);
    }

    #[inline]
    fn position(&self, name: Hashed) -> Option<usize> {
        let range = range_of(name.hash, self.starts.len().checked_sub(1)?);
        let (start, end) = (self.starts[range] as usize, self.starts[range + 1] as usize);
        let found = self.names[start..end]
            .binary_search_by(|(hash, text, _)| (*hash, &**text).cmp(&(name.hash, name.text)));
        found.ok().map(|at| start + at)
    }

    /// Where a name leads, if a pack above the first has it.
    #[inline]
    pub fn find(&self, name: Hashed) -> Option<Place> {
        self.position(name).map(|at| self.names[at].2)
    }

    pub fn find_by_id(&self, kind: Kind, id: &str, answers: impl Fn(u32) -> bool) -> Option<u32> {
        let mut claims = self.ids.get(id)?.iter().rev().map(|(place, _)| place);
        claims.find(|place| place.kind == kind && answers(place.index)).map(|place| place.index)
    }

    /// That of the lowest asset that has or had this id, even if it is hidden.
    #[cfg(feature = "save")]
    pub fn first_gameplay_hash(&self, view: &Pack, kind: Kind, id: &str) -> Option<u64> {
        let answers = |index| view.own_asset_at(kind, index).is_some_and(|asset| asset.answers_to(id));
        match view.find_own_by_id(kind, id, answers) {
            Some(index) => Some(view.own_asset_at(kind, index)?.identity()?.gameplay_hash),
            None => Some(self.ids.get(id)?.first()?.1),
        }
    }

    pub fn asset_at<'a>(&'a self, view: &'a Pack, kind: Kind, index: u32) -> Option<Asset<'a>> {
        match self.places[kind as usize].get(&index) {
            Some(&place) => self.asset(view, place?),
            None => view.own_asset_at(kind, index),
        }
    }

    #[inline]
    pub fn asset<'a>(&'a self, view: &'a Pack, place: Place) -> Option<Asset<'a>> {
        let asset = self.packs[usize::from(place.origin) - 1].0.own_asset_at(place.kind, place.own_index)?;
        Some(Asset { pack: view, index: place.index, origin: place.origin, ..asset })
    }

    pub fn extent(&self, kind: Kind) -> (u32, u32) {
        self.extents[kind as usize]
    }

    /// A pack's base, and the index in the stack of its first page.
    pub fn pages_of(&self, origin: u16) -> (&Layer, u32) {
        let (pack, first_page) = &self.packs[usize::from(origin) - 1];
        (&pack.base, *first_page)
    }

    pub fn packs(&self) -> impl Iterator<Item = &Pack> {
        self.packs.iter().map(|(pack, _)| pack)
    }
}

#[inline]
fn range_of(hash: u64, ranges: usize) -> usize {
    ((u128::from(hash) * ranges as u128) >> 64) as usize
}

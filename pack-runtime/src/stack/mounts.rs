//! One index over all the packs above a stack's first, so that a fetch costs the same however many there are.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::format::name_index::Hashed;
use crate::format::{KINDS, NAMED_KINDS, U32};
use crate::layer::Layer;
use crate::{Asset, Kind, Pack};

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
    /// For each id, the assets that have or had it, lowest first.
    ids: BTreeMap<Box<str>, Vec<Place>>,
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
    /// Lays `packs` on top of all that `view` shows.
    pub fn add<'a>(view: &mut Pack, packs: impl IntoIterator<Item = &'a Pack>) {
        let mut packs = packs.into_iter().peekable();
        if packs.peek().is_none() {
            return;
        }
        let mut mounts = view.mounts.take().map_or_else(|| Self::over(view), Arc::unwrap_or_clone);
        let mut new_names = BTreeMap::new();
        packs.for_each(|pack| mounts.push(view, pack, &mut new_names));
        mounts.names.extend(new_names.into_iter().map(|((hash, name), place)| (hash, name.into(), place)));
        mounts.names.sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));
        mounts.find_starts();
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
            play_order: first.level_indexes_in_play_order().map(U32::new).collect(),
        }
    }

    fn push<'a>(&mut self, first: &Pack, pack: &'a Pack, new_names: &mut BTreeMap<(u64, &'a str), Place>) {
        self.packs.push((pack.clone(), self.extent(Kind::Page).0));
        let origin = self.packs.len() as u16;
        let mut new_levels = BTreeMap::new();
        for asset in KINDS.into_iter().flat_map(|kind| pack.entries(kind)) {
            let (kind, name) = (asset.kind(), Hashed::new(asset.name()));
            let known = self.position(name).filter(|_| kind != Kind::Page);
            let hidden = match known.map(|at| &self.names[at].2).or(new_names.get(&(name.hash, name.text))) {
                _ if kind == Kind::Page => None,
                Some(place) => Some((place.kind, place.index)),
                None => NAMED_KINDS.into_iter().find_map(|kind| Some((kind, first.find_own(kind, name)?))),
            };
            let place = Place { kind, index: self.index_for(kind, hidden), origin, own_index: asset.index() };
            self.places[kind as usize].insert(place.index, Some(place));
            match known {
                Some(at) => self.names[at].2 = place,
                None if kind == Kind::Page => {}
                None => _ = new_names.insert((name.hash, name.text), place),
            }
            if kind == Kind::Level && hidden != Some((kind, place.index)) {
                new_levels.insert(asset.index(), U32::new(place.index));
            }
            for id in asset.identity().iter().flat_map(|identity| identity.ids()) {
                self.ids.entry(id.into()).or_default().push(place);
            }
        }
        self.play_order.extend(pack.level_indexes_in_play_order().filter_map(|index| new_levels.get(&index)));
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
        let mut claims = self.ids.get(id)?.iter().rev();
        claims.find(|place| place.kind == kind && answers(place.index)).map(|place| place.index)
    }

    /// The assets that have or had this id, lowest first, even if they are hidden.
    #[cfg(feature = "save")]
    pub fn with_id<'a>(&'a self, view: &'a Pack, id: &str) -> impl Iterator<Item = Asset<'a>> + use<'a> {
        self.ids.get(id).into_iter().flatten().filter_map(move |&place| self.asset(view, place))
    }

    pub fn pack(&self, origin: u16) -> &Pack {
        &self.packs[usize::from(origin) - 1].0
    }

    pub fn asset_at<'a>(&'a self, view: &'a Pack, kind: Kind, index: u32) -> Option<Asset<'a>> {
        match self.places[kind as usize].get(&index) {
            Some(&place) => self.asset(view, place?),
            None => view.own_asset_at(kind, index),
        }
    }

    #[inline]
    pub fn asset<'a>(&'a self, view: &'a Pack, place: Place) -> Option<Asset<'a>> {
        let asset = self.pack(place.origin).own_asset_at(place.kind, place.own_index)?;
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

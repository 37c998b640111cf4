use std::collections::BTreeMap;

use super::Stack;

/// Something that several packs of a stack have.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict<'a> {
    /// What they share.
    pub over: Contested<'a>,
    /// Their places among [`Stack::packs`], lowest first. The last one wins.
    pub packs: Vec<usize>,
}

/// What packs can conflict over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Contested<'a> {
    /// An asset's name. Only the last pack's asset is shown.
    Name(&'a str),
    /// The id of levels or maps whose names differ. All are shown, and finding by id gives the last.
    Id(&'a str),
}

impl Stack {
    /// Every name and then every id that several packs have, in alphabetical order.
    pub fn conflicts(&self) -> Vec<Conflict<'_>> {
        if self.packs.len() < 2 {
            return Vec::new();
        }
        let mut claims: BTreeMap<Contested, Vec<usize>> = BTreeMap::new();
        for (origin, pack) in self.packs.iter().enumerate().skip(1) {
            for name in pack.assets().map(|asset| asset.name()) {
                let in_first = || self.packs[0].find_asset(name).map(|_| 0).into_iter().collect();
                claims.entry(Contested::Name(name)).or_insert_with(in_first).push(origin);
            }
        }
        for asset in self.assets() {
            if let Some(id) = asset.id() {
                claims.entry(Contested::Id(id)).or_default().push(asset.origin());
            }
        }
        let conflict = |(over, mut packs): (_, Vec<usize>)| {
            packs.sort_unstable();
            packs.dedup();
            (packs.len() > 1).then_some(Conflict { over, packs })
        };
        claims.into_iter().filter_map(conflict).collect()
    }
}

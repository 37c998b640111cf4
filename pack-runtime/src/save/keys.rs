//! The keys that records go under: `id` for the game's levels and maps, and `id@name` for another pack's.

use std::path::Path;

use crate::format::{U64, notes};
use crate::identity::Identity;
use crate::{Asset, Kind, Map, Pack};

const OF_PACK: char = '@';

impl<'a> Identity<'a> {
    /// `None` for the game's own.
    fn mounted(&self) -> Option<Asset<'a>> {
        self.asset.filter(|asset| asset.origin > 0)
    }

    /// The key of its id, and then those of its former ids. A former id may name the pack that it was in.
    pub(super) fn keys(&self) -> Vec<String> {
        let name = self.mounted().map(|asset| asset.home().name());
        let key = |(at, id): (usize, &str)| match &name {
            Some(name) if at == 0 || !id.contains(OF_PACK) => Some(format!("{id}{OF_PACK}{name}")),
            // A mod takes nothing from another that is still there.
            Some(_) if self.owner_of(id).is_some() => None,
            _ => Some(id.to_owned()),
        };
        self.ids().enumerate().filter_map(key).collect()
    }

    /// What the keys of its id start with in every pack but the game, if it is the game's.
    pub(super) fn prefix_in_other_packs(&self) -> Option<String> {
        self.mounted().is_none().then(|| format!("{}{OF_PACK}", self.id()))
    }

    /// The level or map, in any pack beside it, whose present id gives this key.
    pub(super) fn owner_of(&self, key: &str) -> Option<Self> {
        let Asset { pack: view, kind, .. } = self.asset?;
        let stage = |origin, id| own_stage(view, origin, kind, id).filter(|stage| stage.id() == id);
        let in_named = |(id, name)| stage(place_of(view, name)?, id);
        stage(0, key).or_else(|| key.rsplit_once(OF_PACK).and_then(in_named))
    }

    /// What it replaces in the pack that it was built over, or else in the game.
    pub(super) fn base(&self) -> Option<Self> {
        let Asset { pack: view, kind, origin, .. } = self.mounted()?;
        let note = self.note();
        if note.is_some_and(|(note, _)| note.base == notes::base::NONE) {
            return None;
        }
        let name = note.and_then(|(note, section)| section.optional_text(note.base_pack));
        let below = name.and_then(|name| place_of(view, name)).filter(|&below| below < origin);
        self.ids().find_map(|id| own_stage(view, below.unwrap_or(0), kind, id))
    }

    /// The objects that a map has from its base, in ascending order of uid. A pack that was built with no `--mount`
    /// doesn't say, and then they are those that stand where the base has them.
    pub(super) fn uids_from(&self, base: &Self) -> Vec<u64> {
        if let Some((note, section)) = self.note()
            && note.base == notes::base::RECORDED
            && section.optional_text(note.base_pack).is_some() == base.mounted().is_some()
        {
            return section.items::<U64>(note.base_uids).iter().map(|uid| uid.get()).collect();
        }
        let placed = |stage: &Self| -> std::collections::BTreeSet<_> {
            let objects = stage.asset.into_iter().flat_map(|asset| Map::new(asset).objects());
            objects.map(|object| (object.uid(), object.position().map(f32::to_bits))).collect()
        };
        placed(self).intersection(&placed(base)).map(|&(uid, _)| uid).collect()
    }

    /// The keys that it had in saves from before packs had names. `hash_under` gives the hash in a key's record.
    pub(super) fn keys_before_names(&self, hash_under: impl Fn(&str) -> Option<u64>) -> Vec<String> {
        let Some(asset) = self.mounted() else { return Vec::new() };
        let mut keys: Vec<String> = match (asset.kind, asset.home().path().and_then(Path::file_stem)) {
            (Kind::Map, Some(file)) => {
                self.ids().map(|id| format!("{id}{OF_PACK}{}", file.display())).collect()
            }
            (Kind::Map, None) => self.ids().map(|id| format!("{id}{OF_PACK}{}", asset.origin)).collect(),
            _ => self.hashes().iter().map(|hash| format!("{}{OF_PACK}{hash:016x}", self.id())).collect(),
        };
        // A plain id went to the lowest pack that had it, unless the record shows whose it is.
        let had_plain = |id: &&str| {
            let view = asset.pack;
            let others =
                || view.mounts.iter().flat_map(|it| it.with_id(view, id)).filter_map(|it| it.identity());
            let is_its = match hash_under(id) {
                Some(hash) if others().any(|other| other.plays_like(hash)) => self.plays_like(hash),
                _ => others().next().is_none_or(|lowest| lowest.gameplay_hash == self.gameplay_hash),
            };
            is_its && own_stage(view, 0, asset.kind, id).is_none()
        };
        keys.extend(self.ids().filter(had_plain).map(str::to_owned));
        keys
    }
}

fn place_of(view: &Pack, name: &str) -> Option<u16> {
    (0..).zip(view.members()).skip(1).find(|(_, pack)| pack.name() == name).map(|(origin, _)| origin)
}

/// The level or map that has or had this id in one pack of a stack, even if it is hidden.
fn own_stage<'a>(view: &'a Pack, origin: u16, kind: Kind, id: &str) -> Option<Identity<'a>> {
    let pack = view.member(origin);
    let answers = |index| pack.own_asset_at(kind, index).is_some_and(|asset| asset.answers_to(id));
    let asset = pack.own_asset_at(kind, pack.find_own_by_id(kind, id, answers)?)?;
    Asset { pack: view, origin, ..asset }.identity()
}

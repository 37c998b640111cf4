use bevy::asset::LoadContext;
use bevy::prelude::*;
use pack_runtime::{LevelId, Pack};

use crate::parts::FromPack;

/// A level, by its name in the pack, such as `levels/world1.lvl#first-door`.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct Level {
    pack: Pack,
    index: LevelId,
}

impl Level {
    /// Its tiles, entities and properties, read in place.
    pub fn get(&self) -> pack_runtime::Level<'_> {
        self.pack.level(self.index).expect("loading fetched it from this same pack")
    }
}

impl FromPack for Level {
    fn from_pack(pack: &Pack, name: &str, _: &mut LoadContext) -> Result<Self> {
        Ok(Self { pack: pack.clone(), index: pack.level(name)?.index() })
    }
}

//! The rules, and the save.

use anyhow::{Context, Result, bail};
use pack_runtime::save::{Entity, Game, LevelWorlds, Save, Slot, Slots, World, build_world};
use pack_runtime::{Map, MapKey, Pack, Value};

pub const MAP: MapKey = MapKey::new("island.tmx");
const GAME: Game = Game::new("walk", 1);

/// Only the marked fields are saved. The rest always come from today's map.
#[derive(Save, Default)]
pub struct Thing {
    pub kind: String,
    pub name: String,
    home: [i32; 2],
    #[save]
    walked_to: Option<[i32; 2]>,
    #[save]
    pub is_open: bool,
}

#[derive(Save, Default)]
struct Profile {
    #[save]
    worlds: LevelWorlds,
}

pub struct Island {
    slot: Slot,
    profile: Profile,
    world: World<Thing>,
}

impl Entity for Thing {
    fn kind(&self) -> &str {
        &self.kind
    }
}

impl Thing {
    pub fn cell(&self) -> [i32; 2] {
        self.walked_to.unwrap_or(self.home)
    }
}

impl Island {
    pub fn load(pack: &Pack, saves: String) -> Result<Self> {
        let mut slot = Slots::new(GAME, saves).open(1);
        let profile = slot.load()?.into_value().unwrap_or_default();
        let mut island = Self { slot, profile, world: World::new(0) };
        island.enter(pack)?;
        Ok(island)
    }

    /// Builds the world from today's map, and lays the save over it.
    pub fn enter(&mut self, pack: &Pack) -> Result<()> {
        let map = pack.map(MAP)?;
        let fresh = build_world(&map, |placed| {
            let (kind, name) = (placed.kind().into(), placed.object()?.name().into());
            Some(Thing { kind, name, home: [placed.x() as i32, placed.y() as i32], ..Thing::default() })
        })?;
        self.world = self.profile.worlds.restore(GAME, &map, fresh, &mut ())?.0;
        // The author may have put a rock where the hero stood.
        self.world
            .iter_mut()
            .filter(|(_, it)| is_solid(map, it.cell()))
            .for_each(|(_, it)| it.walked_to = None);
        Ok(())
    }

    pub fn things(&self) -> impl Iterator<Item = &Thing> {
        self.world.iter().map(|(_, thing)| thing)
    }

    /// Says whether the way was free.
    pub fn step(&mut self, pack: &Pack, letter: char) -> Result<bool> {
        let map = pack.map(MAP)?;
        let (_, hero) =
            self.world.iter_mut().find(|(_, it)| it.kind == "hero").context("the map has no hero")?;
        let to = match (letter, hero.cell()) {
            ('u', [x, y]) => [x, y - 1],
            ('d', [x, y]) => [x, y + 1],
            ('l', [x, y]) => [x - 1, y],
            ('r', [x, y]) => [x + 1, y],
            _ => bail!("`{letter}` is not a step; use u, d, l and r"),
        };
        if is_solid(map, to) {
            return Ok(false);
        }
        hero.walked_to = Some(to);
        self.world
            .iter_mut()
            .filter(|(_, it)| it.kind == "chest" && it.cell() == to)
            .for_each(|(_, it)| it.is_open = true);
        self.profile.worlds.capture(GAME, &map, &mut self.world)?;
        self.slot.save(&mut self.profile)?;
        Ok(true)
    }
}

fn is_solid(map: Map, [x, y]: [i32; 2]) -> bool {
    let mut tiles = map.layers().filter_map(|layer| layer.tile(x, y)).peekable();
    tiles.peek().is_none() || tiles.any(|placed| placed.tile().property("solid") == Some(Value::Bool(true)))
}

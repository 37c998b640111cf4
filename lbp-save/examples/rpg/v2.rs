//! A content update: a quest giver, one barrel fewer and new dialogue. No save code changes.

use std::path::Path;

use lbp_save::{Game, LoadContext, Result, World};

use crate::engine::*;
use crate::v1::{Hero, Settings, Thing, V1};

pub const ELDER_LINE: &str = "Something gnaws in my cellar.";
pub const QUEST_LINE: &str = "Bring me a rat's tail.";

#[derive(Default)]
pub struct V2;

impl Release for V2 {
    const GAME: Game = Game::new("cellar-quest", 2);
    type Hero = Hero;
    type Settings = Settings;
    type Thing = Thing;

    fn build(place: Place) -> Result<World<Thing>> {
        let mut old = V1::build(place)?;
        let mut world = World::new(2);
        if place == Place::Village {
            world.insert_named(ELDER, Thing::Villager { met: false, line: ELDER_LINE })?;
            world.insert_named(QUEST_GIVER, Thing::Villager { met: false, line: QUEST_LINE })?;
        }
        for uid in [DOOR, WOLF, NEST, ALE_BARREL] {
            if let Some(unchanged) = old.remove(uid) {
                world.insert_named(uid, unchanged)?;
            }
        }
        Ok(world)
    }
}

impl LoadContext<Thing> for V2 {
    fn create(&mut self, kind: &str) -> Option<Thing> {
        V1.create(kind)
    }
}

/// Meets the quest giver and loses a heart. The cellar is not entered, so it stays at version 1.
pub fn play(folder: &Path) -> Result<()> {
    let mut play = Play::<V2>::start(folder)?;
    play.profile.hero.hearts -= 1;
    if let Some(Thing::Villager { met, .. }) = play.world.get_mut(QUEST_GIVER) {
        *met = true;
    }
    play.quit()
}

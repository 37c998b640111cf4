//! The first release.

use std::path::Path;

use glam::Vec2;
use lbp_save::{Entity, Game, LoadContext, Result, Save, Uid, World};
use serde::{Deserialize, Serialize};

use crate::engine::*;

#[derive(Save, Default)]
#[save(all)]
pub struct Hero {
    pub title: String,
    pub hearts: u8,
    pub luck: u8,
}

#[derive(Serialize, Deserialize, Default)]
pub struct Settings {
    pub volume: f32,
}

#[derive(Save, Default)]
pub enum Thing {
    #[default]
    Barrel,
    Door {
        is_open: bool,
    },
    Villager {
        met: bool,
        #[save(skip)]
        #[expect(dead_code, reason = "only the last release is shown on screen")]
        line: &'static str,
    },
    Spawner {
        child: Option<Uid>,
    },
    Creature(Creature),
}

#[derive(Save, Default)]
#[save(tagged)]
pub struct Creature {
    species: &'static str,
    #[save]
    wounds: u8,
    #[save]
    target: Option<Uid>,
    #[save]
    queue: Vec<Action>,
}

#[derive(Save)]
#[save(no_default)]
enum Action {
    Wait,
    Bite(Uid),
}

impl Entity for Thing {
    fn kind(&self) -> &str {
        match self {
            Self::Barrel => "barrel",
            Self::Door { .. } => "door",
            Self::Villager { .. } => "villager",
            Self::Spawner { .. } => "spawner",
            Self::Creature(creature) => creature.species,
        }
    }
}

#[derive(Default)]
pub struct V1;

impl Release for V1 {
    const GAME: Game = Game::new("cellar-quest", 1);
    type Hero = Hero;
    type Settings = Settings;
    type Thing = Thing;

    fn build(place: Place) -> Result<World<Thing>> {
        let mut world = World::new(1);
        if place == Place::Village {
            world.insert_named(ELDER, Thing::Villager { met: false, line: "Rats. Cellar. Go." })?;
            world.insert_named(DOOR, Thing::Door { is_open: false })?;
            world.insert_named(WOLF, Thing::Creature(Creature { species: "wolf", ..Creature::default() }))?;
        } else {
            world.insert_named(NEST, Thing::Spawner { child: None })?;
            world.insert_named(ALE_BARREL, Thing::Barrel)?;
            world.insert(OLD_BARREL, Thing::Barrel)?;
        }
        Ok(world)
    }
}

impl LoadContext<Thing> for V1 {
    fn create(&mut self, kind: &str) -> Option<Thing> {
        (kind == "rat").then(|| Thing::Creature(Creature { species: "rat", ..Creature::default() }))
    }
}

/// Meets the elder, opens the door, angers the wolf, smashes a barrel and wakes a rat.
pub fn play(folder: &Path) -> Result<()> {
    let mut play = Play::<V1>::start(folder)?;
    play.profile.hero = Hero { title: "Ada".into(), hearts: 3, luck: 7 };
    play.profile.settings.volume = 0.5;
    play.walk(Vec2::new(1.5, 0.0));
    play.walk(Vec2::new(0.0, -0.5));
    play.profile.dice.u64(..);
    for (_, thing) in play.world.iter_mut() {
        match thing {
            Thing::Villager { met: flag, .. } | Thing::Door { is_open: flag } => *flag = true,
            Thing::Creature(wolf) => {
                (wolf.wounds, wolf.target) = (1, Some(HERO));
                wolf.queue = vec![Action::Wait, Action::Bite(HERO)];
            }
            _ => {}
        }
    }
    play.travel(Place::Cellar)?;
    play.autosave()?;
    play.world.remove(ALE_BARREL);
    let rat = Creature { species: "rat", target: Some(OLD_BARREL), ..Creature::default() };
    let rat = play.world.spawn(&mut play.profile.uids, Thing::Creature(rat))?;
    if let Some(Thing::Spawner { child }) = play.world.get_mut(NEST) {
        *child = Some(rat);
    }
    play.travel(Place::Village)?;
    play.quit()
}

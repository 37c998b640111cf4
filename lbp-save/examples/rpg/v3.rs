//! A code update: fields are added, removed, renamed and converted, and a variant is inserted.

use std::path::Path;

use lbp_save::{Archive, Entity, Game, LoadContext, Result, Save, Uid, World};
use serde::{Deserialize, Serialize};

use crate::engine::*;
use crate::v2::{ELDER_LINE, QUEST_LINE};

#[derive(Debug, Default, PartialEq)]
pub struct Hero {
    pub name: String,
    pub health: f32,
    pub gold: u32,
}

// Written by hand, to show the function that the derive writes for the other types.
impl Save for Hero {
    fn save(&mut self, archive: &mut Archive) -> Result<()> {
        archive.add_renamed(1, "name", &["title"], &mut self.name)?;
        if let Some(hearts) = archive.rem::<u8>(1..3, "hearts")? {
            self.health = f32::from(hearts) * 20.0;
        }
        archive.rem::<u8>(1..3, "luck")?;
        archive.add(3, "health", &mut self.health)?;
        archive.add(3, "gold", &mut self.gold)
    }
}

#[derive(Serialize, Deserialize, Debug, PartialEq)]
pub struct Settings {
    pub volume: f32,
    /// New in this release. Older saves get it from `Default`.
    pub subtitles: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { volume: 1.0, subtitles: true }
    }
}

#[derive(Save, Debug, Default, PartialEq)]
pub enum Thing {
    #[default]
    Barrel,
    Creature(Creature),
    Door {
        #[save(alias = "is_open")]
        open: bool,
        #[save(since = 3)]
        creaks: bool,
    },
    #[save(alias = "Villager")]
    Person {
        met: bool,
        #[save(skip)]
        line: &'static str,
    },
    Spawner {
        child: Option<Uid>,
    },
}

#[derive(Save, Debug, Default, PartialEq)]
#[save(tagged, removed(wounds: u8, 1..3, convert = Self::apply_wounds))]
pub struct Creature {
    pub species: &'static str,
    #[save(since = 3)]
    pub health: f32,
    #[save]
    pub target: Option<Uid>,
    #[save]
    pub queue: Vec<Action>,
}

impl Creature {
    pub fn new(species: &'static str) -> Self {
        Self { species, health: if species == "wolf" { 50.0 } else { 10.0 }, ..Self::default() }
    }

    fn apply_wounds(&mut self, wounds: u8) {
        self.health -= f32::from(wounds) * 10.0;
    }
}

#[derive(Save, Debug, PartialEq)]
#[save(no_default)]
pub enum Action {
    Wait,
    Howl,
    Bite(Uid),
}

impl Entity for Thing {
    fn kind(&self) -> &str {
        match self {
            Self::Creature(creature) => creature.species,
            Self::Person { .. } => "person",
            Self::Spawner { .. } => "spawner",
            Self::Door { .. } => "door",
            Self::Barrel => "barrel",
        }
    }

    fn was_kind(&self, name: &str) -> bool {
        (self.kind(), name) == ("person", "villager")
    }
}

#[derive(Default)]
pub struct V3 {
    /// Who has a bite queued for the hero. Never saved: it is rebuilt on loading.
    pub threats: Vec<Uid>,
}

impl Release for V3 {
    const GAME: Game = Game::new("cellar-quest", 3);
    type Hero = Hero;
    type Settings = Settings;
    type Thing = Thing;

    fn build(place: Place) -> Result<World<Thing>> {
        let things = match place {
            Place::Village => vec![
                (ELDER, Thing::Person { met: false, line: ELDER_LINE }),
                (QUEST_GIVER, Thing::Person { met: false, line: QUEST_LINE }),
                (DOOR, Thing::Door { open: false, creaks: true }),
                (WOLF, Thing::Creature(Creature::new("wolf"))),
            ],
            Place::Cellar => vec![(NEST, Thing::Spawner { child: None }), (ALE_BARREL, Thing::Barrel)],
        };
        let mut world = World::new(2);
        things.into_iter().try_for_each(|(uid, thing)| world.insert_named(uid, thing))?;
        Ok(world)
    }
}

impl LoadContext<Thing> for V3 {
    fn create(&mut self, kind: &str) -> Option<Thing> {
        (kind == "rat").then(|| Thing::Creature(Creature::new("rat")))
    }

    fn after_load(&mut self, world: &mut World<Thing>) -> Result<()> {
        let alive: Vec<Uid> = world.iter().map(|(uid, _)| uid).chain([HERO]).collect();
        self.threats.clear();
        for (uid, thing) in world.iter_mut() {
            let Thing::Creature(creature) = thing else { continue };
            creature.target = creature.target.filter(|target| alive.contains(target));
            if creature.queue.contains(&Action::Bite(HERO)) {
                self.threats.push(uid);
            }
        }
        Ok(())
    }
}

/// Finds some gold.
pub fn play(folder: &Path) -> Result<()> {
    let mut play = Play::<V3>::start(folder)?;
    play.profile.hero.gold += 25;
    play.quit()
}

//! What all three releases share: the profile, and going from level to level.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::time::{Duration, SystemTime};

use glam::{IVec2, Vec2};
use lbp_save::{
    Entity, Game, LoadContext, LoadReport, Result, Save, SavedWorld, Slot, Slots, Uid, UidCounter, World,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use uuid::Uuid;

pub const HERO: Uid = Uid::new_global(1);
pub const DICE_SEED: u64 = 7;

// A real game gets these from its levels.
pub const ELDER: Uid = Uid::new_static(1);
pub const DOOR: Uid = Uid::new_static(2);
pub const WOLF: Uid = Uid::new_static(3);
pub const QUEST_GIVER: Uid = Uid::new_static(4);
pub const NEST: Uid = Uid::new_static(5);
pub const ALE_BARREL: Uid = Uid::new_static(6);
pub const OLD_BARREL: Uid = Uid::new_static(7);

#[derive(Save, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[save(no_default)]
pub enum Place {
    Village,
    Cellar,
}

/// One release's code and content. It is also the context in which its worlds load.
pub trait Release: LoadContext<Self::Thing> + Default {
    const GAME: Game;
    type Hero: Save;
    type Settings: Default + Serialize + DeserializeOwned + 'static;
    type Thing: Entity;

    fn build(place: Place) -> Result<World<Self::Thing>>;
}

/// Other crates' types stand here as they are: the standard library's, glam's, a uuid, serde settings
/// and a random number generator.
#[derive(Save)]
#[save(all, no_default)]
pub struct Profile<H, S> {
    pub hero: H,
    pub uids: UidCounter,
    place: Place,
    visited: HashMap<Place, SavedWorld>,
    pub id: Uuid,
    pub began: SystemTime,
    pub played: Duration,
    pub position: Vec2,
    pub explored: HashSet<IVec2>,
    #[save(serde)]
    pub settings: S,
    #[save(with = by_seed)]
    pub dice: fastrand::Rng,
}

/// Saves a generator as its state, so that loading again does not change a roll.
mod by_seed {
    pub fn to_saved(dice: &fastrand::Rng) -> u64 {
        dice.get_seed()
    }

    pub fn from_saved(seed: u64) -> lbp_save::Result<fastrand::Rng> {
        Ok(fastrand::Rng::with_seed(seed))
    }
}

impl<H: Default, S: Default> Profile<H, S> {
    fn new_game() -> Self {
        Self {
            hero: H::default(),
            uids: UidCounter::default(),
            place: Place::Village,
            visited: HashMap::new(),
            id: Uuid::from_u128(fastrand::u128(..)),
            began: SystemTime::now(),
            played: Duration::ZERO,
            position: Vec2::ZERO,
            explored: HashSet::new(),
            settings: S::default(),
            dice: fastrand::Rng::with_seed(DICE_SEED),
        }
    }
}

pub struct Play<R: Release> {
    pub profile: Profile<R::Hero, R::Settings>,
    pub world: World<R::Thing>,
    pub report: LoadReport,
    pub context: R,
    slot: Slot,
}

impl<R: Release> Play<R> {
    /// Resumes slot 1, or starts a new game in it.
    pub fn start(folder: &Path) -> Result<Self> {
        let mut slot = Slots::new(R::GAME, folder).open(1);
        let profile = slot.load()?.into_value().unwrap_or_else(Profile::new_game);
        let mut context = R::default();
        let (world, report) = enter(&profile, profile.place, &mut context)?;
        Ok(Self { profile, world, report, context, slot })
    }

    pub fn walk(&mut self, step: Vec2) {
        self.profile.position += step;
        self.profile.explored.insert(self.profile.position.floor().as_ivec2());
        self.profile.played += Duration::from_millis(250);
    }

    pub fn travel(&mut self, place: Place) -> Result<()> {
        self.capture()?;
        (self.world, self.report) = enter(&self.profile, place, &mut self.context)?;
        self.profile.place = place;
        Ok(())
    }

    /// Saves without waiting for the disk.
    pub fn autosave(&mut self) -> Result<()> {
        self.capture()?;
        self.slot.save_in_background(&mut self.profile)
    }

    pub fn quit(mut self) -> Result<()> {
        self.autosave()?;
        self.slot.flush()
    }

    fn capture(&mut self) -> Result<()> {
        self.profile.visited.insert(self.profile.place, SavedWorld::capture(R::GAME, &mut self.world)?);
        Ok(())
    }
}

fn enter<R: Release>(
    profile: &Profile<R::Hero, R::Settings>,
    place: Place,
    context: &mut R,
) -> Result<(World<R::Thing>, LoadReport)> {
    profile.visited.get(&place).unwrap_or(&SavedWorld::default()).restore(R::GAME, R::build(place)?, context)
}

//! What all three releases share: the profile, and going from level to level.

use std::collections::BTreeMap;
use std::path::Path;

use lbp_save::{
    Entity, Game, LoadContext, LoadReport, Result, Save, SavedWorld, Slot, Slots, Uid, UidCounter, World,
};

pub const HERO: Uid = Uid::new_global(1);

// A real game gets these from its levels.
pub const ELDER: Uid = Uid::new_static(1);
pub const DOOR: Uid = Uid::new_static(2);
pub const WOLF: Uid = Uid::new_static(3);
pub const QUEST_GIVER: Uid = Uid::new_static(4);
pub const NEST: Uid = Uid::new_static(5);
pub const ALE_BARREL: Uid = Uid::new_static(6);
pub const OLD_BARREL: Uid = Uid::new_static(7);

#[derive(Save, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    #[default]
    Village,
    Cellar,
}

/// One release's code and content. It is also the context in which its worlds load.
pub trait Release: LoadContext<Self::Thing> + Default {
    const GAME: Game;
    type Hero: Save;
    type Thing: Entity;

    fn build(place: Place) -> Result<World<Self::Thing>>;
}

#[derive(Save, Default)]
#[save(all)]
pub struct Profile<H> {
    pub hero: H,
    pub uids: UidCounter,
    place: Place,
    visited: BTreeMap<Place, SavedWorld>,
}

pub struct Play<R: Release> {
    pub profile: Profile<R::Hero>,
    pub world: World<R::Thing>,
    pub report: LoadReport,
    pub context: R,
    slot: Slot,
}

impl<R: Release> Play<R> {
    /// Resumes slot 1, or starts a new game in it.
    pub fn start(folder: &Path) -> Result<Self> {
        let mut slot = Slots::new(R::GAME, folder).open(1);
        let profile: Profile<R::Hero> = slot.load()?.into_value().unwrap_or_default();
        let mut context = R::default();
        let (world, report) = enter(&profile, profile.place, &mut context)?;
        Ok(Self { profile, world, report, context, slot })
    }

    pub fn travel(&mut self, place: Place) -> Result<()> {
        self.capture()?;
        (self.world, self.report) = enter(&self.profile, place, &mut self.context)?;
        self.profile.place = place;
        Ok(())
    }

    pub fn quit(mut self) -> Result<()> {
        self.capture()?;
        self.slot.save(&mut self.profile)
    }

    fn capture(&mut self) -> Result<()> {
        self.profile.visited.insert(self.profile.place, SavedWorld::capture(R::GAME, &mut self.world)?);
        Ok(())
    }
}

fn enter<R: Release>(
    profile: &Profile<R::Hero>,
    place: Place,
    context: &mut R,
) -> Result<(World<R::Thing>, LoadReport)> {
    profile.visited.get(&place).unwrap_or(&SavedWorld::default()).restore(R::GAME, R::build(place)?, context)
}

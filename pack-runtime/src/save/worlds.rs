//! Worlds built from a pack's levels and maps.

use lbp_save::{Entity, Game, LoadContext, LoadReport, Result, SavedWorld, Uid, World};

use super::{LevelMap, Populated, Stage};
use crate::Kind;
use crate::identity::Identity;

/// A level's or a map's world as its author made it, with its uids and hashes.
///
/// `make` turns each of the level's entities into the game's own, or leaves it out with `None`.
/// A map's entities are its [objects](crate::Entity::object). See [`LevelWorlds`] for an example.
///
/// # Errors
///
/// Only for a damaged pack, in which a uid is invalid or repeated.
pub fn build_world<'a, E: Entity>(
    level: &impl Populated<'a>,
    mut make: impl FnMut(crate::Entity<'a>) -> Option<E>,
) -> Result<World<E>> {
    let mut world = empty_world(level);
    for placed in level.placed() {
        let Some(entity) = make(placed) else { continue };
        let uid = Uid::from_bits(placed.uid());
        match placed.id() {
            Some(_) => world.insert_named(uid, entity)?,
            None => world.insert(uid, entity)?,
        }
    }
    Ok(world)
}

/// A world with no entities yet, which saves know as this level's.
pub fn empty_world<E>(level: &impl Stage) -> World<E> {
    let (level, play) = (level.identify(), level.identify().play());
    World::new(level.gameplay_hash).with_play(level.play_hash(), move |saved| play.matches(saved))
}

/// The state in which each visited level was left, to be a field of the profile.
///
/// ```no_run
/// use pack_runtime::save::{Entity, Game, LevelWorlds, Save, build_world};
///
/// const GAME: Game = Game::new("my-puzzle", 1);
///
/// #[derive(Save, Default)]
/// struct Piece {
///     kind: String,
///     #[save]
///     cell: (u32, u32),
/// }
///
/// impl Entity for Piece {
///     fn kind(&self) -> &str { &self.kind }
/// }
///
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// # let mut worlds = LevelWorlds::new();
/// let level = pack.level(0)?;
/// let fresh = build_world(&level, |placed| {
///     Some(Piece { kind: placed.kind().into(), cell: (placed.x(), placed.y()) })
/// })?;
/// let (mut world, report) = worlds.restore(GAME, &level, fresh, &mut ())?;
/// // Play, then:
/// worlds.capture(GAME, &level, &mut world)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type LevelWorlds = LevelMap<SavedWorld>;

impl LevelWorlds {
    /// Records the level's world, in place of any earlier record.
    ///
    /// # Errors
    ///
    /// As [`SavedWorld::capture`]. The earlier record is then kept.
    pub fn capture<E: Entity>(&mut self, game: Game, level: &impl Stage, world: &mut World<E>) -> Result<()> {
        SavedWorld::capture(game, world).map(|saved| self.keep(level, saved))
    }

    /// Has the level restored as its author made it, even if it would otherwise start from another pack's record.
    pub fn reset(&mut self, level: &impl Stage) {
        self.keep(level, SavedWorld::default());
    }

    /// Keeps a world that has been captured already.
    pub fn keep(&mut self, level: &impl Stage, saved: SavedWorld) {
        *self.entry(&level.identify(), SavedWorld::play_hash).or_default() = saved;
    }

    /// Lays the level's record, if it has one, over `fresh`. A map that replaces the game's starts with the state
    /// of the objects that it has from there, so a DLC that adds a door to the town leaves its chests open.
    ///
    /// # Errors
    ///
    /// As [`SavedWorld::restore`].
    pub fn restore<E: Entity>(
        &self,
        game: Game,
        level: &impl Stage,
        fresh: World<E>,
        context: &mut impl LoadContext<E>,
    ) -> Result<(World<E>, LoadReport)> {
        self.to_restore(level)?.restore(game, fresh, context)
    }

    /// The saved world that [`restore`](Self::restore) would lay over this level.
    pub fn to_restore(&self, level: &impl Stage) -> Result<SavedWorld> {
        self.record(&level.identify())
    }

    fn record(&self, level: &Identity) -> Result<SavedWorld> {
        let before_move = || Some(self.find_from_before_move(level, SavedWorld::play_hash)?.1);
        if let Some(own) = self.find(level, SavedWorld::play_hash).or_else(before_move) {
            return Ok(own.clone());
        }
        let is_map = |base: &Identity| base.asset.is_some_and(|asset| asset.kind() == Kind::Map);
        let Some(base) = level.base().filter(is_map) else { return Ok(SavedWorld::default()) };
        let inherited = level.uids_from(&base);
        self.record(&base)?.retaining(|uid| inherited.binary_search(&uid.to_bits()).is_ok())
    }
}

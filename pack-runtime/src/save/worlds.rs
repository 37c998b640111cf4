//! Worlds built from a pack's levels and maps.

use lbp_save::{Entity, Game, LoadContext, LoadReport, Result, SavedWorld, Uid, World};

use super::{LevelMap, Populated, Stage};

/// A level's or a map's world as its author made it, with its uids and gameplay hash.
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
    let mut world = World::new(level.identify().gameplay_hash);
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
        self.insert(level, SavedWorld::capture(game, world)?);
        Ok(())
    }

    /// Lays the level's record, if it has one, over `fresh`. A map that replaces an earlier pack's starts from that
    /// one's record, so a DLC that adds a door to the town leaves its chests open.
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
        self.get(level)
            .or_else(|| self.of_replaced_map(level))
            .unwrap_or(&SavedWorld::default())
            .restore(game, fresh, context)
    }
}

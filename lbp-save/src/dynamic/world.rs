//! Worlds whose entities have a type that is known only at run time.

use super::{Layout, Tree};
use crate::schema::{Place, Purpose, Schema};
use crate::wire::Input;
use crate::world::Codec;
use crate::{Game, LoadContext, LoadReport, Result, SavedWorld, Uid, UidCounter, World};

/// One of a world's entities.
pub struct Resident<V> {
    /// The name of its kind.
    pub kind: String,
    /// Its saved fields.
    pub value: V,
}

/// The other language's type for all of a world's entities.
pub trait EntityType {
    /// One entity.
    type Value;

    /// The type, in this data version.
    fn layout(&self, version: u32) -> Result<Layout>;
    /// One that the game never sees.
    fn blank(&self) -> Result<Self::Value>;
    /// Copies an entity's saved fields out.
    fn gather(&self, value: &Self::Value, version: u32) -> Result<Tree>;
    /// Copies them back in.
    fn apply(&self, tree: Tree, value: &mut Self::Value, version: u32) -> Result<()>;
}

struct Described<'a, T>(&'a T, Layout);

impl<T: EntityType> Codec<Resident<T::Value>> for Described<'_, T> {
    fn schema(&self, version: u32, purpose: Purpose) -> Result<Schema> {
        self.1.schema(version, purpose)
    }

    fn blank(&self) -> Result<Resident<T::Value>> {
        Ok(Resident { kind: String::new(), value: self.0.blank()? })
    }

    fn kind(entity: &Resident<T::Value>) -> &str {
        &entity.kind
    }

    fn was_kind(_: &Resident<T::Value>, _: &str) -> bool {
        false
    }

    fn write(&self, entity: &mut Resident<T::Value>, out: &mut Vec<u8>, place: Place<'_>) -> Result<()> {
        self.0.gather(&entity.value, place.version())?.write(&self.1, out, place)
    }

    fn read<'a>(
        &self,
        entity: &mut Resident<T::Value>,
        input: &mut Input<'a>,
        place: Place<'a>,
    ) -> Result<()> {
        self.0.apply(Tree::read(&self.1, input, place)?, &mut entity.value, place.version())
    }
}

impl<V> World<Resident<V>> {
    /// As `insert` and `insert_named`.
    pub fn insert_resident(&mut self, uid: Uid, entity: Resident<V>, is_named: bool) -> Result<()> {
        self.admit(uid, entity, is_named, |entity| &entity.kind)
    }

    /// As `spawn`, with a uid that is unique in this world.
    pub fn spawn_resident(&mut self, entity: Resident<V>) -> Result<Uid> {
        let uid = self.next_uid(&mut UidCounter::default())?;
        self.insert_resident(uid, entity, true).map(|()| uid)
    }
}

/// As [`SavedWorld::capture`].
pub fn capture<T: EntityType>(
    game: Game,
    ty: &T,
    world: &mut World<Resident<T::Value>>,
) -> Result<SavedWorld> {
    SavedWorld::capture_by(&Described(ty, ty.layout(game.data_version())?), game, world)
}

/// As [`SavedWorld::restore`].
pub fn restore<T: EntityType>(
    saved: &SavedWorld,
    game: Game,
    ty: &T,
    fresh: World<Resident<T::Value>>,
    context: &mut impl LoadContext<Resident<T::Value>>,
) -> Result<(World<Resident<T::Value>>, LoadReport)> {
    let version = saved.data_version().unwrap_or(game.data_version());
    saved.restore_by(&Described(ty, ty.layout(version)?), game, fresh, context)
}

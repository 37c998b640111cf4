//! A level's entities in play, and the state in which each level was left.

use std::ffi::c_void;
use std::ptr;

use lbp_save::dynamic::{self, EntityType, Layout, Resident, Tree};
use lbp_save::{Game, LoadContext, Uid, World};
use pack_runtime::save::{LevelWorlds, empty_world};

use super::memory::{Block, Pending};
use super::mton_game;
use super::progress::with_stage;
use super::value::{Type, mton_type};
use crate::boundary::*;
use crate::level::mton_entity;
use crate::reference::{Part, mton_ref, not_a, part};

/// The state in which each level was left. Save a pointer to one as MTON_WORLDS. Loading fills the handle that is
/// there, or makes one, which is yours to free, if the pointer is null.
pub struct mton_worlds(pub LevelWorlds);

/// One level's entities, each a struct of yours that stays at its address until it is removed.
pub struct mton_world {
    game: Game,
    ty: Type,
    entities: World<Resident<Body>>,
}

pub struct Body {
    block: Block,
    /// What loading has made for an entity that the game never sees, and so can't free.
    unseen: Option<Pending>,
}

impl EntityType for Type {
    type Value = Body;

    fn layout(&self, version: u32) -> lbp_save::Result<Layout> {
        self.describe(version, 0)
    }

    fn blank(&self) -> lbp_save::Result<Body> {
        Ok(Body { block: Block::new(1, self.size)?, unseen: Some(Pending::default()) })
    }

    fn gather(&self, body: &Body, version: u32) -> lbp_save::Result<Tree> {
        Type::gather(self, body.block.0, version)
    }

    fn apply(&self, tree: Tree, body: &mut Body, version: u32) -> lbp_save::Result<()> {
        let mut pending = Pending::default();
        Type::apply(self, tree, body.block.0, version, body.unseen.as_mut().unwrap_or(&mut pending))?;
        pending.hand_over();
        Ok(())
    }
}

fn zeroed(ty: &Type, kind: &str) -> lbp_save::Result<Resident<Body>> {
    Ok(Resident { kind: kind.to_owned(), value: Body { block: Block::new(1, ty.size)?, unseen: None } })
}

/// Fills the zeroed `entity` as it is at the start, or gives false to leave it out. `placed` is the level's entity or
/// the map's object, and null for one that was spawned in play. Saved fields are then laid over it.
pub type mton_entity_maker = Option<
    extern "C" fn(entity: *mut c_void, kind: mton_str, placed: *const mton_entity, user: *mut c_void) -> bool,
>;

struct Maker<'a> {
    ty: &'a Type,
    make: extern "C" fn(*mut c_void, mton_str, *const mton_entity, *mut c_void) -> bool,
    user: *mut c_void,
    failure: Option<lbp_save::Error>,
}

impl Maker<'_> {
    fn make(&mut self, kind: &str, placed: *const mton_entity) -> Option<Resident<Body>> {
        let entity = zeroed(self.ty, kind).map_err(|error| self.failure = Some(error)).ok()?;
        (self.make)(entity.value.block.0.address(), kind.into(), placed, self.user).then_some(entity)
    }
}

impl LoadContext<Resident<Body>> for Maker<'_> {
    fn create(&mut self, kind: &str) -> Option<Resident<Body>> {
        self.make(kind, ptr::null())
    }

    fn after_load(&mut self, _: &mut World<Resident<Body>>) -> lbp_save::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_worlds_new(out: Out<*mut mton_worlds>) -> mton_status {
    guard(|| out.create(|| Ok(mton_worlds(LevelWorlds::new()))))
}

/// Makes the world of a level or a map, as it was left. Every entity is of the type `entity_type`. `worlds` may be null,
/// for a level as its author made it. `has_changed`, which may be null, tells whether it now plays differently.
#[unsafe(no_mangle)]
pub extern "C" fn mton_worlds_restore(
    worlds: Option<&mton_worlds>,
    game: mton_game,
    level: Option<&mton_ref>,
    entity_type: mton_type,
    make: mton_entity_maker,
    user: *mut c_void,
    has_changed: Out<bool>,
    out: Out<*mut mton_world>,
) -> mton_status {
    guard(|| {
        out.create(|| {
            let (game, ty) = (game.get()?, Type::new(entity_type).map_err(Failure::argument)?);
            let mut maker = Maker { ty: &ty, make: need(make, "make")?, user, failure: None };
            let all_placed: Vec<_> = match part(level)? {
                Part::Map(map) => map.objects().map(|object| object.entity()).collect(),
                Part::Level(level) => level.entities().collect(),
                _ => return Err(not_a("Level, Map")),
            };
            let (mut fresh, saved) =
                with_stage!(level => (empty_world(&level), worlds.map(|it| it.0.to_restore(&level)).transpose()?));
            for placed in all_placed {
                let Some(entity) = maker.make(placed.kind(), &mton_entity::from(placed)) else { continue };
                fresh.insert_resident(Uid::from_bits(placed.uid()), entity, placed.id().is_some())?;
            }
            let (entities, report) = dynamic::restore(&saved.unwrap_or_default(), game, &ty, fresh, &mut maker)?;
            has_changed.offer(report.level_changed);
            Ok(mton_world { game, ty, entities })
        })
    })
}

/// Records the level's world, in place of any earlier record. Save the profile afterwards.
#[unsafe(no_mangle)]
pub extern "C" fn mton_worlds_capture(
    worlds: Option<&mut mton_worlds>,
    level: Option<&mton_ref>,
    world: Option<&mut mton_world>,
) -> mton_status {
    guard(|| {
        let (worlds, mton_world { game, ty, entities }) = (need(worlds, "worlds")?, need(world, "world")?);
        with_stage!(level => worlds.0.keep(&level, dynamic::capture(*game, ty, entities)?));
        Ok(())
    })
}

/// The level is next restored as its author made it.
#[unsafe(no_mangle)]
pub extern "C" fn mton_worlds_reset(
    worlds: Option<&mut mton_worlds>,
    level: Option<&mton_ref>,
) -> mton_status {
    guard(|| {
        with_stage!(level => need(worlds, "worlds")?.0.reset(&level));
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_worlds_free(worlds: Option<Box<mton_worlds>>) {
    close(worlds);
}

/// It lasts until the entity is removed or its world is freed.
#[repr(C)]
pub struct mton_resident {
    uid: u64,
    kind: mton_str,
    /// Your struct.
    entity: *mut c_void,
}

/// Every entity, in the order in which they were made.
#[unsafe(no_mangle)]
pub extern "C" fn mton_world_entities(
    world: Option<&mton_world>,
    items: Out<mton_resident>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        let residents = need(world, "world")?.entities.iter().map(|(uid, it)| mton_resident {
            uid: uid.to_bits(),
            kind: it.kind.as_str().into(),
            entity: it.value.block.0.address(),
        });
        items.fill(item_size, capacity, count, residents)
    })
}

/// Your struct, or null if that entity is gone or was never here.
#[unsafe(no_mangle)]
pub extern "C" fn mton_world_get(world: Option<&mton_world>, uid: u64) -> *mut c_void {
    let entity = world.and_then(|world| world.entities.get(Uid::from_bits(uid)));
    entity.map_or(ptr::null_mut(), |it| it.value.block.0.address())
}

/// Adds a zeroed entity, with a uid that no other of this level has had. Fill it through mton_world_get().
#[unsafe(no_mangle)]
pub extern "C" fn mton_world_spawn(world: Option<&mut mton_world>, kind: Text, uid: Out<u64>) -> mton_status {
    guard(|| {
        let world = need(world, "world")?;
        uid.set(0)?;
        uid.set(world.entities.spawn_resident(zeroed(&world.ty, kind.get("kind")?)?)?.to_bits())
    })
}

/// Destroys an entity, and tells whether it was there. One that the level placed stays destroyed after loading.
#[unsafe(no_mangle)]
pub extern "C" fn mton_world_remove(world: Option<&mut mton_world>, uid: u64) -> bool {
    world.is_some_and(|world| world.entities.remove(Uid::from_bits(uid)).is_some())
}

/// Frees your structs too, but nothing that they point to.
#[unsafe(no_mangle)]
pub extern "C" fn mton_world_free(world: Option<Box<mton_world>>) {
    close(world);
}

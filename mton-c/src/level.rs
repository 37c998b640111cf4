//! Levels, with their layers, entities and ropes.

use pack_runtime::{Entity, Level};

use crate::asset::{fetch, mton_key};
use crate::boundary::*;
use crate::pack::stack;
use crate::reference::{Part, mton_ref, not_a, part, view};

#[repr(C)]
pub struct mton_level {
    r#ref: mton_ref,
    name: mton_str,
    id: mton_str,
    title: mton_str,
    author: mton_str,
    collection: mton_str,
    credit: mton_str,
    rules: mton_str,
    solution: mton_str,
    /// width * height places in mton_tile_names(), row by row.
    tiles: *const u8,
    gameplay_hash: u64,
    /// -1 if it has none.
    par: i64,
    index: u32,
    width: u32,
    height: u32,
}

/// A further grid of the level's size, with tile names of its own.
#[repr(C)]
pub struct mton_level_layer {
    r#ref: mton_ref,
    name: mton_str,
    tiles: *const u8,
}

#[repr(C)]
pub struct mton_entity {
    r#ref: mton_ref,
    kind: mton_str,
    id: mton_str,
    uid: u64,
    x: u32,
    y: u32,
}

#[repr(C)]
pub struct mton_rope {
    r#ref: mton_ref,
}

/// A column and a row.
#[repr(C)]
pub struct mton_cell {
    pub x: i32,
    pub y: i32,
}

impl From<Level<'_>> for mton_level {
    fn from(level: Level<'_>) -> Self {
        Self {
            r#ref: Part::Level(level).into(),
            name: level.name().into(),
            id: level.id().into(),
            title: level.title().into(),
            author: level.author().into(),
            collection: level.collection().into(),
            credit: level.credit().into(),
            rules: level.rules().into(),
            solution: level.solution().into(),

            tiles: level.tile_codes().as_ptr(),
            gameplay_hash: level.gameplay_hash(),
            par: level.par().map_or(-1, i64::from),
            index: level.index().get(),
            width: level.width(),
            height: level.height(),
        }
    }
}

impl From<Entity<'_>> for mton_entity {
    fn from(entity: Entity<'_>) -> Self {
        Self {
            r#ref: Part::Entity(entity).into(),
            kind: entity.kind().into(),
            id: entity.id().into(),
            uid: entity.uid(),
            x: entity.x(),
            y: entity.y(),
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_level_get(
    pack: Option<&mton_pack>,
    key: mton_key,
    out: Out<mton_level>,
    size: usize,
) -> mton_status {
    guard(|| out.put(size, fetch!(pack, level, key.followed(pack, pack_runtime::Kind::Level)?).into()))
}

/// The level that has or had this id.
#[unsafe(no_mangle)]
pub extern "C" fn mton_level_with_id(
    pack: Option<&mton_pack>,
    id: Text,
    out: Out<mton_level>,
    size: usize,
) -> mton_status {
    guard(|| {
        let (pack, id) = (stack(pack)?, id.get("id")?);
        let index = pack.find_level_by_id(id).ok_or_else(|| no_such_id("level", id))?;
        out.put(size, pack.level(index)?.into())
    })
}

pub fn no_such_id(noun: &str, id: &str) -> Failure {
    Failure::not_found(format_args!("no {noun} has the id {id:?}; `packer cat` shows the ids"))
}

/// The names that the `tiles` of a level, or of one of its layers, stand for.
#[unsafe(no_mangle)]
pub extern "C" fn mton_tile_names(
    level: Option<&mton_ref>,
    items: Out<mton_str>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| match part(level)? {
        Part::Level(level) => items.fill(item_size, capacity, count, level.tile_names().map(Into::into)),
        Part::LevelLayer(layer) => items.fill(item_size, capacity, count, layer.tile_names().map(Into::into)),
        _ => Err(not_a("Level, LevelLayer")),
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_level_layers(
    level: Option<&mton_ref>,
    items: Out<mton_level_layer>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        items.fill(
            item_size,
            capacity,
            count,
            view!(Level, level).layers().map(|layer| mton_level_layer {
                r#ref: Part::LevelLayer(layer).into(),
                name: layer.name().into(),
                tiles: layer.tile_codes().as_ptr(),
            }),
        )
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_level_entities(
    level: Option<&mton_ref>,
    items: Out<mton_entity>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| items.fill(item_size, capacity, count, view!(Level, level).entities().map(Into::into)))
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_level_entity(
    level: Option<&mton_ref>,
    id: Text,
    out: Out<mton_entity>,
    size: usize,
) -> mton_status {
    guard(|| {
        let id = id.get("id")?;
        out.put(size, view!(Level, level).find_entity(id).ok_or_else(|| no_such_id("entity", id))?.into())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_level_ropes(
    level: Option<&mton_ref>,
    items: Out<mton_rope>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        items.fill(
            item_size,
            capacity,
            count,
            view!(Level, level).ropes().map(|rope| mton_rope { r#ref: Part::Rope(rope).into() }),
        )
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_rope_cells(
    rope: Option<&mton_ref>,
    items: Out<mton_cell>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        items.fill(
            item_size,
            capacity,
            count,
            view!(Rope, rope).points().map(|(x, y)| mton_cell { x: x as i32, y: y as i32 }),
        )
    })
}

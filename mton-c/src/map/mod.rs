//! Tiled's and LDtk's maps.

mod layer;
mod object;
mod tile;

use pack_runtime::Map;
use pack_runtime::map::{Orientation, Side};

use crate::asset::{fetch, mton_key};
use crate::boundary::*;
use crate::level::no_such_id;
use crate::pack::stack;
use crate::reference::{Part, mton_ref, view};
use crate::texture::{mton_area, mton_rect};

#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub enum mton_orientation {
    MTON_ORIENTATION_OTHER,
    MTON_ORIENTATION_ORTHOGONAL,
    MTON_ORIENTATION_ISOMETRIC,
    MTON_ORIENTATION_STAGGERED,
    MTON_ORIENTATION_HEXAGONAL,
    MTON_ORIENTATION_OBLIQUE,
}

impl From<Orientation> for mton_orientation {
    fn from(it: Orientation) -> Self {
        match it {
            Orientation::Orthogonal => Self::MTON_ORIENTATION_ORTHOGONAL,
            Orientation::Isometric => Self::MTON_ORIENTATION_ISOMETRIC,
            Orientation::Staggered => Self::MTON_ORIENTATION_STAGGERED,
            Orientation::Hexagonal => Self::MTON_ORIENTATION_HEXAGONAL,
            Orientation::Oblique => Self::MTON_ORIENTATION_OBLIQUE,
            _ => Self::MTON_ORIENTATION_OTHER,
        }
    }
}

#[repr(C)]
pub struct mton_map {
    r#ref: mton_ref,
    name: mton_str,
    id: mton_str,
    kind: mton_str,
    /// Its world, if it is in one, with its x, y and depth there.
    world: mton_str,
    world_place: [i32; 3],
    index: u32,
    gameplay_hash: u64,
    orientation: mton_orientation,
    cell_size: [u32; 2],
    cells: mton_area,
    bounds: mton_rect,
    background: [u8; 4],
    is_infinite: bool,
}

impl From<Map<'_>> for mton_map {
    fn from(map: Map<'_>) -> Self {
        let place = map.world_place();
        Self {
            r#ref: Part::Map(map).into(),
            name: map.name().into(),
            id: map.id().into(),
            kind: map.kind().into(),
            world: place.as_ref().map(|it| it.world).into(),
            world_place: place.map_or([0; 3], |it| [it.x, it.y, it.depth]),
            index: map.index().get(),
            gameplay_hash: map.gameplay_hash(),
            orientation: map.grid().orientation().into(),
            cell_size: map.grid().cell_size(),
            cells: map.cells().into(),
            bounds: map.bounds().into(),
            background: map.background(),
            is_infinite: map.is_infinite(),
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_map_get(
    pack: Option<&mton_pack>,
    key: mton_key,
    out: Out<mton_map>,
    size: usize,
) -> mton_status {
    guard(|| out.put(size, fetch!(pack, map, key.followed(pack, pack_runtime::Kind::Map)?).into()))
}

/// The map that has or had this id.
#[unsafe(no_mangle)]
pub extern "C" fn mton_map_with_id(
    pack: Option<&mton_pack>,
    id: Text,
    out: Out<mton_map>,
    size: usize,
) -> mton_status {
    guard(|| {
        let (pack, id) = (stack(pack)?, id.get("id")?);
        let index = pack.find_map_by_id(id).ok_or_else(|| no_such_id("map", id))?;
        out.put(size, pack.map(index)?.into())
    })
}

/// One of Tiled's groups, for its properties. Its layers are among the map's.
#[repr(C)]
pub struct mton_group {
    r#ref: mton_ref,
    name: mton_str,
    kind: mton_str,
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_map_groups(
    map: Option<&mton_ref>,
    items: Out<mton_group>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        items.fill(
            item_size,
            capacity,
            count,
            view!(Map, map).groups().map(|it| mton_group {
                r#ref: Part::Group(it).into(),
                name: it.name().into(),
                kind: it.kind().into(),
            }),
        )
    })
}

#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub enum mton_side {
    MTON_SIDE_OTHER,
    MTON_SIDE_NORTH,
    MTON_SIDE_NORTH_EAST,
    MTON_SIDE_EAST,
    MTON_SIDE_SOUTH_EAST,
    MTON_SIDE_SOUTH,
    MTON_SIDE_SOUTH_WEST,
    MTON_SIDE_WEST,
    MTON_SIDE_NORTH_WEST,
    MTON_SIDE_BELOW,
    MTON_SIDE_ABOVE,
    MTON_SIDE_OVERLAPPING,
}

impl From<Side> for mton_side {
    fn from(it: Side) -> Self {
        match it {
            Side::North => Self::MTON_SIDE_NORTH,
            Side::NorthEast => Self::MTON_SIDE_NORTH_EAST,
            Side::East => Self::MTON_SIDE_EAST,
            Side::SouthEast => Self::MTON_SIDE_SOUTH_EAST,
            Side::South => Self::MTON_SIDE_SOUTH,
            Side::SouthWest => Self::MTON_SIDE_SOUTH_WEST,
            Side::West => Self::MTON_SIDE_WEST,
            Side::NorthWest => Self::MTON_SIDE_NORTH_WEST,
            Side::Below => Self::MTON_SIDE_BELOW,
            Side::Above => Self::MTON_SIDE_ABOVE,
            Side::Overlapping => Self::MTON_SIDE_OVERLAPPING,
            _ => Self::MTON_SIDE_OTHER,
        }
    }
}

/// An LDtk level beside this one. `map` is its index.
#[repr(C)]
pub struct mton_neighbour {
    name: mton_str,
    map: u32,
    side: mton_side,
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_map_neighbours(
    map: Option<&mton_ref>,
    items: Out<mton_neighbour>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        let all = view!(Map, map).neighbours().map(|it| {
            Ok(mton_neighbour {
                name: it.name().into(),
                map: it.map()?.index().get(),
                side: it.side().into(),
            })
        });
        items.try_fill(item_size, capacity, count, all)
    })
}

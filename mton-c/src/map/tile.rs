//! Tiles and tilesets.

use pack_runtime::map::Tile;

use crate::boundary::*;
use crate::reference::{Part, mton_ref, view};
use crate::texture::{mton_area, mton_rect};

#[repr(C)]
pub struct mton_tileset {
    r#ref: mton_ref,
    name: mton_str,
    kind: mton_str,
    texture: mton_str,
    tile_size: [u32; 2],
    columns: u32,
    margin: u32,
    spacing: u32,
}

/// A tile of a tileset. From a layer it also has a cell, a shift from it in pixels, and flips.
#[repr(C)]
pub struct mton_tile {
    r#ref: mton_ref,
    kind: mton_str,
    texture: mton_str,
    source: mton_rect,
    tileset: u32,
    number: u32,
    x: i32,
    y: i32,
    offset: [u32; 2],
    /// 1 horizontal, 2 vertical, 4 diagonal, and 8 a hexagon's turn of 120 degrees.
    flips: u32,
}

impl From<Tile<'_>> for mton_tile {
    fn from(tile: Tile<'_>) -> Self {
        Self {
            r#ref: Part::Tile(tile).into(),
            kind: tile.kind().into(),
            texture: tile.texture_name().into(),
            source: tile.source().into(),
            tileset: tile.tileset().index() as u32,
            number: tile.number(),
            x: 0,
            y: 0,
            offset: [0; 2],
            flips: 0,
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_map_tilesets(
    map: Option<&mton_ref>,
    items: Out<mton_tileset>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        items.fill(
            item_size,
            capacity,
            count,
            view!(Map, map).tilesets().map(|it| mton_tileset {
                r#ref: Part::Tileset(it).into(),
                name: it.name().into(),
                kind: it.kind().into(),
                texture: it.texture_name().into(),
                tile_size: it.tile_size(),
                columns: it.columns(),
                margin: it.margin(),
                spacing: it.spacing(),
            }),
        )
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_tileset_tile(
    tileset: Option<&mton_ref>,
    number: u32,
    out: Out<mton_tile>,
    size: usize,
) -> mton_status {
    guard(|| {
        let tileset = view!(Tileset, tileset);
        let missing =
            || Failure::not_found(format_args!("the tileset {:?} has no tile {number}", tileset.name()));
        out.put(size, tileset.tile(number).ok_or_else(missing)?.into())
    })
}

/// The tiles in some cells. An empty cell has none, and one of LDtk's may have several.
#[unsafe(no_mangle)]
pub extern "C" fn mton_layer_tiles(
    layer: Option<&mton_ref>,
    cells: mton_area,
    items: Out<mton_tile>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        items.fill(
            item_size,
            capacity,
            count,
            view!(Layer, layer).tiles_in(cells.into()).map(|it| mton_tile {
                x: it.x(),
                y: it.y(),
                offset: it.offset(),
                flips: it.flips().bits().into(),
                ..it.tile().into()
            }),
        )
    })
}

/// The tile that a tile object shows: one, or none.
#[unsafe(no_mangle)]
pub extern "C" fn mton_object_tiles(
    object: Option<&mton_ref>,
    items: Out<mton_tile>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        items.fill(
            item_size,
            capacity,
            count,
            view!(Object, object)
                .tile()
                .map(|(tile, flips)| mton_tile { flips: flips.bits().into(), ..tile.into() }),
        )
    })
}

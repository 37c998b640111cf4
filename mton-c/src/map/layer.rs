//! A map's layers: drawing them, and their grids.

use std::time::Duration;

use pack_runtime::map::{Blend, Contents, Layer};

use super::object::mton_point;
use crate::boundary::*;
use crate::level::mton_cell;
use crate::reference::{Part, mton_ref, view};
use crate::texture::{mton_quad, mton_rect};

#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub enum mton_contents {
    MTON_CONTENTS_OTHER,
    MTON_CONTENTS_TILES,
    MTON_CONTENTS_OBJECTS,
    MTON_CONTENTS_IMAGE,
}

impl From<Contents> for mton_contents {
    fn from(it: Contents) -> Self {
        match it {
            Contents::Tiles => Self::MTON_CONTENTS_TILES,
            Contents::Objects => Self::MTON_CONTENTS_OBJECTS,
            Contents::Image => Self::MTON_CONTENTS_IMAGE,
            _ => Self::MTON_CONTENTS_OTHER,
        }
    }
}

/// How a layer's pixels combine with what lies under them.
#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub enum mton_blend {
    MTON_BLEND_OTHER,
    MTON_BLEND_NORMAL,
    MTON_BLEND_ADD,
    MTON_BLEND_MULTIPLY,
    MTON_BLEND_SCREEN,
    MTON_BLEND_OVERLAY,
    MTON_BLEND_DARKEN,
    MTON_BLEND_LIGHTEN,
    MTON_BLEND_COLOR_DODGE,
    MTON_BLEND_COLOR_BURN,
    MTON_BLEND_HARD_LIGHT,
    MTON_BLEND_SOFT_LIGHT,
    MTON_BLEND_DIFFERENCE,
    MTON_BLEND_EXCLUSION,
}

impl From<Blend> for mton_blend {
    fn from(it: Blend) -> Self {
        match it {
            Blend::Normal => Self::MTON_BLEND_NORMAL,
            Blend::Add => Self::MTON_BLEND_ADD,
            Blend::Multiply => Self::MTON_BLEND_MULTIPLY,
            Blend::Screen => Self::MTON_BLEND_SCREEN,
            Blend::Overlay => Self::MTON_BLEND_OVERLAY,
            Blend::Darken => Self::MTON_BLEND_DARKEN,
            Blend::Lighten => Self::MTON_BLEND_LIGHTEN,
            Blend::ColorDodge => Self::MTON_BLEND_COLOR_DODGE,
            Blend::ColorBurn => Self::MTON_BLEND_COLOR_BURN,
            Blend::HardLight => Self::MTON_BLEND_HARD_LIGHT,
            Blend::SoftLight => Self::MTON_BLEND_SOFT_LIGHT,
            Blend::Difference => Self::MTON_BLEND_DIFFERENCE,
            Blend::Exclusion => Self::MTON_BLEND_EXCLUSION,
            _ => Self::MTON_BLEND_OTHER,
        }
    }
}

#[repr(C)]
pub struct mton_layer {
    r#ref: mton_ref,
    name: mton_str,
    kind: mton_str,
    /// An image layer's picture.
    texture: mton_str,
    contents: mton_contents,
    cell_size: [u32; 2],
    offset: [f32; 2],
    parallax: [f32; 2],
    opacity: f32,
    tint: [u8; 4],
    is_visible: bool,
    sorts_objects: bool,
    /// Its quads have this worked in.
    scale: f32,
    blend: mton_blend,
}

impl From<Layer<'_>> for mton_layer {
    fn from(layer: Layer<'_>) -> Self {
        Self {
            r#ref: Part::Layer(layer).into(),
            name: layer.name().into(),
            kind: layer.kind().into(),
            texture: layer.texture_name().into(),
            contents: layer.contents().into(),
            cell_size: layer.grid().cell_size(),
            offset: layer.offset(),
            parallax: layer.parallax(),
            opacity: layer.opacity(),
            tint: layer.tint(),
            is_visible: layer.is_visible(),
            sorts_objects: layer.sorts_objects(),
            scale: layer.scale(),
            blend: layer.blend().into(),
        }
    }
}

/// In drawing order, lowest first.
#[unsafe(no_mangle)]
pub extern "C" fn mton_map_layers(
    map: Option<&mton_ref>,
    items: Out<mton_layer>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| items.fill(item_size, capacity, count, view!(Map, map).layers().map(Into::into)))
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_map_layer(
    map: Option<&mton_ref>,
    name: Text,
    out: Out<mton_layer>,
    size: usize,
) -> mton_status {
    guard(|| out.put(size, view!(Map, map).layer(name.get("name")?)?.into()))
}

/// The tiles, tile objects and pictures that `view` shows at the time `ms`, in drawing order and in the map's pixels.
#[unsafe(no_mangle)]
pub extern "C" fn mton_layer_quads(
    layer: Option<&mton_ref>,
    view: mton_rect,
    ms: u64,
    items: Out<mton_quad>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        let sprites = view!(Layer, layer).sprites(view.into(), Duration::from_millis(ms));
        items.try_fill(item_size, capacity, count, sprites.map(|sprite| Ok(sprite?.into())))
    })
}

/// The cell under a point, whatever the map's orientation. The layer's offset is not applied.
#[unsafe(no_mangle)]
pub extern "C" fn mton_layer_cell_at(
    layer: Option<&mton_ref>,
    x: f32,
    y: f32,
    out: Out<mton_cell>,
    size: usize,
) -> mton_status {
    guard(|| {
        let [x, y] = view!(Layer, layer).grid().cell_at(x, y);
        out.put(size, mton_cell { x, y })
    })
}

/// The pixels round a cell.
#[unsafe(no_mangle)]
pub extern "C" fn mton_layer_cell_rect(
    layer: Option<&mton_ref>,
    x: i32,
    y: i32,
    out: Out<mton_rect>,
    size: usize,
) -> mton_status {
    guard(|| out.put(size, view!(Layer, layer).grid().cell_rect(x, y).into()))
}

/// The pixel at which an object's position is shown, which differs in an isometric map.
#[unsafe(no_mangle)]
pub extern "C" fn mton_layer_project(
    layer: Option<&mton_ref>,
    x: f32,
    y: f32,
    out: Out<mton_point>,
    size: usize,
) -> mton_status {
    guard(|| out.put(size, view!(Layer, layer).grid().project(x, y).into()))
}

/// A cell of an IntGrid, or 0 where there is none.
#[unsafe(no_mangle)]
pub extern "C" fn mton_layer_value(layer: Option<&mton_ref>, x: i32, y: i32, value: Out<u32>) -> mton_status {
    guard(|| value.set(view!(Layer, layer).value(x, y)))
}

/// What an IntGrid's value is called.
#[repr(C)]
pub struct mton_value_kind {
    name: mton_str,
    value: u32,
    color: [u8; 4],
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_layer_value_kinds(
    layer: Option<&mton_ref>,
    items: Out<mton_value_kind>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        items.fill(
            item_size,
            capacity,
            count,
            view!(Layer, layer).value_kinds().map(|it| mton_value_kind {
                name: it.name.into(),
                value: it.value,
                color: it.color,
            }),
        )
    })
}

//! A map's objects, and its tiles' collision shapes.

use std::time::Duration;

use pack_runtime::map::{Object, Shape};

use crate::boundary::*;
use crate::level::no_such_id;
use crate::property::mton_property;
use crate::reference::{Part, mton_ref, not_a, part, view};
use crate::texture::{mton_quad, mton_rect};

#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub enum mton_shape {
    MTON_SHAPE_OTHER,
    MTON_SHAPE_RECTANGLE,
    MTON_SHAPE_POINT,
    MTON_SHAPE_ELLIPSE,
    MTON_SHAPE_POLYGON,
    MTON_SHAPE_POLYLINE,
    MTON_SHAPE_TILE,
    MTON_SHAPE_TEXT,
    MTON_SHAPE_CAPSULE,
}

impl From<Shape> for mton_shape {
    fn from(it: Shape) -> Self {
        match it {
            Shape::Rectangle => Self::MTON_SHAPE_RECTANGLE,
            Shape::Point => Self::MTON_SHAPE_POINT,
            Shape::Ellipse => Self::MTON_SHAPE_ELLIPSE,
            Shape::Polygon => Self::MTON_SHAPE_POLYGON,
            Shape::Polyline => Self::MTON_SHAPE_POLYLINE,
            Shape::Tile => Self::MTON_SHAPE_TILE,
            Shape::Text => Self::MTON_SHAPE_TEXT,
            Shape::Capsule => Self::MTON_SHAPE_CAPSULE,
            _ => Self::MTON_SHAPE_OTHER,
        }
    }
}

#[repr(C)]
pub struct mton_point {
    x: f32,
    y: f32,
}

impl From<[f32; 2]> for mton_point {
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

#[repr(C)]
pub struct mton_object {
    r#ref: mton_ref,
    id: mton_str,
    name: mton_str,
    kind: mton_str,
    text: mton_str,
    /// The same after the object is moved or edited, so save its state by this.
    uid: u64,
    shape: mton_shape,
    /// As the editor stores it.
    position: mton_point,
    /// Its rectangle, whatever its pivot.
    bounds: mton_rect,
    rotation: f32,
    opacity: f32,
    is_visible: bool,
}

impl From<Object<'_>> for mton_object {
    fn from(object: Object<'_>) -> Self {
        Self {
            r#ref: Part::Object(object).into(),
            id: object.id().into(),
            name: object.name().into(),
            kind: object.kind().into(),
            text: object.text().into(),
            shape: object.shape().into(),
            position: object.position().into(),
            bounds: object.bounds().into(),
            uid: object.uid(),
            rotation: object.rotation(),
            opacity: object.opacity(),
            is_visible: object.is_visible(),
        }
    }
}

/// The objects of a map or of a layer, or the collision shapes of a tile.
#[unsafe(no_mangle)]
pub extern "C" fn mton_objects(
    owner: Option<&mton_ref>,
    items: Out<mton_object>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| match part(owner)? {
        Part::Map(map) => items.fill(item_size, capacity, count, map.objects().map(Into::into)),
        Part::Layer(layer) => items.fill(item_size, capacity, count, layer.objects().map(Into::into)),
        Part::Tile(tile) => items.fill(item_size, capacity, count, tile.shapes().map(Into::into)),
        _ => Err(not_a("Map, Layer, Tile")),
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_map_object(
    map: Option<&mton_ref>,
    id: Text,
    out: Out<mton_object>,
    size: usize,
) -> mton_status {
    guard(|| {
        let id = id.get("id")?;
        out.put(size, view!(Map, map).find_object(id).ok_or_else(|| no_such_id("object", id))?.into())
    })
}

/// The corners of a polygon or a polyline, from its position.
#[unsafe(no_mangle)]
pub extern "C" fn mton_object_points(
    object: Option<&mton_ref>,
    items: Out<mton_point>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| items.fill(item_size, capacity, count, view!(Object, object).points().map(Into::into)))
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_object_tags(
    object: Option<&mton_ref>,
    items: Out<mton_str>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| items.fill(item_size, capacity, count, view!(Object, object).tags().map(Into::into)))
}

#[unsafe(no_mangle)]
pub extern "C" fn mton_object_text_style(
    object: Option<&mton_ref>,
    items: Out<mton_property>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| items.fill(item_size, capacity, count, view!(Object, object).text_style().map(Into::into)))
}

/// Its picture at the time `ms`, in as many quads as that is repeated or nine-sliced into.
#[unsafe(no_mangle)]
pub extern "C" fn mton_object_quads(
    object: Option<&mton_ref>,
    ms: u64,
    items: Out<mton_quad>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> mton_status {
    guard(|| {
        let sprites = view!(Object, object).sprites(Duration::from_millis(ms));
        items.try_fill(item_size, capacity, count, sprites.map(|sprite| Ok(sprite?.into())))
    })
}

//! A map as its editor shows it, drawn from the sprites that a game gets.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::time::Duration;

use pack_runtime::map::{Blend, Layer, Object, Shape, Sprite};
use pack_runtime::{Area, Kind, Map, Rect};
use tiny_skia::{BlendMode, FilterQuality, Paint, Path, PathBuilder, Pattern, Pixmap, SpreadMode, Transform};

use super::canvas::{Canvas, Drawing, pixmap, polyline};
use super::diagram::colour;
use crate::diagnostic::Result;
use crate::process::edges;

/// Tiled draws an infinite map in whole chunks of this many cells a side.
const CHUNK: i32 = 16;

/// Past this, the pixels that are kept for reuse are dropped.
const MOST_KEPT: usize = 1 << 30;

/// A texture or a page, by its index.
type Source = (Kind, u32);

/// Its left, top, right and bottom, and its tint.
type Piece = (Source, [u32; 4], [u32; 3]);

struct Painter<'a> {
    canvas: Canvas,
    kept: &'a mut Kept,
    /// LDtk never smooths.
    is_pixel_art: bool,
}

/// Pixels that the maps of one pack may use again.
#[derive(Default)]
pub struct Kept {
    sources: HashMap<Source, Vec<u8>>,
    /// Cut out, so that smoothing takes in none of their neighbours.
    pieces: HashMap<Piece, Option<Pixmap>>,
    bytes_kept: usize,
}

/// The map's cells, and as much more as its layers are moved by.
pub fn area(map: Map) -> Rect {
    let mut bounds = map.bounds();
    if map.is_from_ldtk() {
        return bounds;
    }
    if map.is_infinite() {
        let cells = map.cells();
        let [(x, width), (y, height)] =
            [(cells.x, cells.width), (cells.y, cells.height)].map(|(start, count)| {
                let before = start.rem_euclid(CHUNK);
                (
                    start - before,
                    count.saturating_add(before as u32).div_ceil(CHUNK as u32).saturating_mul(CHUNK as u32),
                )
            });
        bounds = map.grid().bounds(Area { x, y, width, height });
    }
    let furthest =
        |axis: usize, sign: f32| map.layers().map(|it| (it.offset()[axis] * sign).ceil()).fold(0.0, f32::max);
    let [left, top, right, bottom] =
        [furthest(0, -1.0), furthest(1, -1.0), furthest(0, 1.0), furthest(1, 1.0)];
    Rect {
        x: bounds.x - left,
        y: bounds.y - top,
        width: bounds.width + left + right,
        height: bounds.height + top + bottom,
    }
}

pub fn draw(map: Map, scale: f32, kept: &mut Kept) -> Result<Drawing> {
    let area = area(map);
    let mut canvas = Canvas::new(area, scale)?;
    canvas.is_smooth = scale < 1.0;
    let mut painter = Painter { canvas, kept, is_pixel_art: map.is_from_ldtk() && scale >= 1.0 };
    // Tiled leaves its background out of the pictures that it exports.
    if map.is_from_ldtk() {
        painter.canvas.fill_rect(area, map.background());
    }
    for layer in map.layers().filter(Layer::is_visible) {
        if layer.tiles().next().is_none() {
            painter.values(layer);
        }
        for object in layer.objects_in_drawing_order().filter(Object::is_visible) {
            if object.shape() != Shape::Tile && object.picture_name().is_none() {
                painter.shape(map, layer, object);
            }
            object.sprites_in(area, Duration::ZERO).try_for_each(|sprite| painter.sprite(sprite?))?;
        }
        if layer.objects().len() == 0 {
            layer.still_sprites(area, Duration::ZERO).try_for_each(|sprite| painter.sprite(sprite?))?;
        }
    }
    Ok(painter.canvas.finish())
}

impl Painter<'_> {
    fn values(&mut self, layer: Layer) {
        let colors: HashMap<u32, [u8; 4]> =
            layer.value_kinds().map(|kind| (kind.value, kind.color)).collect();
        let [right, down] = layer.offset();
        for (y, row) in (0..).zip(layer.value_rows()) {
            for (x, &color) in (0..).zip(row).filter_map(|(x, value)| Some((x, colors.get(&value)?))) {
                let cell = layer.grid().cell_rect(x, y);
                self.canvas.fill_rect(
                    Rect { x: cell.x + right, y: cell.y + down, ..cell },
                    faded(color, layer.opacity()),
                );
            }
        }
    }

    fn shape(&mut self, map: Map, layer: Layer, object: Object) {
        const TILED_GREY: [u8; 4] = [160, 160, 164, 255];
        let ([x, y], [right, down]) = (object.position(), layer.offset());
        let [origin_x, origin_y] = layer.grid().project(x, y);
        let place =
            Transform::from_rotate_at(object.rotation(), origin_x, origin_y).post_translate(right, down);
        let Some(path) = outline(layer, object).and_then(|path| path.transform(place)) else { return };
        let color =
            faded(if map.is_from_ldtk() { colour(object.kind()) } else { TILED_GREY }, layer.opacity());
        if let Some(shadow) = path.clone().transform(Transform::from_translate(1.0, 1.0)) {
            self.canvas.stroke(&shadow, faded([0, 0, 0, 255], layer.opacity()), 2.0);
        }
        if object.shape() != Shape::Polyline {
            self.canvas.fill(&path, faded(color, if map.is_from_ldtk() { 0.5 } else { 50.0 / 255.0 }));
        }
        self.canvas.stroke(&path, color, 2.0);
    }

    fn sprite(&mut self, sprite: Sprite) -> Result<()> {
        let (from, [a, b, _, d]) = (sprite.quad.source, sprite.corners());
        let (across, down) = (
            [0, 1].map(|axis| (b[axis] - a[axis]) / from.width),
            [0, 1].map(|axis| (d[axis] - a[axis]) / from.height),
        );
        let mirror = |is_flipped: bool, start: f32, length: f32| {
            if is_flipped { (-1.0, start + length) } else { (1.0, -start) }
        };
        let ((x_sign, x), (y_sign, y)) =
            (mirror(sprite.quad.flip_x, from.x, from.width), mirror(sprite.quad.flip_y, from.y, from.height));
        let mut place = Transform::from_row(x_sign, 0.0, 0.0, y_sign, x, y)
            .post_concat(Transform::from_row(across[0], across[1], down[0], down[1], a[0], a[1]))
            .post_concat(self.canvas.view);
        // As in Tiled, a picture that is only moved snaps to whole pixels, and others are smoothed unless they fit them.
        let is_whole = |number: &f32| (number - number.round()).abs() < 1e-3;
        let is_upright = place.sx > 0.0 && place.sy > 0.0;
        let is_sharp = [place.sx, place.ky, place.kx, place.sy].iter().all(is_whole)
            && (is_upright || [place.tx, place.ty].iter().all(is_whole));
        if is_sharp {
            let [sx, ky, kx, sy, tx, ty] =
                [place.sx, place.ky, place.kx, place.sy, place.tx, place.ty].map(|it| (it + 0.5).floor());
            place = Transform::from_row(sx, ky, kx, sy, tx, ty);
        }
        let edges =
            [from.x.floor(), from.y.floor(), (from.x + from.width).ceil(), (from.y + from.height).ceil()];
        let key = self.kept.cut(sprite, edges.map(|edge| edge as u32))?;
        if let (Some(piece), Some(rect)) =
            (&self.kept.pieces[&key], tiny_skia::Rect::from_xywh(from.x, from.y, from.width, from.height))
        {
            let quality =
                if is_sharp || self.is_pixel_art { FilterQuality::Nearest } else { FilterQuality::Bilinear };
            let corner = Transform::from_translate(edges[0], edges[1]);
            let shader = Pattern::new(piece.as_ref(), SpreadMode::Pad, quality, sprite.color[3], corner);
            self.canvas.pixmap.fill_rect(
                rect,
                &Paint {
                    shader,
                    blend_mode: blend_mode(sprite.blend),
                    anti_alias: false,
                    ..Paint::default()
                },
                place,
                None,
            );
        }
        Ok(())
    }
}

impl Kept {
    /// Makes sure that the piece is there, and gives its key.
    fn cut(&mut self, sprite: Sprite, edges: [u32; 4]) -> Result<Piece> {
        let (texture, [red, green, blue, _]) = (sprite.texture, sprite.color);
        let (asset, width) =
            texture.page().map_or((texture.asset(), texture.width()), |page| (page.asset(), page.width()));
        let key = ((asset.kind(), asset.index()), edges, [red, green, blue].map(f32::to_bits));
        if self.pieces.contains_key(&key) {
            return Ok(key);
        }
        if self.bytes_kept > MOST_KEPT {
            *self = Self::default();
        }
        let whole = match self.sources.entry(key.0) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                asset.verify()?;
                let pixels = texture.page().map_or_else(|| texture.unpack(), |page| page.unpack())?;
                self.bytes_kept += pixels.len();
                new.insert(pixels)
            }
        };
        let [left, top, right, bottom] = edges.map(|edge| edge as usize);
        let rows = whole.as_chunks::<4>().0.chunks_exact(width.max(1) as usize).take(bottom).skip(top);
        let mut pixels: Vec<[u8; 4]> =
            rows.filter_map(|row| row.get(left..right)).flatten().copied().collect();
        for pixel in &mut pixels {
            *pixel =
                [0, 1, 2, 3].map(|at| (f32::from(pixel[at]) * [red, green, blue, 1.0][at]).round() as u8);
        }
        let mut pixels = pixels.into_flattened();
        if !texture.is_premultiplied() {
            edges::premultiply(&mut pixels);
        }
        self.bytes_kept += pixels.len() + size_of_val(&key);
        self.pieces.insert(key, pixmap(pixels, edges[2] - edges[0], edges[3] - edges[1]));
        Ok(key)
    }
}

fn blend_mode(blend: Blend) -> BlendMode {
    match blend {
        Blend::Add => BlendMode::Plus,
        Blend::Multiply => BlendMode::Multiply,
        Blend::Screen => BlendMode::Screen,
        Blend::Overlay => BlendMode::Overlay,
        Blend::Darken => BlendMode::Darken,
        Blend::Lighten => BlendMode::Lighten,
        Blend::ColorDodge => BlendMode::ColorDodge,
        Blend::ColorBurn => BlendMode::ColorBurn,
        Blend::HardLight => BlendMode::HardLight,
        Blend::SoftLight => BlendMode::SoftLight,
        Blend::Difference => BlendMode::Difference,
        Blend::Exclusion => BlendMode::Exclusion,
        _ => BlendMode::SourceOver,
    }
}

/// Before it is turned.
fn outline(layer: Layer, object: Object) -> Option<Path> {
    const SEGMENTS: u8 = 48;
    let ([x, y], bounds, grid) = (object.position(), object.bounds(), layer.grid());
    // Tiled shows a shape of no size as a small one.
    let bounds = if object.size() == [0.0; 2] {
        Rect { x: x - 10.0, y: y - 10.0, width: 20.0, height: 20.0 }
    } else {
        bounds
    };
    let within = |[across, down]: [f32; 2]| {
        grid.project(bounds.x + across * bounds.width, bounds.y + down * bounds.height)
    };
    match object.shape() {
        shape @ (Shape::Polygon | Shape::Polyline) => polyline(
            object.points().map(|point| grid.project(x + point[0], y + point[1])),
            shape == Shape::Polygon,
        ),
        Shape::Point => PathBuilder::from_circle(grid.project(x, y)[0], grid.project(x, y)[1], 3.0),
        shape @ (Shape::Ellipse | Shape::Capsule) => {
            // A capsule is a circle whose halves are drawn apart.
            let shorter = bounds.width.min(bounds.height);
            let radii = [bounds.width, bounds.height]
                .map(|side| if shape == Shape::Ellipse { 0.5 } else { shorter / side / 2.0 });
            let along = |unit: f32, radius: f32| 0.5 + unit * radius + (0.5 - radius).copysign(unit);
            let angles = (0..SEGMENTS).map(|at| f32::from(at) * std::f32::consts::TAU / f32::from(SEGMENTS));
            polyline(angles.map(|it| within([along(it.cos(), radii[0]), along(it.sin(), radii[1])])), true)
        }
        _ => polyline([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(within), true),
    }
}

fn faded([red, green, blue, alpha]: [u8; 4], opacity: f32) -> [u8; 4] {
    [red, green, blue, (f32::from(alpha) * opacity).round() as u8]
}

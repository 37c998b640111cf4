use std::fmt;
use std::time::Duration;

use super::blend::Blend;
use super::data::Data;
use super::grid::{Grid, Orientation};
use super::object::Object;
use super::placed::PlacedTile;
use super::repeats::{self, MOST_REPEATS};
use super::runs::{self, Order};
use super::sprite::{self, Placing, Sprite};
use crate::format::map::{
    GroupRecord, LayerRecord, LayerStyle, ObjectRecord, ValueKindRecord, draw_flag, map_flag,
};
use crate::format::{F32, Span, U32};
use crate::{Area, Rect, Result};

/// One layer of a [`Map`](super::Map). What it doesn't hold reads as empty.
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    pub(super) data: Data<'a>,
    pub(super) record: &'a LayerRecord,
}

/// What a [`Layer`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Contents {
    /// Tiles, IntGrid values, or both.
    Tiles,
    /// Objects, which LDtk calls entities.
    Objects,
    /// One picture.
    Image,
}

/// What one value of an IntGrid is called in LDtk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ValueKind<'a> {
    /// The value.
    pub value: u32,
    /// Its name, or nothing.
    pub name: &'a str,
    /// The red, green, blue and alpha that the editor shows it in.
    pub color: [u8; 4],
}

/// A group of layers in Tiled.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub(super) data: Data<'a>,
    pub(super) record: &'a GroupRecord,
}

/// What it is, and how it is drawn.
impl<'a> Layer<'a> {
    /// Its name, after those of its groups: `upstairs/walls`.
    pub fn name(&self) -> &'a str {
        self.data.payload.text(self.record.name)
    }

    /// Its class in Tiled, or nothing.
    pub fn kind(&self) -> &'a str {
        self.data.payload.text(self.record.kind)
    }

    /// What it holds.
    pub fn contents(&self) -> Contents {
        [Contents::Tiles, Contents::Objects]
            .get(usize::from(self.record.contents))
            .copied()
            .unwrap_or(Contents::Image)
    }

    /// False if it or one of its groups is hidden.
    pub fn is_visible(&self) -> bool {
        self.record.flags & draw_flag::HIDDEN == 0
    }

    /// From 0 to 1.
    pub fn opacity(&self) -> f32 {
        self.record.opacity.get()
    }

    /// The red, green, blue and alpha that its pixels are multiplied by.
    pub fn tint(&self) -> [u8; 4] {
        self.record.tint
    }

    /// How far right and down it is drawn.
    pub fn offset(&self) -> [f32; 2] {
        self.record.offset.map(F32::get)
    }

    /// How fast it scrolls on each axis: 1 with the map, and 0 not at all.
    pub fn parallax(&self) -> [f32; 2] {
        self.record.parallax.map(F32::get)
    }

    /// The size that LDtk shows a parallax layer at, which is otherwise 1.
    pub fn scale(&self) -> f32 {
        self.style().map_or(1.0, |style| style.scale.get())
    }

    /// How it combines with the layers under it.
    pub fn blend(&self) -> Blend {
        self.style().map_or(Blend::Normal, |style| Blend::from_number(style.blend))
    }

    #[inline]
    fn style(&self) -> Option<&'a LayerStyle> {
        let all = self.data.payload.items::<LayerRecord>(self.data.header.layers);
        let index = (std::ptr::from_ref(self.record).addr() - all.as_ptr().addr()) / size_of::<LayerRecord>();
        self.data.payload.items(self.data.tail().layer_styles).get(index)
    }

    /// Where its cells lie, before its offset.
    #[inline]
    pub fn grid(&self) -> Grid {
        self.data.grid(self.record.cell)
    }

    property_methods!(record);

    /// All that it shows in a view after this time, in drawing order.
    ///
    /// Offset, parallax, scale, opacity, tint, flips and animation are worked in. A sprite fails if its texture is missing.
    pub fn sprites(
        &self,
        view: Rect,
        elapsed: Duration,
    ) -> impl Iterator<Item = Result<Sprite<'a>>> + use<'a> {
        let (speed, scale, offset) = (self.parallax(), self.scale(), self.offset());
        // LDtk scales a layer about its own corner, and then measures parallax from the level's.
        let origin = if scale == 1.0 { self.data.header.parallax_origin.map(F32::get) } else { [0.0; 2] };
        let centre = [view.x + view.width / 2.0, view.y + view.height / 2.0];
        let [x, y] = [0, 1]
            .map(|axis| (1.0 - speed[axis]) * (centre[axis] - origin[axis]) + offset[axis] * (1.0 - scale));
        let [left, top, width, height] =
            [view.x - x, view.y - y, view.width, view.height].map(|it| it / scale);
        self.still_sprites(Rect { x: left, y: top, width, height }, elapsed).map(move |sprite| {
            let sprite = sprite?;
            Ok(Sprite { quad: sprite.quad.scaled(scale, scale), ..sprite }.at(x, y))
        })
    }

    /// As [`sprites`](Self::sprites), without parallax or its scale.
    pub fn still_sprites(
        &self,
        view: Rect,
        elapsed: Duration,
    ) -> impl Iterator<Item = Result<Sprite<'a>>> + use<'a> {
        let tiles = self.tiles_in_view(view).filter_map(move |tile| tile.sprite(elapsed).transpose());
        let objects = self.objects_in_drawing_order().filter(|object| object.is_visible());
        let objects = objects.flat_map(move |object| object.sprites_in(view, elapsed));
        let is_in_view =
            move |sprite: &Result<Sprite>| sprite.as_ref().map_or(true, |sprite| sprite.touches(view));
        tiles.chain(objects).filter(is_in_view).chain(self.images(view))
    }

    /// Adds its offset, tint, opacity and blend.
    pub(super) fn finish(&self, sprite: Sprite<'a>, opacity: f32) -> Sprite<'a> {
        let ([x, y], mut color) = (self.offset(), self.tint().map(|part| f32::from(part) / 255.0));
        color[3] *= self.opacity() * opacity;
        Sprite { color, blend: self.blend(), ..sprite.at(x, y) }
    }

    /// The record as it is stored.
    pub fn record(&self) -> &'a LayerRecord {
        self.record
    }
}

/// Tiles and values.
impl<'a> Layer<'a> {
    /// The topmost tile in a cell.
    pub fn tile(&self, x: i32, y: i32) -> Option<PlacedTile<'a>> {
        self.tiles_in(Area { x, y, width: 1, height: 1 }).last()
    }

    /// Every tile, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = PlacedTile<'a>> + Clone + use<'a> {
        self.tiles_in(Area { x: i32::MIN, y: i32::MIN, width: u32::MAX, height: u32::MAX })
    }

    /// The tiles in a rectangle of cells, row by row. LDtk may stack several in a cell, and the lowest comes first.
    pub fn tiles_in(&self, cells: Area) -> impl Iterator<Item = PlacedTile<'a>> + Clone + use<'a> {
        let (layer, payload, grid) = (*self, self.data.payload, self.grid());
        // Tiled's render order holds only for these.
        let has = |flag| {
            matches!(grid.orientation(), Orientation::Orthogonal | Orientation::Oblique)
                && self.data.has(flag)
        };
        let order = Order { is_leftward: has(map_flag::LEFTWARD), is_upward: has(map_flag::UPWARD) };
        // Columns that are shifted down are drawn after the rest of their row.
        let passes: &[Option<bool>] =
            if grid.staggers_columns() { &[Some(false), Some(true)] } else { &[None] };
        let planes = payload.items::<Span>(self.record.planes).iter();
        planes
            .flat_map(move |&plane| runs::rows(payload.items(plane), cells, order))
            .flat_map(move |row| passes.iter().map(move |&pass| (row, pass)))
            .flat_map(move |(row, pass)| {
                runs::cells(payload, row, cells, order)
                    .filter(move |&(x, ..)| pass.is_none_or(|it| it == grid.is_shifted(x)))
            })
            .filter_map(move |(x, y, number)| {
                Some(PlacedTile { layer, x, y, look: layer.data.look(number)? })
            })
    }

    /// The tiles that may show in a rectangle of pixels, in drawing order. It allows for the layer's offset, and
    /// for tiles that are larger than their cells.
    pub fn tiles_in_view(&self, view: Rect) -> impl Iterator<Item = PlacedTile<'a>> + Clone + use<'a> {
        let ([x, y], reach) = (self.offset(), self.record.overhang.get());
        let (layer, payload, grid) = (*self, self.data.payload, self.grid());
        // A tile doesn't lean as an oblique cell does.
        let reach = reach + grid.skew().iter().map(|by| by.unsigned_abs() as f32).sum::<f32>();
        let cells = grid.cells_under(Rect {
            x: view.x - x - reach,
            y: view.y - y - reach,
            width: view.width + 2.0 * reach,
            height: view.height + 2.0 * reach,
        });
        // Tiles that stay within their cells look the same in either order, and rows are quicker.
        let goes_by_screen = grid.orientation() == Orientation::Isometric && reach > 0.0;
        let planes = if goes_by_screen { payload.items::<Span>(self.record.planes) } else { &[] };
        let by_screen = (planes.iter())
            .flat_map(move |&plane| runs::diagonals(payload, payload.items(plane), cells))
            .filter_map(move |(x, y, number)| {
                Some(PlacedTile { layer, x, y, look: layer.data.look(number)? })
            });
        by_screen.chain(self.tiles_in(if goes_by_screen { Area { height: 0, ..cells } } else { cells }))
    }

    /// An IntGrid's value in a cell. It is 0 in an empty cell and off the grid.
    pub fn value(&self, x: i32, y: i32) -> u32 {
        let at = |x: i32, y: i32| {
            let row = self.raw_value_rows().nth(usize::try_from(y).ok()?)?;
            row.get(usize::try_from(x).ok()?)
        };
        at(x, y).map_or(0, |value| value.get())
    }

    /// An IntGrid's values, row by row.
    pub fn value_rows(
        &self,
    ) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = u32> + use<'a>> + use<'a> {
        self.raw_value_rows().map(|row| row.iter().map(|value| value.get()))
    }

    /// What an IntGrid's values are called.
    pub fn value_kinds(&self) -> impl ExactSizeIterator<Item = ValueKind<'a>> + Clone + use<'a> {
        let payload = self.data.payload;
        payload.items(self.record.value_kinds).iter().map(move |it: &ValueKindRecord| ValueKind {
            value: it.value.get(),
            name: payload.text(it.name),
            color: it.color,
        })
    }

    fn raw_value_rows(&self) -> std::slice::ChunksExact<'a, U32> {
        self.data
            .payload
            .items(self.record.values)
            .chunks_exact(self.record.value_columns.get().max(1) as usize)
    }
}

/// Objects and pictures.
impl<'a> Layer<'a> {
    /// Its objects, in the editor's order.
    pub fn objects(&self) -> impl ExactSizeIterator<Item = Object<'a>> + Clone + use<'a> {
        let (data, layer) = (self.data, Some(self.record));
        data.payload.items(self.record.objects).iter().map(move |record| Object { data, layer, record })
    }

    /// Its objects as the editor draws them, lowest first.
    pub fn objects_in_drawing_order(&self) -> impl Iterator<Item = Object<'a>> + Clone + use<'a> {
        let (data, layer, order) = (self.data, Some(self.record), self.object_order());
        let records: &[ObjectRecord] = data.payload.items(self.record.objects);
        // A map without styles has no stored order. Any other leaves this empty, and so allocates nothing.
        let mut sorted: Vec<&ObjectRecord> = Vec::new();
        if self.style().is_none() && self.sorts_objects() {
            let grid = self.grid();
            let height = |it: &ObjectRecord| grid.project(it.position[0].get(), it.position[1].get())[1];
            sorted.extend(records);
            sorted.sort_by(|a, b| height(a).total_cmp(&height(b)));
        }
        let stored = move |at: usize| records.get(order.get(at).map_or(at, |it| it.get() as usize));
        (0..records.len())
            .filter_map(move |at| sorted.get(at).copied().or_else(|| stored(at)))
            .map(move |record| Object { data, layer, record })
    }

    pub(super) fn object_order(&self) -> &'a [U32] {
        self.style().map_or(&[], |style| self.data.payload.items(style.object_order))
    }

    /// Whether Tiled draws its objects from the least `y` to the greatest, and not in their own order.
    pub fn sorts_objects(&self) -> bool {
        self.contents() == Contents::Objects && self.record.flags & draw_flag::BY_INDEX == 0
    }

    /// The name of an image layer's texture.
    pub fn texture_name(&self) -> Option<&'a str> {
        self.data.payload.optional_text(self.record.picture.texture)
    }

    /// Whether an image layer's picture repeats across, and down.
    pub fn repeats(&self) -> [bool; 2] {
        [draw_flag::REPEAT_X, draw_flag::REPEAT_Y].map(|flag| self.record.flags & flag != 0)
    }

    /// Each repeat of its picture that lies in the view.
    fn images(&self, view: Rect) -> impl Iterator<Item = Result<Sprite<'a>>> + use<'a> {
        let (layer, [across, down], [x, y]) = (*self, self.repeats(), self.offset());
        let [source, target] = [self.record.picture.source, self.record.target].map(sprite::rect);
        let columns =
            repeats::backdrop((target.x, target.width), (view.x - x, view.width), source.width, across);
        let rows =
            repeats::backdrop((target.y, target.height), (view.y - y, view.height), source.height, down);
        let shows = self.texture_name().is_some() && columns.clone().next().is_some();
        rows.flat_map(move |row| columns.clone().map(move |column| (column, row)))
            .take(if shows { MOST_REPEATS } else { 0 })
            .filter_map(move |((x, width), (y, height))| {
                let placing = Placing::over(source, Rect { x, y, width, height });
                let sprite = placing.sprite(&layer.data, &layer.record.picture).transpose()?;
                Some(sprite.map(|sprite| layer.finish(sprite, 1.0)))
            })
    }
}

impl<'a> Group<'a> {
    /// Its name, after those of the groups that it is in.
    pub fn name(&self) -> &'a str {
        self.data.payload.text(self.record.name)
    }

    /// Its class, or nothing.
    pub fn kind(&self) -> &'a str {
        self.data.payload.text(self.record.kind)
    }

    property_methods!(record);
}

impl fmt::Debug for Layer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "layer {:?} ({:?})", self.name(), self.contents())
    }
}

impl fmt::Debug for Group<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "group {:?}", self.name())
    }
}

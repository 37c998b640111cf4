use std::fmt;
use std::time::Duration;

use super::data::Data;
use super::grid::{Grid, Orientation};
use super::object::Object;
use super::placed::PlacedTile;
use super::runs::{self, Order};
use super::sprite::{self, Placing, Sprite};
use crate::format::map::{GroupRecord, LayerRecord, ValueKindRecord, draw_flag, map_flag};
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

    /// Where its cells lie, before its offset.
    #[inline]
    pub fn grid(&self) -> Grid {
        Grid::new(self.data.header, self.record.cell)
    }

    property_methods!(record);

    /// All that it shows in a view after this time, in drawing order.
    ///
    /// Offset, parallax, opacity, tint, flips and animation are worked in. Objects come in the layer's own order,
    /// even if it [sorts them](Self::sorts_objects). A sprite fails if its texture is missing.
    pub fn sprites(
        &self,
        view: Rect,
        elapsed: Duration,
    ) -> impl Iterator<Item = Result<Sprite<'a>>> + use<'a> {
        let (origin, speed) = (self.data.header.parallax_origin.map(F32::get), self.parallax());
        let centre = [view.x + view.width / 2.0, view.y + view.height / 2.0];
        let [x, y] = [0, 1].map(|axis| (1.0 - speed[axis]) * (centre[axis] - origin[axis]));
        let unshifted = Rect { x: view.x - x, y: view.y - y, ..view };
        self.still_sprites(unshifted, elapsed).map(move |sprite| Ok(sprite?.at(x, y)))
    }

    /// As [`sprites`](Self::sprites), without parallax.
    pub fn still_sprites(
        &self,
        view: Rect,
        elapsed: Duration,
    ) -> impl Iterator<Item = Result<Sprite<'a>>> + use<'a> {
        let tiles = self.tiles_in_view(view).filter_map(move |tile| tile.sprite(elapsed).transpose());
        let objects = self.objects().filter(|object| object.is_visible());
        let objects = objects.filter_map(move |object| object.sprite(elapsed).transpose());
        let is_in_view =
            move |sprite: &Result<Sprite>| sprite.as_ref().map_or(true, |sprite| sprite.touches(view));
        tiles.chain(objects).filter(is_in_view).chain(self.images(view))
    }

    /// Adds its offset, tint and opacity.
    pub(super) fn finish(&self, sprite: Sprite<'a>, opacity: f32) -> Sprite<'a> {
        let ([x, y], mut color) = (self.offset(), self.tint().map(|part| f32::from(part) / 255.0));
        color[3] *= self.opacity() * opacity;
        Sprite { color, ..sprite.at(x, y) }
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

    /// Every tile, in drawing order.
    pub fn tiles(&self) -> impl Iterator<Item = PlacedTile<'a>> + Clone + use<'a> {
        self.tiles_in(Area { x: i32::MIN, y: i32::MIN, width: u32::MAX, height: u32::MAX })
    }

    /// The tiles in a rectangle of cells, in drawing order. LDtk may stack several in a cell.
    pub fn tiles_in(&self, cells: Area) -> impl Iterator<Item = PlacedTile<'a>> + Clone + use<'a> {
        let (layer, payload, grid) = (*self, self.data.payload, self.grid());
        // Tiled's render order holds only for orthogonal maps.
        let has = |flag| grid.orientation() == Orientation::Orthogonal && self.data.has(flag);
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
        self.tiles_in(self.grid().cells_under(Rect {
            x: view.x - x - reach,
            y: view.y - y - reach,
            width: view.width + 2.0 * reach,
            height: view.height + 2.0 * reach,
        }))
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
        const MOST_REPEATS: i32 = 1 << 22;
        let (layer, target, offset) = (*self, sprite::rect(self.record.target), self.offset());
        let [columns, rows] = [
            (0, view.x - target.x, view.width, target.width),
            (1, view.y - target.y, view.height, target.height),
        ]
        .map(|(axis, start, length, size)| {
            let start = start - offset[axis];
            let (first, end) = ((start / size).floor() as i32, ((start + length) / size).ceil() as i32);
            match self.repeats()[axis] {
                _ if self.texture_name().is_none() => 0..0,
                true => first..end.min(first.saturating_add(MOST_REPEATS)),
                false => first.max(0)..end.min(1),
            }
        });
        rows.flat_map(move |row| columns.clone().map(move |column| (column, row)))
            .take(MOST_REPEATS as usize)
            .filter_map(move |(column, row)| {
                let (x, y) = (target.x + column as f32 * target.width, target.y + row as f32 * target.height);
                let placing =
                    Placing::over(sprite::rect(layer.record.picture.source), Rect { x, y, ..target });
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

use std::fmt;
use std::time::Duration;

use super::data::Data;
use super::grid::Orientation;
use super::object::Object;
use super::sprite::{self, Flips, Placing, Sprite};
use crate::format::map::{Look, PictureRecord, TileRecord, TilesetRecord, tileset_flag};
use crate::format::sheet::Step;
use crate::format::{F32, Span};
use crate::{Property, Rect, Result, Value};

/// Tiles that are cut from one picture, or that each have their own.
#[derive(Clone, Copy)]
pub struct Tileset<'a> {
    pub(super) data: Data<'a>,
    pub(super) record: &'a TilesetRecord,
    pub(super) index: usize,
}

/// One tile of a [`Tileset`].
#[derive(Clone, Copy)]
pub struct Tile<'a> {
    tileset: Tileset<'a>,
    number: u32,
}

impl<'a> Tileset<'a> {
    #[inline]
    pub(super) fn tile_of(data: Data<'a>, look: &Look) -> Tile<'a> {
        static EMPTY: TilesetRecord = zerocopy::transmute!([0_u8; size_of::<TilesetRecord>()]);
        let index = look.tileset.get() as usize;
        let record = data.payload.items(data.header.tilesets).get(index).unwrap_or(&EMPTY);
        Tile { tileset: Self { data, record, index }, number: look.tile.get() }
    }

    /// Its place among the map's [tilesets](super::Map::tilesets).
    pub fn index(&self) -> usize {
        self.index
    }

    /// Its name.
    pub fn name(&self) -> &'a str {
        self.data.payload.text(self.record.name)
    }

    /// Its class in Tiled, or nothing.
    pub fn kind(&self) -> &'a str {
        self.data.payload.text(self.record.kind)
    }

    /// The name of the texture that its tiles are cut from, unless each has its own.
    pub fn texture_name(&self) -> Option<&'a str> {
        self.data.payload.optional_text(self.record.picture.texture)
    }

    /// The width and height of its tiles, or of the largest.
    pub fn tile_size(&self) -> [u32; 2] {
        let [.., width, height] = self.record.picture.source;
        [width.get() as u32, height.get() as u32]
    }

    /// The tiles in a row of its picture.
    pub fn columns(&self) -> u32 {
        self.record.columns.get()
    }

    /// The pixels before its first row and column.
    pub fn margin(&self) -> u32 {
        self.record.margin.get().into()
    }

    /// The pixels between its tiles.
    pub fn spacing(&self) -> u32 {
        self.record.spacing.get().into()
    }

    /// How far right and down its tiles are drawn.
    pub fn offset(&self) -> [f32; 2] {
        self.record.offset.map(F32::get)
    }

    /// The red, green and blue that Tiled shows as clear. The texture still has those pixels.
    pub fn color_key(&self) -> Option<[u8; 3]> {
        self.record.picture.color_key()
    }

    pub(super) fn fills_cell(&self) -> bool {
        self.record.flags & tileset_flag::FILLS_CELL != 0
    }

    property_methods!(record);

    /// The tile with this number, counted from 0.
    pub fn tile(&self, number: u32) -> Option<Tile<'a>> {
        let tile = Tile { tileset: *self, number };
        let has_own_picture = || tile.record().is_some_and(|it| it.picture.texture.count > 0);
        (number < self.record.tile_count.get() || has_own_picture()).then_some(tile)
    }

    /// The tiles that have a picture of their own, a kind, properties, shapes or an animation, by number.
    pub fn described_tiles(&self) -> impl ExactSizeIterator<Item = Tile<'a>> + Clone + use<'a> {
        let tileset = *self;
        self.records().iter().map(move |record| Tile { tileset, number: record.number.get() })
    }

    fn records(&self) -> &'a [TileRecord] {
        self.data.payload.items(self.record.tiles)
    }

    /// The record as it is stored.
    pub fn record(&self) -> &'a TilesetRecord {
        self.record
    }
}

impl<'a> Tile<'a> {
    /// Its tileset.
    pub fn tileset(&self) -> Tileset<'a> {
        self.tileset
    }

    /// Its number in its tileset.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// Its class in Tiled, or nothing.
    pub fn kind(&self) -> &'a str {
        self.tileset.data.payload.text(self.part(|it| it.kind))
    }

    /// The name of the texture that it is cut from, or that it is.
    pub fn texture_name(&self) -> Option<&'a str> {
        self.tileset.data.payload.optional_text(self.picture().texture)
    }

    /// Its rectangle in that picture, as the editor has it. To draw it, use a [`Sprite`].
    pub fn source(&self) -> Rect {
        sprite::rect(self.picture().source)
    }

    /// It alone, at its own size with its top left corner at 0, 0. Fails if its texture is missing.
    pub fn sprite(&self) -> Result<Option<Sprite<'a>>> {
        let source = self.source();
        Placing::over(source, Rect { x: 0.0, y: 0.0, ..source }).sprite(&self.tileset.data, &self.picture())
    }

    /// Each frame of its animation, with the time that it is shown.
    pub fn animation(&self) -> impl ExactSizeIterator<Item = (Self, Duration)> + Clone + use<'a> {
        let (tile, steps) = (*self, self.steps());
        steps.iter().enumerate().map(move |(at, step)| {
            let start = at.checked_sub(1).map_or(0, |before| steps[before].end_ms.get());
            (
                Self { number: step.frame.get(), ..tile },
                Duration::from_millis(step.end_ms.get().saturating_sub(start)),
            )
        })
    }

    /// The tile that its animation shows after this time, or itself if it has none.
    #[must_use]
    pub fn at(&self, elapsed: Duration) -> Self {
        let steps = self.steps();
        let Some(last) = steps.last() else { return *self };
        let shown = match elapsed.as_millis().checked_rem(last.end_ms.get().into()) {
            Some(ms) => steps.partition_point(|step| u128::from(step.end_ms.get()) <= ms),
            None => 0,
        };
        Self { number: steps.get(shown).unwrap_or(last).frame.get(), ..*self }
    }

    /// Its collision shapes, from its top left corner.
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = Object<'a>> + Clone + use<'a> {
        let data = self.tileset.data;
        data.payload.items(self.part(|it| it.shapes)).iter().map(move |record| Object {
            data,
            layer: None,
            record,
        })
    }

    /// Its properties. LDtk's custom data is `data`, and its enum tags are the list `tags`.
    pub fn properties(&self) -> impl ExactSizeIterator<Item = Property<'a>> + Clone + use<'a> {
        Property::all(self.tileset.data.payload, self.part(|it| it.properties))
    }

    /// The value of the property with this name.
    pub fn property(&self, name: &str) -> Option<Value<'a>> {
        Property::find(self.tileset.data.payload, self.part(|it| it.properties), name)
    }

    /// Its picture, as it is stored.
    pub fn picture(&self) -> PictureRecord {
        let set = self.tileset.record;
        if set.tile_count == 0 {
            return self.record().map(|it| it.picture).unwrap_or_default();
        }
        let (columns, [width, height]) =
            (set.columns.get().max(1), self.tileset.tile_size().map(|side| side as f32));
        let start = |count: u32, side: f32| {
            f32::from(set.margin.get()) + count as f32 * (side + f32::from(set.spacing.get()))
        };
        let source =
            [start(self.number % columns, width), start(self.number / columns, height), width, height];
        PictureRecord { source: source.map(F32::new), ..set.picture }
    }

    /// Lays it over a rectangle as Tiled does.
    pub(super) fn placing(&self, target: Rect, flips: Flips, orientation: Orientation) -> Placing {
        let mut placing = Placing::over(self.source(), target);
        if self.tileset.record.flags & tileset_flag::KEEPS_ASPECT != 0 {
            placing.scale = [placing.scale[0].min(placing.scale[1]); 2];
        }
        let (mut shift, mut mirrors) = (0.0, [flips.horizontal(), flips.vertical()]);
        if orientation == Orientation::Hexagonal {
            placing.rotation =
                f32::from(u8::from(flips.diagonal()) * 60 + u8::from(flips.turned_120()) * 120);
        } else if flips.diagonal() {
            // Its sides swap, and its bottom left corner stays.
            (placing.rotation, mirrors, shift) =
                (90.0, [mirrors[1], !mirrors[0]], (target.height - target.width) / 2.0);
        }
        for (axis, offset) in self.tileset.offset().into_iter().enumerate() {
            placing.centre[axis] += offset * placing.scale[axis] + shift;
            placing.scale[axis] *= if mirrors[axis] { -1.0 } else { 1.0 };
        }
        placing
    }

    fn steps(&self) -> &'a [Step] {
        self.tileset.data.payload.items(self.part(|it| it.animation))
    }

    fn part(&self, span: fn(&TileRecord) -> Span) -> Span {
        self.record().map(span).unwrap_or_default()
    }

    fn record(&self) -> Option<&'a TileRecord> {
        let records = self.tileset.records();
        records.get(records.binary_search_by_key(&self.number, |record| record.number.get()).ok()?)
    }
}

impl fmt::Debug for Tileset<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tileset {:?}", self.name())
    }
}

impl fmt::Debug for Tile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tile {} of {:?}", self.number, self.tileset.name())
    }
}

use std::fmt;
use std::time::Duration;

use super::data::{Data, Home};
use super::grid::Orientation;
use super::object::Object;
use super::shared;
use super::sprite::{self, Flips, Placing, Sprite};
use crate::format::map::{Look, PictureRecord, TileRecord, TilesetRecord, tileset_flag};
use crate::format::sheet::Step;
use crate::format::{F32, Payload, Span, U64};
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

    /// The red, green and blue that Tiled shows as clear. See [`Sprite::color_key`].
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
        let has_own_picture = || tile.record().is_some_and(|(it, _)| it.picture.texture.count > 0);
        (number < self.record.tile_count.get() || has_own_picture()).then_some(tile)
    }

    /// The tiles that have a picture of their own, a kind, properties, shapes or an animation, by number.
    pub fn described_tiles(&self) -> impl ExactSizeIterator<Item = Tile<'a>> + Clone + use<'a> {
        let tileset = *self;
        self.records().0.iter().map(move |record| Tile { tileset, number: record.number.get() })
    }

    /// With the payload that their spans point into.
    #[inline]
    fn records(&self) -> (&'a [TileRecord], Payload<'a>) {
        if self.shared_key().is_none() {
            return (self.data.payload.items(self.record.tiles), self.data.payload);
        }
        let payload = Payload(self.shared_tiles().unwrap_or_default());
        (shared::records(payload), payload)
    }

    /// If its described tiles are stored apart from the map: a hash of them.
    #[inline]
    pub fn shared_key(&self) -> Option<u64> {
        let key: U64 = zerocopy::transmute!(self.record.tiles);
        (self.record.flags & tileset_flag::SHARED_TILES != 0).then_some(key.get())
    }

    /// Those tiles as they are stored.
    pub fn shared_tiles(&self) -> Option<&'a [u8]> {
        match self.data.home {
            Home::Pack(asset) => Some(shared::find(asset.layer.shared_tiles(), self.shared_key()?)?.1),
            Home::Loose(all) => Some(all.get(self.index)?.as_ref()?.bytes()),
        }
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
        let (payload, kind) = self.part(|it| it.kind);
        payload.text(kind)
    }

    /// The name of the texture that it is cut from, or that it is.
    pub fn texture_name(&self) -> Option<&'a str> {
        self.picture_data().payload.optional_text(self.picture().texture)
    }

    /// Its rectangle in that picture, as the editor has it. To draw it, use a [`Sprite`].
    pub fn source(&self) -> Rect {
        sprite::rect(self.picture().source)
    }

    /// It alone, at its own size with its top left corner at 0, 0. Fails if its texture is missing.
    pub fn sprite(&self) -> Result<Option<Sprite<'a>>> {
        let source = self.source();
        self.placed(Placing::over(source, Rect { x: 0.0, y: 0.0, ..source }))
    }

    pub(super) fn placed(&self, placing: Placing) -> Result<Option<Sprite<'a>>> {
        placing.sprite(&self.picture_data(), &self.picture())
    }

    /// With the payload that has its texture's name.
    fn picture_data(&self) -> Data<'a> {
        let (data, has_own) = (self.tileset.data, self.tileset.record.tile_count == 0);
        if has_own { Data { payload: self.tileset.records().1, ..data } } else { data }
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

    /// The tile that its animation shows after this time, or itself if it has none. A frame of 0 ms ends it.
    #[must_use]
    pub fn at(&self, elapsed: Duration) -> Self {
        let steps = self.steps();
        let Some(last) = steps.last() else { return *self };
        let ms = elapsed.as_millis();
        let halt = self.animation().position(|(_, time)| time.is_zero());
        let shown = match halt {
            Some(halt) => steps[..halt].partition_point(|step| u128::from(step.end_ms.get()) <= ms),
            None => {
                let ms = ms % u128::from(last.end_ms.get().max(1));
                steps.partition_point(|step| u128::from(step.end_ms.get()) <= ms)
            }
        };
        Self { number: steps.get(shown).unwrap_or(last).frame.get(), ..*self }
    }

    /// Its collision shapes, from its top left corner.
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = Object<'a>> + Clone + use<'a> {
        let (payload, shapes) = self.part(|it| it.shapes);
        let data = Data { payload, ..self.tileset.data };
        payload.items(shapes).iter().map(move |record| Object { data, layer: None, record })
    }

    /// Its properties. LDtk's custom data is `data`, and its enum tags are the list `tags`.
    pub fn properties(&self) -> impl ExactSizeIterator<Item = Property<'a>> + Clone + use<'a> {
        let (payload, properties) = self.part(|it| it.properties);
        Property::all(payload, properties)
    }

    /// The value of the property with this name.
    pub fn property(&self, name: &str) -> Option<Value<'a>> {
        let (payload, properties) = self.part(|it| it.properties);
        Property::find(payload, properties, name)
    }

    /// Its picture, as it is stored.
    pub fn picture(&self) -> PictureRecord {
        let set = self.tileset.record;
        if set.tile_count == 0 {
            return self.record().map(|(it, _)| it.picture).unwrap_or_default();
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
        let (payload, steps) = self.part(|it| it.animation);
        payload.items(steps)
    }

    fn part(&self, span: fn(&TileRecord) -> Span) -> (Payload<'a>, Span) {
        self.record().map_or((Payload(&[]), Span::default()), |(record, payload)| (payload, span(record)))
    }

    fn record(&self) -> Option<(&'a TileRecord, Payload<'a>)> {
        let (records, payload) = self.tileset.records();
        let at = records.binary_search_by_key(&self.number, |record| record.number.get()).ok()?;
        Some((&records[at], payload))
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

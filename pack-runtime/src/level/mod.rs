//! Views of a parsed level.

mod entity;
mod layer;
mod value;

use std::fmt;

pub use entity::{Entity, Property};
pub use layer::LevelLayer;
pub use value::{Class, List, Value};
use zerocopy::FromBytes;

use crate::format::Payload;
use crate::format::level::{
    EntityRecord, HAS_PAR, LayerRecord, LevelExtras, LevelHeader, Point, PropertyRecord, Span,
};
use crate::identity::Identity;
use crate::{Asset, LevelId};

/// A grid of tiles with entities and ropes on it. Positions count from 0 at the top left.
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// let level = pack.level(0)?;
/// let is_wall = level.tile(0, 0) == Some("wall");
/// for entity in level.entities() {
///     println!("{} at {},{}", entity.kind(), entity.x(), entity.y());
/// }
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Level<'a> {
    /// `None` only inside the packer, for a level that is not in a pack yet.
    asset: Option<Asset<'a>>,
    header: &'a LevelHeader,
    payload: Payload<'a>,
}

/// A chain of cells, from one end of a rope to the other.
#[derive(Clone, Copy, Debug)]
pub struct Rope<'a>(&'a [Point]);

impl<'a> Level<'a> {
    pub(crate) fn new(asset: Asset<'a>) -> Self {
        let is_raw = asset.encoding() == crate::Encoding::Raw;
        let bytes = asset.stored_bytes().ok();
        Self { asset: Some(asset), ..Self::from_payload(bytes.filter(|_| is_raw).unwrap_or_default()) }
    }

    /// Reads a level that is in no pack. Its [`name`](Self::name) is empty.
    pub fn from_payload(bytes: &'a [u8]) -> Self {
        static EMPTY: LevelHeader = zerocopy::transmute!([0_u8; size_of::<LevelHeader>()]);
        let header = LevelHeader::ref_from_prefix(bytes).map_or(&EMPTY, |(header, _)| header);
        Self { asset: None, header, payload: Payload(bytes) }
    }

    /// Whether the header's own spans lie within the payload. Takes constant time.
    pub(crate) fn is_in_bounds(&self) -> bool {
        let (header, bytes) = (self.header, self.payload.0);
        let byte_spans =
            [header.id, header.title, header.author, header.rules, header.solution, header.tiles];
        header.header_size.get() as usize >= size_of::<LevelHeader>()
            && header.tiles.count.get() == self.width() * self.height()
            && byte_spans.iter().all(|span| span.items::<u8>(bytes).is_some())
            && [header.former_ids, header.tile_names, header.ropes]
                .iter()
                .all(|span| span.items::<Span>(bytes).is_some())
            && header.entities.items::<EntityRecord>(bytes).is_some()
    }

    /// Whether every tile has a name, and every entity and rope is on the grid.
    pub(crate) fn is_consistent(&self) -> bool {
        let on_grid = |(x, y)| x < self.width() && y < self.height();
        let tile_names = self.tile_names().len();
        // Spans may overlap, so their total is bounded before it is walked.
        let rope_points: u64 = self.ropes().map(|rope| rope.points().len() as u64).sum();
        self.is_in_bounds()
            && self.tile_codes().iter().all(|&code| usize::from(code) < tile_names)
            && self.entities().all(|entity| on_grid((entity.x(), entity.y())))
            && self.are_extras_consistent()
            && rope_points <= self.payload.0.len() as u64
            && self.ropes().flat_map(|rope| rope.points()).all(on_grid)
    }

    fn are_extras_consistent(&self) -> bool {
        let (extras, bytes, cells) = (self.extras(), self.payload.0, self.tile_codes().len());
        extras.properties.items::<PropertyRecord>(bytes).is_some()
            && extras.layers.items::<LayerRecord>(bytes).is_some()
            && [extras.collection, extras.credit].iter().all(|span| span.text(bytes).is_some())
            && self.layers().len().saturating_mul(cells) <= bytes.len()
            && self.layers().all(|layer| layer.is_whole(cells))
    }

    /// All empty if the header ends before them.
    fn extras(&self) -> LevelExtras {
        let rest = self.payload.0.get(size_of::<LevelHeader>()..self.header.header_size.get() as usize);
        LevelExtras::read_from_prefix(rest.unwrap_or_default()).map(|(extras, _)| extras).unwrap_or_default()
    }

    /// How and where it is stored, and which pack it came from.
    pub fn asset(&self) -> Option<Asset<'a>> {
        self.asset
    }

    /// Its index, which changes when levels are inserted. Key saves by [`id`](Self::id).
    pub fn index(&self) -> LevelId {
        LevelId::new(self.asset.map_or(0, |asset| asset.index()))
    }

    /// Its file and its place there, such as `world1.lvl#first-door` or `microban.xsb#12`.
    pub fn name(&self) -> &'a str {
        self.asset.map_or("", |asset| asset.name())
    }

    /// Its identity: unique in the pack, and independent of its title, file and position.
    pub fn id(&self) -> &'a str {
        self.payload.text(self.header.id)
    }

    /// The ids that it had before, from its `was:` lines.
    pub fn former_ids(&self) -> impl ExactSizeIterator<Item = &'a str> + Clone + use<'a> {
        self.payload.texts(self.header.former_ids)
    }

    pub(crate) fn identity(&self) -> Identity<'a> {
        let LevelHeader { id, former_ids, gameplay_hash, .. } = *self.header;
        Identity {
            asset: self.asset,
            payload: self.payload,
            id,
            former_ids,
            gameplay_hash: gameplay_hash.get(),
        }
    }

    /// Its title, which is its id unless the author gave one.
    pub fn title(&self) -> &'a str {
        self.payload.text(self.header.title)
    }

    /// Its author, if the source names one.
    pub fn author(&self) -> Option<&'a str> {
        self.payload.optional_text(self.header.author)
    }

    /// The name of the collection that its file holds, if the file gives one.
    pub fn collection(&self) -> Option<&'a str> {
        self.payload.optional_text(self.extras().collection)
    }

    /// Whom that collection is owed to, if the file says.
    pub fn credit(&self) -> Option<&'a str> {
        self.payload.optional_text(self.extras().credit)
    }

    /// Its properties in declared order, defaults filled in.
    pub fn properties(&self) -> impl ExactSizeIterator<Item = Property<'a>> + Clone + use<'a> {
        let payload = self.payload;
        payload.items(self.extras().properties).iter().map(move |record| Property { record, payload })
    }

    /// The value of the property with this name.
    pub fn property(&self, name: &str) -> Option<Value<'a>> {
        self.properties().find(|property| property.name() == name).map(|property| property.value())
    }

    /// Its further grids, in declared order.
    pub fn layers(&self) -> impl ExactSizeIterator<Item = LevelLayer<'a>> + Clone + use<'a> {
        let (payload, width) = (self.payload, self.width());
        payload.items(self.extras().layers).iter().map(move |record| LevelLayer { record, payload, width })
    }

    /// The layer with this name, if this level has it.
    pub fn layer(&self, name: &str) -> Option<LevelLayer<'a>> {
        self.layers().find(|layer| layer.name() == name)
    }

    /// The name of the rules that it is played by, or `none`.
    pub fn rules(&self) -> &'a str {
        self.payload.text(self.header.rules)
    }

    /// The least number of moves that wins, as the author states it.
    pub fn par(&self) -> Option<u32> {
        (self.header.flags.get() & HAS_PAR != 0).then(|| self.header.par.get())
    }

    /// The author's solution, in the letters `udlr`.
    pub fn solution(&self) -> Option<&'a str> {
        self.payload.optional_text(self.header.solution)
    }

    /// A hash of the rules, tiles, entities, ropes and layers. Ids, titles, properties, par and solutions
    /// don't change it.
    pub fn gameplay_hash(&self) -> u64 {
        self.header.gameplay_hash.get()
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.header.width.get().into()
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.header.height.get().into()
    }

    /// The name of the tile in a cell, such as `wall`, or `None` off the grid.
    pub fn tile(&self, x: u32, y: u32) -> Option<&'a str> {
        if x >= self.width() || y >= self.height() {
            return None;
        }
        let code = *self.tile_codes().get((y * self.width() + x) as usize)?;
        self.payload.items::<Span>(self.header.tile_names).get(usize::from(code))?.text(self.payload.0)
    }

    /// The whole grid, row by row, as positions in [`tile_names`](Self::tile_names).
    pub fn tile_codes(&self) -> &'a [u8] {
        self.payload.items(self.header.tiles)
    }

    /// The tiles that this level uses. Their order differs from level to level.
    pub fn tile_names(&self) -> impl ExactSizeIterator<Item = &'a str> + Clone + use<'a> {
        self.payload.texts(self.header.tile_names)
    }

    /// The entities, by row and then by column.
    pub fn entities(&self) -> impl ExactSizeIterator<Item = Entity<'a>> + Clone + use<'a> {
        let payload = self.payload;
        payload.items(self.header.entities).iter().map(move |record| Entity { record, payload, object: None })
    }

    /// The entity with this `id`, which is what a [`Value::Ref`] holds. Searches through the entities.
    pub fn find_entity(&self, id: &str) -> Option<Entity<'a>> {
        self.entities().find(|entity| entity.id() == Some(id))
    }

    /// The ropes, in the author's order.
    pub fn ropes(&self) -> impl ExactSizeIterator<Item = Rope<'a>> + Clone + use<'a> {
        let payload = self.payload;
        payload.items(self.header.ropes).iter().map(move |&points| Rope(payload.items(points)))
    }
}

impl<'a> Rope<'a> {
    /// Each cell as `(x, y)`, ends included.
    pub fn points(
        &self,
    ) -> impl ExactSizeIterator<Item = (u32, u32)> + DoubleEndedIterator + Clone + use<'a> {
        self.0.iter().map(|point| (point.x.get().into(), point.y.get().into()))
    }
}

impl fmt::Debug for Level<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "level {:?} ({}×{})", self.id(), self.width(), self.height())
    }
}

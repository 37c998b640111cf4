//! Whether a map's payload agrees with itself.

use super::Map;
use super::data::Home;
use super::layer::Layer;
use super::object::Object;
use super::shared;
use super::tileset::{Tile, Tileset};
use crate::format::map::{
    GroupRecord, LayerRecord, Look, MAX_VALUE_DEPTH, MapHeader, NeighbourRecord, ObjectRecord, Run,
    TilesetRecord,
};
use crate::format::{Span, U32};
use crate::{Property, Value};

/// Parts may be shared, so a small payload could stand for more than any program can go through. This many are
/// allowed for each of its bytes, counting a part as often as it is met.
const PARTS_PER_BYTE: usize = 8;
const TEXT_BYTES_PER_PART: usize = 32;

struct Walk<'a> {
    bytes: &'a [u8],
    looks: usize,
    left: usize,
}

impl Map<'_> {
    /// Whether the header's own spans lie within the payload. It takes time only with its tilesets' number.
    pub(crate) fn is_in_bounds(&self) -> bool {
        let (header, bytes) = (self.data.header, self.data.payload.0);
        header.header_size.get() as usize >= size_of::<MapHeader>()
            && [header.id, header.kind, header.world].iter().all(|span| span.items::<u8>(bytes).is_some())
            && header.former_ids.items::<Span>(bytes).is_some()
            && header.neighbours.items::<NeighbourRecord>(bytes).is_some()
            && header.tilesets.items::<TilesetRecord>(bytes).is_some()
            && header.layers.items::<LayerRecord>(bytes).is_some()
            && header.groups.items::<GroupRecord>(bytes).is_some()
            && header.looks.items::<Look>(bytes).is_some()
            && self.tilesets().all(|set| set.shared_key().is_none() || set.shared_tiles().is_some())
    }

    /// Whether all its parts lie within its payload and agree. It takes time with their number.
    pub fn is_consistent(&self) -> bool {
        let (bytes, looks) = (self.data.payload.0, self.data.payload.items::<Look>(self.data.header.looks));
        let mut walk = Walk { bytes, looks: looks.len(), left: bytes.len().saturating_mul(PARTS_PER_BYTE) };
        self.is_in_bounds()
            && walk.texts(self.former_ids().chain(self.neighbours().map(|it| it.name())))
            && walk.properties(self.properties())
            && self
                .groups()
                .all(|group| walk.texts([group.name(), group.kind()]) && walk.properties(group.properties()))
            && self.tilesets().all(|tileset| walk.tileset(tileset))
            && looks.iter().all(|look| exists(Tileset::tile_of(self.data, look)))
            && self.layers().all(|layer| walk.layer(layer))
    }
}

/// Many maps may have the same, so the answer is kept.
fn are_shared_tiles_consistent(tileset: Tileset, key: u64) -> bool {
    let walk = |bytes: &[u8]| {
        Walk { bytes: &[], looks: 0, left: bytes.len().saturating_mul(PARTS_PER_BYTE) }.tiles(tileset)
    };
    match tileset.data.home {
        Home::Pack(asset) => shared::find(asset.layer.shared_tiles(), key).is_some_and(|(at, bytes)| {
            let known = &asset.layer.consistent_tiles;
            if !known.has(at) && walk(bytes) {
                known.add(at);
            }
            known.has(at)
        }),
        Home::Loose(all) => (all.get(tileset.index()).and_then(Option::as_ref))
            .is_some_and(|tiles| *tiles.is_consistent.get_or_init(|| walk(tiles.bytes()))),
    }
}

fn exists(tile: Tile) -> bool {
    tile.tileset().tile(tile.number()).is_some()
}

impl<'a> Walk<'a> {
    fn spend(&mut self, amount: usize) -> bool {
        self.left = self.left.saturating_sub(amount.saturating_add(1));
        self.left > 0
    }

    fn texts(&mut self, texts: impl IntoIterator<Item = &'a str>) -> bool {
        texts.into_iter().all(|text| self.spend(text.len() / TEXT_BYTES_PER_PART))
    }

    fn properties(&mut self, mut properties: impl Iterator<Item = Property<'a>>) -> bool {
        properties.all(|property| self.value(property.name(), property.value(), 0))
    }

    fn value(&mut self, name: &'a str, value: Value<'a>, depth: usize) -> bool {
        let more = match value {
            Value::Class(class) => class.name(),
            Value::RemoteRef { map, .. } => map,
            _ => "",
        };
        depth <= MAX_VALUE_DEPTH
            && self.texts([name, more, value.as_str().unwrap_or_default()])
            && value.inner().all(|(name, inner)| self.value(name, inner, depth + 1))
    }

    fn tileset(&mut self, tileset: Tileset<'a>) -> bool {
        self.texts([tileset.name(), tileset.kind(), tileset.texture_name().unwrap_or_default()])
            && self.properties(tileset.properties())
            && match tileset.shared_key() {
                Some(key) => are_shared_tiles_consistent(tileset, key),
                None => self.tiles(tileset),
            }
    }

    fn tiles(&mut self, tileset: Tileset<'a>) -> bool {
        tileset.described_tiles().all(|tile| {
            self.texts([tile.kind(), tile.texture_name().unwrap_or_default()])
                && self.spend(tile.animation().len())
                && self.properties(tile.properties())
                && tile.shapes().all(|shape| self.object(shape))
        }) && tileset.described_tiles().is_sorted_by(|a, b| a.number() < b.number())
    }

    fn layer(&mut self, layer: Layer<'a>) -> bool {
        let record = layer.record;
        self.texts([layer.name(), layer.kind(), layer.texture_name().unwrap_or_default()])
            && self.texts(layer.value_kinds().map(|kind| kind.name))
            && self.properties(layer.properties())
            && record.values.items::<U32>(self.bytes).is_some_and(|values| self.spend(values.len()))
            && record.objects.items::<ObjectRecord>(self.bytes).is_some()
            && layer.objects().all(|object| self.object(object))
            && layer.object_order().len() <= layer.objects().len()
            && record
                .planes
                .items::<Span>(self.bytes)
                .is_some_and(|planes| planes.iter().all(|&plane| self.plane(plane)))
    }

    fn plane(&mut self, plane: Span) -> bool {
        let Some(runs) = plane.items::<Run>(self.bytes) else { return false };
        let end = |run: &Run| i64::from(run.x.get()) + i64::from(run.cells.count.get());
        self.spend(runs.len())
            && runs.is_sorted_by(|a, b| (a.y, end(a)) <= (b.y, b.x.get().into()))
            && runs.iter().all(|run| {
                run.cells.items::<U32>(self.bytes).is_some_and(|cells| {
                    self.spend(cells.len()) && cells.iter().all(|cell| cell.get() as usize <= self.looks)
                })
            })
    }

    fn object(&mut self, object: Object<'a>) -> bool {
        object.record.look.get() as usize <= self.looks
            && self.texts([object.id(), object.name(), object.kind(), object.text().unwrap_or_default()])
            && self.texts(object.picture_name())
            && self.texts(object.tags())
            && self.spend(object.points().len())
            && self.properties(object.properties().chain(object.text_style()))
    }
}

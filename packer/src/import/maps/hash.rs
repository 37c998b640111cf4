//! A map's gameplay hash. Saves hold it, so each part is spelt out to stay the same from release to release.

use std::collections::BTreeMap;

use pack_runtime::map::{Flips, Layer, Object, Tile, Tileset};
use pack_runtime::{Map, Property, Value};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64, xxh3_64_with_seed};
use zerocopy::IntoBytes;

pub fn gameplay_hash(map: Map) -> u64 {
    let tilesets: Vec<_> =
        map.tilesets().map(|set| (xxh3_64(set.name().as_bytes()), described(set))).collect();
    let of_tile = |tile: Tile, flips: Flips, [x, y]: [i32; 2]| {
        let (name, described) = &tilesets[tile.tileset().index()];
        let numbers = [x.cast_unsigned(), y.cast_unsigned(), tile.number(), flips.bits().into()];
        xxh3_64_with_seed(numbers.as_bytes(), name ^ described.get(&tile.number()).unwrap_or(&0))
    };
    let mut hash = Digest(Xxh3Default::new());
    let has_any = |it: &Layer| it.tiles().next().is_some() || it.value_rows().len() + it.objects().len() > 0;
    for layer in map.layers().filter(has_any) {
        // A sum, since the order of drawing is no part of play.
        let tiles = layer
            .tiles()
            .map(|it| of_tile(it.tile(), it.flips(), [it.x(), it.y()]))
            .fold(0, u64::wrapping_add);
        hash.numbers(&[tiles, layer.value_rows().len() as u64]);
        hash.properties(layer.properties());
        layer.value_rows().for_each(|row| hash.0.update(Vec::from_iter(row).as_bytes()));
        for object in layer.objects() {
            hash.numbers(&[object.tile().map_or(0, |(tile, flips)| of_tile(tile, flips, [0; 2]))]);
            hash.object(object);
        }
    }
    hash.0.digest()
}

/// By number, for the tiles that have more than a picture and an animation.
fn described(tileset: Tileset) -> BTreeMap<u32, u64> {
    let digest = |tile: Tile| {
        let mut hash = Digest(Xxh3Default::new());
        hash.text(tile.kind());
        hash.properties(tile.properties());
        tile.shapes().for_each(|shape| hash.object(shape));
        (tile.number(), hash.0.digest())
    };
    tileset
        .described_tiles()
        .filter(|it| it.kind().len() + it.properties().len() + it.shapes().len() > 0)
        .map(digest)
        .collect()
}

struct Digest(Xxh3Default);

impl Digest {
    fn numbers(&mut self, numbers: &[u64]) {
        self.0.update(numbers.as_bytes());
    }

    fn text(&mut self, text: &str) {
        self.numbers(&[text.len() as u64]);
        self.0.update(text.as_bytes());
    }

    fn object(&mut self, object: Object) {
        self.numbers(&[object.uid(), object.shape() as u64, object.rotation().to_bits().into()]);
        self.text(object.kind());
        [object.position(), object.size()]
            .into_iter()
            .chain(object.points())
            .for_each(|pair| self.0.update(pair.as_bytes()));
        self.properties(object.properties());
    }

    fn properties<'a>(&mut self, all: impl Iterator<Item = Property<'a>>) {
        // The editors keep them in different orders.
        let mut all: Vec<Property> = all.collect();
        all.sort_by_key(Property::name);
        all.iter().for_each(|property| self.value(property.name(), property.value()));
    }

    fn value(&mut self, name: &str, value: Value) {
        self.text(name);
        self.text(value.as_str().unwrap_or_default());
        self.numbers(&[match value {
            Value::Bool(is_on) => is_on.into(),
            Value::Color(rgba) => u32::from_le_bytes(rgba).into(),
            Value::Cell(cell) => zerocopy::transmute!(cell),
            _ => value.as_f64().map_or(value.inner().count() as u64, f64::to_bits),
        }]);
        value.inner().for_each(|(name, inner)| self.value(name, inner));
    }
}

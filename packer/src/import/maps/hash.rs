//! A map's gameplay hash. Saves hold it, so each part is spelt out to stay the same from release to release.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use pack_runtime::map::{Flips, Layer, Object, Tile};
use pack_runtime::{Map, Property, Value};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64, xxh3_64_with_seed};
use zerocopy::IntoBytes;

use crate::import::note::{FieldValue, Note};

/// What the editor's file says of fields, and a payload doesn't. They go by name.
#[derive(Default)]
pub struct FieldUses {
    pub enums: HashSet<String>,
    /// Those that some object leaves at its default, and those that some object sets.
    pub unset: HashSet<String>,
    pub set: HashSet<String>,
}

/// The gameplay hash, and the note if the map's objects have fields.
pub fn hashes(map: Map, uses: &FieldUses) -> (u64, Option<Note>) {
    let names: Vec<_> = map.tilesets().map(|set| xxh3_64(set.name().as_bytes())).collect();
    let known = RefCell::new(HashMap::new());
    let of_tile = |tile: Tile, flips: Flips, [x, y]: [i32; 2]| {
        let index = tile.tileset().index();
        let seed = *known
            .borrow_mut()
            .entry((index, tile.number()))
            .or_insert_with(|| names[index] ^ described(tile));
        let numbers = [x.cast_unsigned(), y.cast_unsigned(), tile.number(), flips.bits().into()];
        xxh3_64_with_seed(numbers.as_bytes(), seed)
    };
    let has_any = |it: &Layer| it.tiles().next().is_some() || it.value_rows().len() + it.objects().len() > 0;
    // A sum, since the order of drawing is no part of play.
    let sum = |layer: Layer| {
        layer.tiles().map(|it| of_tile(it.tile(), it.flips(), [it.x(), it.y()])).fold(0, u64::wrapping_add)
    };
    let layers: Vec<(Layer, u64)> = map.layers().filter(has_any).map(|layer| (layer, sum(layer))).collect();
    let gameplay_hash = |is_kept: &dyn Fn(&str, &str) -> bool| {
        let mut hash = Digest(Xxh3Default::new());
        for &(layer, tiles) in &layers {
            hash.numbers(&[tiles, layer.value_rows().len() as u64]);
            hash.properties(layer.properties());
            layer.value_rows().for_each(|row| hash.0.update(Vec::from_iter(row).as_bytes()));
            for object in layer.objects() {
                hash.numbers(&[object.tile().map_or(0, |(tile, flips)| of_tile(tile, flips, [0; 2]))]);
                hash.object(object, is_kept);
            }
        }
        hash.0.digest()
    };
    let values =
        map.objects().flat_map(|object| object.properties().map(move |it| field_value(object, it, uses)));
    (gameplay_hash(&|_, _| true), Note::new(values, gameplay_hash))
}

fn field_value<'a>(object: Object<'a>, property: Property<'a>, uses: &FieldUses) -> FieldValue<'a> {
    let (name, value) = (property.name(), property.value());
    let mut hash = Digest(Xxh3Default::new());
    hash.value(name, value);
    let is_text = |value: Value| matches!(value, Value::String(_) | Value::Null);
    let is_all_text = is_text(value) || value.as_list().is_some_and(|list| list.iter().all(is_text));
    FieldValue {
        kind: object.kind(),
        name,
        uid: object.uid(),
        digest: hash.0.digest(),
        is_prose: is_all_text && !uses.enums.contains(name),
        is_default: uses.unset.contains(name) && !uses.set.contains(name),
    }
}

/// Zero unless the tile has more than a picture and an animation.
fn described(tile: Tile) -> u64 {
    if tile.kind().len() + tile.properties().len() + tile.shapes().len() == 0 {
        return 0;
    }
    let mut hash = Digest(Xxh3Default::new());
    hash.text(tile.kind());
    hash.properties(tile.properties());
    tile.shapes().for_each(|shape| hash.object(shape, &|_, _| true));
    hash.0.digest()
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

    fn object(&mut self, object: Object, is_kept: &dyn Fn(&str, &str) -> bool) {
        self.numbers(&[object.uid(), object.shape() as u64, object.rotation().to_bits().into()]);
        self.text(object.kind());
        [object.position(), object.size()]
            .into_iter()
            .chain(object.points())
            .for_each(|pair| self.0.update(pair.as_bytes()));
        self.properties(object.properties().filter(|it| is_kept(object.kind(), it.name())));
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

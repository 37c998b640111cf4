//! From a draft to a payload: its ids, what is worked out from the whole, and the check of its references.

use std::collections::HashSet;

use pack_runtime::format::Span;
use pack_runtime::format::map::{LayerRecord, Look, MapHeader, flip, value_type};
use pack_runtime::map::{Layer, Object};
use pack_runtime::{Map, Property, Value};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};
use zerocopy::{FromBytes, IntoBytes};

use super::draft::{Draft, Places};
use super::node::{Node, Result, point};
use crate::diagnostic::Diagnostic;
use crate::source::text::TextFile;

pub struct Finished {
    pub payload: Vec<u8>,
    pub places: Places,
}

pub fn finish(mut draft: Draft, usual_id: &str, at: &Node) -> Result<Finished> {
    let id = own_text(&draft, "mton_id", at)?;
    let id = Some(id.trim()).filter(|id| !id.is_empty()).unwrap_or(usual_id);
    let was = own_text(&draft, "mton_was", at)?;
    let mut former_ids: Vec<&str> =
        was.split([',', '\n']).map(str::trim).filter(|it| !it.is_empty() && *it != id).collect();
    let mut seen = HashSet::new();
    former_ids.retain(|id| seen.insert(*id));
    let former_ids: Vec<Span> = former_ids.into_iter().map(|id| draft.text(id)).collect();
    let Draft { mut parts, header, properties, tilesets, layers, groups, looks, cell_looks, places, .. } =
        draft;
    let mut header = MapHeader {
        header_size: (size_of::<MapHeader>() as u32).into(),
        id: parts.copied_text(id),
        former_ids: parts.items(&former_ids),
        properties: parts.items(&properties),
        tilesets: parts.items(&tilesets),
        layers: parts.items(&layers),
        groups: parts.items(&groups),
        looks: parts.items(&looks),
        ..header
    };
    let mut payload = parts.finish(&header);
    let map = Map::from_payload(&payload);
    if !map.is_consistent() {
        return Err(at.error(
            "its templates and tiles stand for too many properties and points once they are applied",
            "split it",
        ));
    }
    let (largest, shift) = reach(map, &cell_looks);
    header.gameplay_hash = gameplay_hash(map).into();
    payload[..size_of::<MapHeader>()].copy_from_slice(header.as_bytes());
    let stored = <[LayerRecord]>::mut_from_prefix_with_elems(
        &mut payload[header.layers.offset.get() as usize..],
        layers.len(),
    );
    for layer in stored.into_iter().flat_map(|(layers, _)| layers) {
        let [across, down] = [0, 1].map(|axis| largest[axis] - f32::from(layer.cell[axis].get()));
        layer.overhang = (across.max(down).max(0.0) + shift).into();
    }
    Ok(Finished { payload, places })
}

/// One of the properties that are for the packer, or nothing.
fn own_text(draft: &Draft, name: &str, at: &Node) -> Result<String> {
    match draft.properties.iter().find(|property| draft.text_at(property.name) == name) {
        Some(property) if property.value_type == value_type::STRING => {
            Ok(draft.text_at(zerocopy::transmute!(property.value)).to_owned())
        }
        Some(property) if property.value_type != value_type::NULL => {
            Err(at.error(format!("the property `{name}` is not a string"), "change its type to string"))
        }
        _ => Ok(String::new()),
    }
}

/// The greatest width and height of these tiles as they are drawn, and the furthest that any is shifted.
fn reach(map: Map, looks: &[Look]) -> ([f32; 2], f32) {
    let tilesets: Vec<_> = map.tilesets().collect();
    let (mut largest, mut shift) = ([0.0_f32; 2], 0.0_f32);
    for look in looks {
        let tileset = tilesets[look.tileset.get() as usize];
        // An animation may show any tile of its set, and none is larger than this.
        let size = tileset.tile_size().map(|side| side as f32);
        let size = match look.flips & (flip::DIAGONAL | flip::TURN_120) {
            0 => size,
            _ if map.grid().hex_side() == 0 => [size[0].max(size[1]); 2],
            _ => [size[0].hypot(size[1]); 2],
        };
        largest = [largest[0].max(size[0]), largest[1].max(size[1])];
        for axis in [0, 1] {
            shift = shift.max(tileset.offset()[axis].abs() + f32::from(look.offset[axis].get()));
        }
    }
    (largest, shift)
}

/// Saves hold this hash, so each part of it is spelt out to stay the same from release to release.
fn gameplay_hash(map: Map) -> u64 {
    let mut hash = Digest(Xxh3Default::new());
    let tilesets: Vec<u64> = map.tilesets().map(|tileset| xxh3_64(tileset.name().as_bytes())).collect();
    let has_any = |it: &Layer| it.tiles().next().is_some() || it.value_rows().len() + it.objects().len() > 0;
    for layer in map.layers().filter(has_any) {
        // A sum, since the order of drawing is no part of play.
        let tiles = layer.tiles().fold(0_u64, |sum, placed| {
            let (tile, place) = (placed.tile(), [placed.x(), placed.y()].map(i32::cast_unsigned));
            let numbers = [place[0], place[1], tile.number(), placed.flips().bits().into()];
            sum.wrapping_add(xxh3_64(numbers.as_bytes()).wrapping_mul(tilesets[tile.tileset().index()] | 1))
        });
        hash.numbers(&[tiles, layer.value_rows().len() as u64]);
        layer.value_rows().for_each(|row| hash.0.update(Vec::from_iter(row).as_bytes()));
        layer.objects().for_each(|object| hash.object(object));
    }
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

    fn object(&mut self, object: Object) {
        self.numbers(&[object.uid(), object.shape() as u64, object.rotation().to_bits().into()]);
        self.text(object.kind());
        [object.position(), object.size()]
            .into_iter()
            .chain(object.points())
            .for_each(|pair| self.0.update(pair.as_bytes()));
        // The editors keep properties in different orders.
        let mut properties: Vec<Property> = object.properties().collect();
        properties.sort_by_key(Property::name);
        properties.iter().for_each(|property| self.value(property.name(), property.value()));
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

impl Finished {
    /// `exists_in` tells whether another map, given by name, has an object.
    pub fn check_references(&self, file: &TextFile, exists_in: impl Fn(&str, &str) -> bool) -> Result<()> {
        let (map, places) = (Map::from_payload(&self.payload), &self.places);
        let is_gone = |value: Value| match value {
            Value::Ref(id) => !places.objects.contains_key(id),
            Value::RemoteRef { map, id } => !exists_in(map, id),
            _ => false,
        };
        let check =
            |properties: &mut dyn Iterator<Item = Property>, at: usize, owner: &dyn Fn() -> String| {
                let Some((name, id)) =
                    properties.filter_map(|it| Some((it.name(), first_that(it.value(), &is_gone)?))).next()
                else {
                    return Ok(());
                };
                let message = format!("`{name}` of {} refers to the object {id}, which is gone", owner());
                Err(point(
                    file,
                    at,
                    Diagnostic::error(message)
                        .with_help("choose another object for it in the editor, or unset it"),
                ))
            };
        check(&mut map.properties(), places.map, &|| "the map".to_owned())?;
        for (group, &at) in map.groups().zip(&places.groups) {
            check(&mut group.properties(), at, &|| format!("the group `{}`", group.name()))?;
        }
        for (layer, &at) in map.layers().zip(&places.layers) {
            check(&mut layer.properties(), at, &|| format!("the layer `{}`", layer.name()))?;
            for object in layer.objects() {
                let owner = || format!("the object {} in the layer `{}`", object.id(), layer.name());
                check(&mut object.properties(), places.objects[object.id()], &owner)?;
            }
        }
        Ok(())
    }
}

/// The text of the first value in this one that passes the test.
fn first_that<'a>(value: Value<'a>, test: &dyn Fn(Value) -> bool) -> Option<&'a str> {
    if test(value) { value.as_str() } else { value.inner().find_map(|(_, inner)| first_that(inner, test)) }
}

//! LDtk levels back to one project. It holds what the editor exports for games, and none of the editor's own
//! settings or rules, which a pack doesn't keep.

use std::collections::HashMap;
use std::io::Write;

use pack_runtime::format::F32;
use pack_runtime::format::map::SIDES;
use pack_runtime::map::{Contents, Layer, Object, Tileset};
use pack_runtime::{Map, Property, Value as Field};
use serde_json::{Value, json};

use super::links::path_to;
use crate::diagnostic::Failure;
use crate::inspect::json::{float_json, rgb};

struct Project<'a> {
    file: &'a str,
    /// By map name.
    iids: HashMap<&'a str, &'a str>,
    tilesets: Definitions,
    layers: Definitions,
    entities: Definitions,
}

/// Each is listed once, and its uid is its place.
#[derive(Default)]
struct Definitions {
    all: Vec<Value>,
    uids: HashMap<String, usize>,
}

pub fn write(file: &str, maps: &[Map], out: &mut dyn Write) -> Result<(), Failure> {
    maps.iter().filter_map(Map::asset).try_for_each(|asset| asset.verify())?;
    let iids = maps.iter().map(|map| (map.name(), map.id())).collect();
    let (tilesets, layers, entities) = Default::default();
    let mut project = Project { file, iids, tilesets, layers, entities };
    let world_of = |map: &Map| map.world_place().map_or("", |place| place.world).to_owned();
    let world = |maps: &[Map]| {
        let levels: Value = maps.iter().map(|&map| project.level(map)).collect();
        json!({"identifier": world_of(&maps[0]), "worldLayout": "Free", "levels": levels})
    };
    let mut maps = maps.to_vec();
    // A patch's new levels come last, whatever their world.
    let firsts: HashMap<String, usize> =
        maps.iter().enumerate().rev().map(|(at, map)| (world_of(map), at)).collect();
    maps.sort_by_cached_key(|map| firsts[&world_of(map)]);
    let worlds: Value = maps.chunk_by(|a, b| world_of(a) == world_of(b)).map(world).collect();
    let defs = json!({"layers": project.layers.all, "entities": project.entities.all, "tilesets": project.tilesets.all});
    let root = json!({"jsonVersion": "1.5.3", "defaultGridSize": maps[0].grid().cell_size()[0], "defs": defs, "worlds": worlds});
    Ok(writeln!(out, "{root:#}")?)
}

impl Definitions {
    fn uid(&mut self, mut definition: Value) -> usize {
        *self.uids.entry(definition.to_string()).or_insert_with(|| {
            definition["uid"] = self.all.len().into();
            self.all.push(definition);
            self.all.len() - 1
        })
    }
}

impl Project<'_> {
    fn level(&mut self, map: Map) -> Value {
        let neighbours = map.neighbours().filter_map(|it| {
            Some(json!({"levelIid": self.iids.get(it.name())?, "dir": SIDES[it.side() as usize]}))
        });
        let [x, y, depth] = map.header().world_position.map(|it| it.get());
        let mut level = json!({
            "identifier": map.name().rsplit(['#', '/']).next(), "iid": map.id(), "worldX": x, "worldY": y, "worldDepth": depth,
            "pxWid": map.bounds().width as u32, "pxHei": map.bounds().height as u32, "__bgColor": rgb(map.background()),
            "__neighbours": neighbours.collect::<Value>(), "fieldInstances": self.fields(map, map.properties()),
        });
        let mut layers = Vec::new();
        for layer in map.layers().rev() {
            let Some(texture) = layer.texture_name() else {
                layers.push(self.layer(map, layer));
                continue;
            };
            let (source, [x, y, width, height]) =
                (layer.record().picture.source.map(F32::get), layer.record().target.map(F32::get));
            level["bgRelPath"] = path_to(texture, self.file).into();
            level["bgPos"] = if layer.repeats()[0] { "Repeat" } else { "Cover" }.into();
            level["__bgPos"] = json!({"topLeftPx": [x, y], "scale": [width / source[2], height / source[3]], "cropRect": source});
        }
        level["layerInstances"] = layers.into();
        level
    }

    fn layer(&mut self, map: Map, layer: Layer) -> Value {
        let (side, [x, y], anchor) =
            (i64::from(layer.grid().cell_size()[0]), layer.offset(), layer.record().anchor.map(F32::get));
        let kinds = layer
            .value_kinds()
            .map(|it| json!({"value": it.value, "identifier": it.name, "color": rgb(it.color)}));
        let definition = json!({
            "identifier": layer.name(), "intGridValues": kinds.collect::<Value>(), "tilePivotX": anchor[0], "tilePivotY": anchor[1],
            "parallaxScaling": layer.scale() != 1.0, "parallaxFactorX": 1.0 - layer.parallax()[0], "parallaxFactorY": 1.0 - layer.parallax()[1],
        });
        let tiles = layer.tiles().map(|it| {
            let px = [(it.x(), it.offset()[0]), (it.y(), it.offset()[1])]
                .map(|(cell, by)| i64::from(cell) * side + i64::from(by));
            json!({"px": px, "t": it.tile().number(), "f": it.flips().bits(), "a": float_json(it.opacity())})
        });
        let type_name = match layer.contents() {
            Contents::Objects => "Entities",
            _ if layer.value_rows().len() > 0 => "IntGrid",
            _ => "Tiles",
        };
        json!({
            "__identifier": layer.name(), "__type": type_name, "layerDefUid": self.layers.uid(definition), "__gridSize": side,
            "__cWid": layer.record().value_columns.get(), "__cHei": layer.value_rows().len(), "visible": layer.is_visible(),
            "__opacity": float_json(layer.opacity()), "__pxTotalOffsetX": x, "__pxTotalOffsetY": y,
            "__tilesetDefUid": layer.tiles().next().map(|it| self.tileset(it.tile().tileset())),
            "intGridCsv": layer.value_rows().flatten().collect::<Value>(), "gridTiles": tiles.collect::<Value>(),
            "entityInstances": layer.objects().map(|it| self.entity(map, it)).collect::<Value>(),
        })
    }

    fn tileset(&mut self, set: Tileset) -> usize {
        let (mut data, mut tags) = (Vec::new(), Vec::new());
        for tile in set.described_tiles() {
            data.extend(
                tile.property("data").map(|it| json!({"tileId": tile.number(), "data": it.as_str()})),
            );
            let own = tile.property("tags").into_iter().flat_map(Field::inner);
            tags.extend(own.map(|(_, tag)| json!({"enumValueId": tag.as_str(), "tileIds": [tile.number()]})));
        }
        let [width, height] = set.record().picture.size.map(|side| side.get());
        self.tilesets.uid(json!({
            "identifier": set.name(), "relPath": set.texture_name().map(|it| path_to(it, self.file)), "pxWid": width, "pxHei": height,
            "tileGridSize": set.tile_size()[0], "spacing": set.spacing(), "padding": set.margin(),
            "__cWid": set.columns(), "__cHei": set.record().tile_count.get() / set.columns().max(1), "customData": data, "enumTags": tags,
        }))
    }

    fn rectangle(&mut self, texture: &str, size: [u32; 2], [x, y, width, height]: [f64; 4]) -> Value {
        let path = Some(path_to(texture, self.file)).filter(|_| !texture.is_empty());
        let uid = self.tilesets.uid(json!({"relPath": path, "pxWid": size[0], "pxHei": size[1]}));
        json!({"tilesetUid": uid, "x": x, "y": y, "w": width, "h": height})
    }

    fn entity(&mut self, map: Map, object: Object) -> Value {
        let borders = object.picture_borders().map(|[left, top, right, bottom]| [top, right, bottom, left]);
        let mode = object.picture().map(|it| match [it.target[2].get(), it.target[3].get()] {
            _ if borders.is_some() => "NineSlice",
            drawn if drawn == object.size() => "Stretch",
            _ if it.target[2..] == it.picture.source[2..] => "FullSizeUncropped",
            _ => "FitInside",
        });
        let tile = object.picture_name().zip(object.picture()).map(|(texture, it)| {
            self.rectangle(
                texture,
                it.picture.size.map(|side| side.get()),
                it.picture.source.map(|side| side.get().into()),
            )
        });
        let definition = json!({"identifier": object.kind(), "tileRenderMode": mode, "nineSliceBorders": borders, "tileOpacity": float_json(object.opacity())});
        json!({
            "__identifier": object.kind(), "iid": object.id(), "defUid": self.entities.uid(definition),
            "px": object.position().map(float_json), "width": object.size()[0], "height": object.size()[1],
            "__pivot": object.pivot().map(float_json), "__tags": object.tags().collect::<Value>(), "__tile": tile,
            "fieldInstances": self.fields(map, object.properties()),
        })
    }

    fn fields<'a>(&mut self, map: Map, all: impl Iterator<Item = Property<'a>>) -> Value {
        let field = |property: Property| {
            let (type_name, value) = match property.value() {
                Field::List(list) => {
                    let items: Vec<_> = list.iter().map(|item| self.value(map, item)).collect();
                    let item_type =
                        items.iter().find(|(_, value)| !value.is_null()).map_or("String", |(name, _)| name);
                    (format!("Array<{item_type}>"), items.into_iter().map(|(_, value)| value).collect())
                }
                plain => {
                    let (name, value) = self.value(map, plain);
                    (name.to_owned(), value)
                }
            };
            json!({"__identifier": property.name(), "__type": type_name, "__value": value})
        };
        all.map(field).collect()
    }

    fn value(&mut self, map: Map, field: Field) -> (&'static str, Value) {
        match field {
            Field::Bool(is_on) => ("Bool", is_on.into()),
            Field::Signed(number) => ("Int", number.into()),
            Field::Double(number) => ("Float", number.into()),
            Field::Color(rgba) => ("Color", rgb(rgba).into()),
            Field::File(path) => ("FilePath", path.into()),
            Field::Cell([x, y]) => ("Point", json!({"cx": x, "cy": y})),
            Field::Ref(id) => ("EntityRef", json!({"entityIid": id, "levelIid": map.id()})),
            Field::RemoteRef { map, id } => {
                ("EntityRef", json!({"entityIid": id, "levelIid": self.iids.get(map)}))
            }
            Field::Class(tile) => {
                let sides = ["x", "y", "width", "height"]
                    .map(|side| tile.member(side).and_then(Field::as_f64).unwrap_or(0.0));
                (
                    "Tile",
                    self.rectangle(
                        tile.member("texture").and_then(Field::as_str).unwrap_or_default(),
                        [0; 2],
                        sides,
                    ),
                )
            }
            other => ("String", other.as_str().into()),
        }
    }
}

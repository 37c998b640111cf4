//! Whether two payloads say the same, however their parts are laid out.

use level_tools::payload::{encode, to_owned};
use pack_runtime::format::map::{MapHeader, PictureRecord};
use pack_runtime::map::{Layer, Object, Tileset};
use pack_runtime::{Kind, Level, Map, Property, Value};
use xxhash_rust::xxh3::Xxh3Default;
use zerocopy::{Immutable, IntoBytes};

pub fn have_same_contents(kind: Kind, ours: &[u8], theirs: &[u8]) -> bool {
    let level = |bytes| to_owned(&Level::from_payload(bytes)).map(|level| encode(&level));
    let map = |bytes| Some(Map::from_payload(bytes)).filter(Map::is_consistent).map(digest);
    ours == theirs
        || kind == Kind::Level && level(ours).is_some_and(|ours| Some(ours) == level(theirs))
        || kind == Kind::Map && map(ours).is_some_and(|ours| Some(ours) == map(theirs))
}

/// Of all that a game can read from it.
fn digest(map: Map) -> u128 {
    let (
        mut all,
        MapHeader { size, cell, extent, pixel_size, background, parallax_origin, world_position, .. },
    ) = (Digest(Xxh3Default::new()), map.header());
    all.add(&[map.header().orientation, map.header().flags])
        .add(&map.header().hex_side)
        .add(&map.gameplay_hash());
    all.add(size)
        .add(cell)
        .add(extent)
        .add(pixel_size)
        .add(background)
        .add(parallax_origin)
        .add(world_position);
    all.texts([map.id(), map.kind(), map.world_place().map_or("", |it| it.world)]).texts(map.former_ids());
    map.neighbours().for_each(|it| _ = all.add(it.name()).add(&(it.side() as u8)));
    map.groups().for_each(|it| _ = all.texts([it.name(), it.kind()]).properties(it.properties()));
    map.tilesets().for_each(|tileset| all.tileset(tileset));
    map.layers().for_each(|layer| all.layer(layer));
    all.properties(map.properties()).0.digest128()
}

struct Digest(Xxh3Default);

impl Digest {
    fn add(&mut self, part: &(impl IntoBytes + Immutable + ?Sized)) -> &mut Self {
        self.0.update(size_of_val(part).as_bytes());
        self.0.update(part.as_bytes());
        self
    }

    fn texts<'a>(&mut self, texts: impl IntoIterator<Item = &'a str>) -> &mut Self {
        texts.into_iter().fold(self, |all, text| all.add(text)).add(&u8::MAX)
    }

    fn properties<'a>(&mut self, properties: impl Iterator<Item = Property<'a>>) -> &mut Self {
        properties.fold(self, |all, it| all.add(it.type_name()).value(it.name(), it.value())).add(&u8::MAX)
    }

    fn value(&mut self, name: &str, value: Value) -> &mut Self {
        match value {
            Value::List(_) => self.add(name),
            Value::Class(class) => self.texts([name, class.name()]),
            plain => self.texts([name, &format!("{plain:?}")]),
        };
        value.inner().fold(self, |all, (name, inner)| all.value(name, inner)).add(&u8::MAX)
    }

    fn picture(&mut self, texture: Option<&str>, picture: PictureRecord) -> &mut Self {
        self.texts(texture).add(&PictureRecord { texture: Default::default(), ..picture })
    }

    fn tileset(&mut self, set: Tileset) {
        let record = set.record();
        self.texts([set.name(), set.kind()])
            .picture(set.texture_name(), record.picture)
            .properties(set.properties());
        self.add(&[record.columns, record.tile_count])
            .add(&[record.margin, record.spacing])
            .add(&record.offset)
            .add(&record.flags);
        for tile in set.described_tiles() {
            self.add(&tile.number())
                .add(tile.kind())
                .picture(tile.texture_name(), tile.picture())
                .properties(tile.properties());
            tile.animation().for_each(|(frame, time)| _ = self.add(&frame.number()).add(&time.as_millis()));
            tile.shapes().for_each(|shape| self.object(shape));
        }
    }

    fn layer(&mut self, layer: Layer) {
        let record = layer.record();
        self.texts([layer.name(), layer.kind()])
            .picture(layer.texture_name(), record.picture)
            .properties(layer.properties());
        self.add(&[record.contents, record.flags]).add(&record.cell).add(&record.tint).add(&record.opacity);
        self.add(&[record.offset, record.parallax, record.anchor]).add(&record.target);
        layer.tiles().for_each(|it| _ = self.add(&[it.x(), it.y()]).add(it.record()));
        layer.value_rows().for_each(|row| _ = self.add(&*Vec::from_iter(row)));
        layer.value_kinds().for_each(|it| _ = self.add(&it.value).add(it.name).add(&it.color));
        layer.objects().for_each(|object| self.object(object));
    }

    fn object(&mut self, object: Object) {
        let tile =
            object.tile().map(|(it, flips)| [it.tileset().index() as u32, it.number(), flips.bits().into()]);
        self.texts([object.id(), object.name(), object.kind()]).texts(object.text()).texts(object.tags());
        self.add(&[object.position(), object.size(), object.pivot(), [object.rotation(), object.opacity()]]);
        self.add(&[object.shape() as u8, object.is_visible().into()])
            .add(tile.as_slice())
            .add(&*Vec::from_iter(object.points()));
        object
            .picture()
            .into_iter()
            .for_each(|it| _ = self.picture(object.picture_name(), it.picture).add(&it.target));
        self.properties(object.properties()).properties(object.text_style());
    }
}

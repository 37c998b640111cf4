//! Whether two payloads say the same, however their parts are laid out.

use level_tools::payload::{encode, to_owned};
use pack_runtime::format::map::{MapHeader, PictureRecord, tileset_flag};
use pack_runtime::map::{Layer, Object, Tileset};
use pack_runtime::{Asset, Level, Map, Property, Value, View};
use xxhash_rust::xxh3::Xxh3Default;
use zerocopy::{Immutable, IntoBytes};

/// `map` is `ours` as a map, with its tilesets' tiles. It is read only if `theirs` is one.
pub fn have_same_contents(ours: &[u8], map: Map, theirs: Asset) -> bool {
    let level = |level| to_owned(&level).map(|level| encode(&level));
    theirs.checked_bytes().is_ok_and(|theirs| ours == theirs)
        || match theirs.view() {
            Ok(View::Level(theirs)) => {
                level(theirs).is_some_and(|it| Some(it) == level(Level::from_payload(ours)))
            }
            Ok(View::Map(theirs)) => are_same_maps([map, theirs]),
            _ => false,
        }
}

fn are_same_maps(maps @ [ours, theirs]: [Map; 2]) -> bool {
    let have_same_tiles = |(ours, theirs): (Tileset, Tileset)| {
        ours.shared_key().is_some() && ours.shared_key() == theirs.shared_key()
            || tiles(ours) == tiles(theirs)
    };
    maps.iter().all(Map::is_consistent)
        && digest(ours) == digest(theirs)
        && ours.tilesets().zip(theirs.tilesets()).all(have_same_tiles)
}

fn tiles(set: Tileset) -> u128 {
    let mut all = Digest(Xxh3Default::new());
    for tile in set.described_tiles() {
        all.add(&tile.number()).add(tile.kind()).picture(tile.texture_name(), tile.picture());
        all.properties(tile.properties());
        tile.animation().for_each(|(frame, time)| _ = all.add(&frame.number()).add(&time.as_millis()));
        tile.shapes().for_each(|shape| all.object(shape));
    }
    all.0.digest128()
}

/// Of all that can be read from it, but for its tilesets' tiles.
fn digest(map: Map) -> u128 {
    let (mut all, none) = (Digest(Xxh3Default::new()), Default::default());
    all.add(&map.grid().skew()).add(&MapHeader {
        header_size: 0.into(),
        id: none,
        former_ids: none,
        kind: none,
        world: none,
        neighbours: none,
        properties: none,
        tilesets: none,
        layers: none,
        groups: none,
        looks: none,
        ..*map.header()
    });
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
            .add(&(record.flags & !tileset_flag::SHARED_TILES));
    }

    fn layer(&mut self, layer: Layer) {
        let record = layer.record();
        self.texts([layer.name(), layer.kind()])
            .picture(layer.texture_name(), record.picture)
            .properties(layer.properties());
        self.add(&[record.contents, record.flags]).add(&record.cell).add(&record.tint).add(&record.opacity);
        self.add(&[record.offset, record.parallax, record.anchor]).add(&record.target);
        self.add(&layer.scale()).add(&(layer.blend() as u8));
        layer.objects_in_drawing_order().for_each(|object| _ = self.add(&object.uid()));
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
        self.add(object.picture_borders().as_slice());
        self.properties(object.properties()).properties(object.text_style());
    }
}

//! The parts of a map that templates, tiles and other maps share, before they are written.

use std::collections::BTreeMap;
use std::sync::Arc;

use pack_runtime::format::F32;
use pack_runtime::format::level::EntityRecord;
use pack_runtime::format::map::{ObjectPicture, ObjectRecord, PictureRecord, TileRecord, TilesetRecord};
use pack_runtime::format::sheet::Step;
use pack_runtime::format::write::{Parts, Property};

#[derive(Clone, Default)]
pub struct Picture {
    /// Empty if there is none.
    pub texture: Arc<str>,
    pub size: [u32; 2],
    pub source: [f32; 4],
    pub color_key: [u8; 4],
}

#[derive(Clone, Default)]
pub struct Object {
    /// Its numbers. Here and below, a record's spans are filled in as it is written.
    pub record: ObjectRecord,
    pub id: Arc<str>,
    pub name: Arc<str>,
    pub kind: Arc<str>,
    pub points: Arc<[[F32; 2]]>,
    pub text: Arc<str>,
    pub text_style: Vec<Property>,
    pub tags: Vec<String>,
    /// With where it is drawn, from the object's position.
    pub picture: Option<(Picture, [f32; 4])>,
    pub properties: Vec<Property>,
}

#[derive(Default)]
pub struct Tile {
    pub kind: Arc<str>,
    pub picture: Picture,
    pub animation: Vec<Step>,
    pub shapes: Vec<Object>,
    pub properties: Vec<Property>,
}

#[derive(Default)]
pub struct Tileset {
    pub record: TilesetRecord,
    pub name: String,
    pub kind: String,
    pub picture: Picture,
    pub properties: Vec<Property>,
    pub tiles: BTreeMap<u32, Tile>,
    /// That of its tiles when they are objects, if it sets one.
    pub pivot: Option<[f32; 2]>,
}

impl Picture {
    pub fn exists(&self) -> bool {
        !self.texture.is_empty()
    }

    pub fn write(&self, out: &mut Parts) -> PictureRecord {
        let Self { size, source, color_key, .. } = *self;
        PictureRecord {
            texture: out.text(&self.texture),
            size: size.map(Into::into),
            source: source.map(F32::new),
            color_key,
        }
    }
}

impl Object {
    pub fn opaque() -> Self {
        Self { record: ObjectRecord { opacity: 1.0.into(), ..ObjectRecord::default() }, ..Self::default() }
    }

    pub fn write(&self, out: &mut Parts) -> ObjectRecord {
        ObjectRecord {
            entity: EntityRecord {
                id: out.text(&self.id),
                kind: out.text(&self.kind),
                properties: out.properties(&self.properties),
                ..self.record.entity
            },
            name: out.text(&self.name),
            points: out.items(&self.points),
            text: out.text(&self.text),
            text_style: out.properties(&self.text_style),
            tags: out.texts(&self.tags),
            picture: out.each(&self.picture, |out, (picture, target)| ObjectPicture {
                picture: picture.write(out),
                target: target.map(F32::new),
            }),
            ..self.record
        }
    }
}

impl Tileset {
    pub fn has_tile(&self, number: u32) -> bool {
        number < self.record.tile_count.get()
            || !self.picture.exists() && self.tiles.get(&number).is_some_and(|it| it.picture.exists())
    }

    pub fn write(&self, out: &mut Parts) -> TilesetRecord {
        let tile = |out: &mut Parts, (&number, tile): (&u32, &Tile)| TileRecord {
            number: number.into(),
            kind: out.text(&tile.kind),
            picture: tile.picture.write(out),
            animation: out.items(&tile.animation),
            shapes: out.each(&tile.shapes, |out, shape| shape.write(out)),
            properties: out.properties(&tile.properties),
        };
        TilesetRecord {
            name: out.text(&self.name),
            kind: out.text(&self.kind),
            picture: self.picture.write(out),
            properties: out.properties(&self.properties),
            tiles: out.each(&self.tiles, tile),
            ..self.record
        }
    }
}

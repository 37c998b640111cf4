//! The parts of a map that templates, tiles and other maps share, before they are written.

use std::collections::BTreeMap;
use std::sync::Arc;

use pack_runtime::format::level::EntityRecord;
use pack_runtime::format::map::{
    ObjectPicture, ObjectRecord, PictureRecord, TileRecord, TilesetRecord, tileset_flag,
};
use pack_runtime::format::sheet::Step;
use pack_runtime::format::write::{Parts, Property};
use pack_runtime::format::{F32, Span, U64};
use pack_runtime::map::SharedTiles;
use xxhash_rust::xxh3::xxh3_64;

use super::node::{Node, Result};
use super::values;
use crate::diagnostic::{Diagnostic, over_limit};
use crate::import::reference::Target;
use crate::limits::MAX_MAP_BYTES;

#[derive(Clone, Default)]
pub struct Picture {
    /// Empty if there is none.
    pub texture: Arc<str>,
    pub size: [u32; 2],
    pub source: [f32; 4],
    pub color_key: [u8; 4],
    /// Points at where it is named.
    pub if_missing: Option<Arc<Diagnostic>>,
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
    /// If that picture repeats: its left, top, right and bottom borders.
    pub borders: Option<[f32; 4]>,
    pub properties: Vec<Property>,
}

#[derive(Default)]
pub struct Tile {
    pub kind: Arc<str>,
    pub picture: Picture,
    pub animation: Vec<Step>,
    pub shapes: Vec<Object>,
    /// Without its class's defaults, since an object that shows it may have another class.
    pub own_properties: Vec<Property>,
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
    /// Those, as they are stored.
    pub shared: Option<Arc<SharedTiles>>,
    /// By tile: what is wrong with it, which is an error only in a map that shows it.
    pub faults: BTreeMap<u32, Diagnostic>,
    /// That of its tiles when they are objects, if it sets one.
    pub pivot: Option<[f32; 2]>,
}

impl Picture {
    pub fn exists(&self) -> bool {
        !self.texture.is_empty()
    }

    pub fn target(&self) -> Target {
        let [red, green, blue, alpha] = self.color_key;
        Target::Picture { name: self.texture.to_string(), clear: (alpha > 0).then_some([red, green, blue]) }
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
        let borders = self.borders.map(|borders| (Picture::default(), borders));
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
            picture: out.each(self.picture.iter().chain(&borders), |out, (picture, target)| ObjectPicture {
                picture: picture.write(out),
                target: target.map(F32::new),
            }),
            ..self.record
        }
    }
}

impl Tile {
    pub fn value_count(&self) -> usize {
        let properties = self.shapes.iter().flat_map(|shape| &shape.properties).chain(&self.properties);
        let points: usize = self.shapes.iter().map(|shape| shape.points.len()).sum();
        properties.map(|(_, value)| values::count(value)).sum::<usize>() + points
    }
}

impl Tileset {
    /// That of the whole tileset, unless each tile has its own.
    pub fn picture_of(&self, number: u32) -> &Picture {
        self.tiles.get(&number).filter(|_| !self.picture.exists()).map_or(&self.picture, |tile| &tile.picture)
    }

    pub fn has_tile(&self, number: u32) -> bool {
        number < self.record.tile_count.get()
            || !self.picture.exists() && self.tiles.get(&number).is_some_and(|it| it.picture.exists())
    }

    /// Writes its tiles, once for all the maps that have it.
    pub fn sealed(self, at: &Node) -> Result<Self> {
        if self.tiles.is_empty() {
            return Ok(self);
        }
        let tile = |out: &mut Parts, (&number, tile): (&u32, &Tile)| TileRecord {
            number: number.into(),
            kind: out.text(&tile.kind),
            picture: tile.picture.write(out),
            animation: out.items(&tile.animation),
            shapes: out.each(&tile.shapes, |out, shape| shape.write(out)),
            properties: out.properties(&tile.properties),
        };
        let mut out = Parts::after::<Span>();
        let records = out.each(&self.tiles, tile);
        let bytes = out.finish(&records);
        check_size(bytes.len() as u64, at)?;
        Ok(Self { shared: Some(Arc::new(SharedTiles::new(xxh3_64(&bytes), bytes))), ..self })
    }

    pub fn write(&self, out: &mut Parts) -> TilesetRecord {
        let key = self.shared.as_ref().map(|tiles| U64::new(tiles.key()));
        TilesetRecord {
            flags: self.record.flags | key.map_or(0, |_| tileset_flag::SHARED_TILES),
            name: out.text(&self.name),
            kind: out.text(&self.kind),
            picture: self.picture.write(out),
            properties: out.properties(&self.properties),
            tiles: zerocopy::transmute!(key.unwrap_or_default()),
            ..self.record
        }
    }
}

pub fn check_size(bytes: u64, at: &Node) -> Result<()> {
    if bytes > MAX_MAP_BYTES {
        return Err(
            at.error(format!("packed, it would take {}", over_limit(bytes, MAX_MAP_BYTES)), "split it")
        );
    }
    Ok(())
}

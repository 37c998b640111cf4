//! Maps from Tiled and LDtk, read in place.
//!
//! ```no_run
//! # let pack = pack_runtime::Pack::open("game.mton")?;
//! # let elapsed = std::time::Duration::ZERO;
//! let map = pack.map("maps/cave.tmx")?;
//! let view = pack_runtime::Rect { x: 0.0, y: 0.0, width: 320.0, height: 180.0 };
//! for layer in map.layers().filter(|layer| layer.is_visible()) {
//!     for sprite in layer.sprites(view, elapsed) {
//!         let sprite = sprite?;
//!         println!("draw {:?} of {} over {:?}", sprite.quad.source, sprite.texture.name(), sprite.corners());
//!     }
//! }
//! # Ok::<(), pack_runtime::Error>(())
//! ```
//!
//! Positions are in pixels unless they are called cells, and the y axis points down.

/// Gives a view its `properties` and `property`, from the field that holds its record.
macro_rules! property_methods {
    ($($record:ident).+) => {
        /// Its properties.
        pub fn properties(&self) -> impl ExactSizeIterator<Item = crate::Property<'a>> + Clone + use<'a> {
            crate::Property::all(self.data.payload, self.$($record).+.properties)
        }

        /// The value of the property with this name.
        pub fn property(&self, name: &str) -> Option<crate::Value<'a>> {
            crate::Property::find(self.data.payload, self.$($record).+.properties, name)
        }
    };
}

mod blend;
mod check;
mod data;
mod grid;
mod layer;
mod object;
mod placed;
mod repeats;
mod runs;
mod shared;
mod sprite;
mod tileset;
mod world;

use std::fmt;
use std::sync::Arc;

pub use blend::Blend;
use data::{Data, Home};
pub use grid::{Grid, Orientation};
pub use layer::{Contents, Group, Layer, ValueKind};
pub use object::{Object, Shape};
pub use placed::PlacedTile;
pub use shared::SharedTiles;
pub use sprite::{Flips, Sprite};
pub use tileset::{Tile, Tileset};
pub use world::{Neighbour, Side, WorldPlace};
use zerocopy::FromBytes;

use crate::format::map::{Look, MapHeader, map_flag};
use crate::format::{F32, Payload};
use crate::identity::Identity;
use crate::{Area, Asset, Encoding, ErrorKind, MapId, Rect, Result};

/// A map from Tiled, or one level from LDtk: layers of tiles, objects and pictures. See [the module](self).
#[derive(Clone, Copy)]
pub struct Map<'a> {
    data: Data<'a>,
}

impl<'a> Map<'a> {
    pub(crate) fn new(asset: Asset<'a>) -> Self {
        let bytes = asset.stored_bytes().ok();
        let Self { data } =
            Self::from_payload(bytes.filter(|_| asset.encoding() == Encoding::Raw).unwrap_or_default());
        Self { data: Data { home: Home::Pack(asset), ..data } }
    }

    /// Reads a map that is in no pack, and so can't be drawn.
    pub fn from_payload(bytes: &'a [u8]) -> Self {
        Self::from_parts(bytes, &[])
    }

    /// As [`from_payload`](Self::from_payload), with the described tiles of each of its tilesets.
    pub fn from_parts(bytes: &'a [u8], tiles: &'a [Option<Arc<SharedTiles>>]) -> Self {
        static EMPTY: MapHeader = zerocopy::transmute!([0_u8; size_of::<MapHeader>()]);
        let header = MapHeader::ref_from_prefix(bytes).map_or(&EMPTY, |(header, _)| header);
        Self { data: Data { home: Home::Loose(tiles), header, payload: Payload(bytes) } }
    }

    /// How and where it is stored, and which pack it came from.
    pub fn asset(&self) -> Option<Asset<'a>> {
        self.data.asset()
    }

    /// Its index, which changes when maps are inserted.
    pub fn index(&self) -> MapId {
        MapId::new(self.asset().map_or(0, |asset| asset.index()))
    }

    /// Such as `maps/cave.tmx` or `game.ldtk#Level_0`.
    pub fn name(&self) -> &'a str {
        self.asset().map_or("", |asset| asset.name())
    }

    /// What saves know it by: a Tiled map's name without its extension, or an LDtk level's iid, unless it has
    /// a property `mton_id`.
    pub fn id(&self) -> &'a str {
        self.identity().id()
    }

    /// The ids that it had before, from its property `mton_was`.
    pub fn former_ids(&self) -> impl ExactSizeIterator<Item = &'a str> + Clone + use<'a> {
        self.data.payload.texts(self.data.header.former_ids)
    }

    pub(crate) fn identity(&self) -> Identity<'a> {
        let MapHeader { id, former_ids, .. } = *self.data.header;
        Identity {
            asset: self.asset(),
            payload: self.data.payload,
            id,
            former_ids,
            gameplay_hash: self.gameplay_hash(),
        }
    }

    /// A hash of its layers' tiles, values, objects and properties, and of those tiles' shapes and properties.
    /// Its own properties, layers' names, pictures and the way they are drawn don't change it.
    pub fn gameplay_hash(&self) -> u64 {
        self.data.header.gameplay_hash.get()
    }

    /// Whether it was made in LDtk, and not in Tiled.
    pub fn is_from_ldtk(&self) -> bool {
        self.data.has(map_flag::FROM_LDTK)
    }

    /// Its class in Tiled, or nothing.
    pub fn kind(&self) -> &'a str {
        self.data.payload.text(self.data.header.kind)
    }

    /// Where its cells lie. An LDtk layer may have [a grid of its own](Layer::grid).
    pub fn grid(&self) -> Grid {
        self.data.grid(self.data.header.cell)
    }

    /// Whether its tiles may lie anywhere, at negative cells too.
    pub fn is_infinite(&self) -> bool {
        self.data.has(map_flag::INFINITE)
    }

    /// The cells that it covers. In an infinite map, the least rectangle that holds every tile.
    pub fn cells(&self) -> Area {
        let area = self.data.header.extent;
        Area { x: area.x.get(), y: area.y.get(), width: area.width.get(), height: area.height.get() }
    }

    /// The pixels that it covers, without its layers' offsets.
    pub fn bounds(&self) -> Rect {
        match self.data.header.pixel_size.map(|side| side.get() as f32) {
            [0.0, 0.0] => self.grid().bounds(self.cells()),
            [width, height] => Rect { x: 0.0, y: 0.0, width, height },
        }
    }

    /// The red, green, blue and alpha of what lies behind its layers.
    pub fn background(&self) -> [u8; 4] {
        self.data.header.background
    }

    /// When the view's centre is here, parallax moves no layer.
    pub fn parallax_origin(&self) -> [f32; 2] {
        self.data.header.parallax_origin.map(F32::get)
    }

    property_methods!(data.header);

    /// Its tilesets.
    pub fn tilesets(&self) -> impl ExactSizeIterator<Item = Tileset<'a>> + Clone + use<'a> {
        let data = self.data;
        data.payload.items(data.header.tilesets).iter().enumerate().map(move |(index, record)| Tileset {
            data,
            record,
            index,
        })
    }

    /// The names of the textures that it draws with, perhaps more than once. Its tilesets may name others.
    pub fn texture_names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let data = self.data;
        let placed = data.payload.items::<Look>(data.header.looks).iter();
        let shown = placed
            .map(move |look| Tileset::tile_of(data, look))
            .flat_map(|tile| tile.animation().map(|(frame, _)| frame).chain([tile]));
        (shown.map(|tile| tile.texture_name()))
            .chain(self.layers().map(|layer| layer.texture_name()))
            .chain(self.objects().map(|object| object.picture_name()))
            .flatten()
    }

    /// Its layers in drawing order, lowest first. Those of a group are among them, with the group's name before
    /// theirs and its offset, opacity, parallax and tint worked in.
    pub fn layers(&self) -> impl ExactSizeIterator<Item = Layer<'a>> + DoubleEndedIterator + Clone + use<'a> {
        let data = self.data;
        data.payload.items(data.header.layers).iter().map(move |record| Layer { data, record })
    }

    /// The first layer with a name such as `walls` or `upstairs/walls`. The error names what is missing.
    pub fn layer(&self, name: &str) -> Result<Layer<'a>> {
        self.layers().find(|layer| layer.name() == name).ok_or_else(|| {
            self.data.error(ErrorKind::NoSuchPart {
                asset: self.name().to_owned(),
                part: "layer",
                name: name.to_owned(),
            })
        })
    }

    /// Tiled's groups of layers, for their own properties.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = Group<'a>> + Clone + use<'a> {
        let data = self.data;
        data.payload.items(data.header.groups).iter().map(move |record| Group { data, record })
    }

    /// The objects of every layer.
    pub fn objects(&self) -> impl Iterator<Item = Object<'a>> + Clone + use<'a> {
        self.layers().flat_map(|layer| layer.objects())
    }

    /// The object with this id, which is what a [`Value::Ref`](crate::Value::Ref) holds. Searches through them.
    pub fn find_object(&self, id: &str) -> Option<Object<'a>> {
        self.objects().find(|object| object.id() == id)
    }

    /// The header as it is stored.
    pub fn header(&self) -> &'a MapHeader {
        self.data.header
    }
}

impl fmt::Debug for Map<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "map {:?} ({}×{})", self.id(), self.cells().width, self.cells().height)
    }
}

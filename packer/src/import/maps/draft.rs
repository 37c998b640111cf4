//! A map's payload while it is being read.

use std::collections::HashMap;

use pack_runtime::format::level::{EntityRecord, PropertyRecord};
use pack_runtime::format::map::{
    GroupRecord, LayerRecord, Look, MapHeader, ObjectRecord, PictureRecord, TilesetRecord,
};
use pack_runtime::format::{F32, Span};
use pack_runtime::map::Grid;
use xxhash_rust::xxh3::xxh3_64;
use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::files::Picture;
use super::hash::FieldUses;
use super::node::{Node, Result, point};
use crate::diagnostic::over_limit;
use crate::import::parts::Parts;
use crate::limits::{MAX_MAP_BYTES, MAX_MAP_CELLS, MAX_MAP_ITEMS};

pub struct Draft {
    pub parts: Parts<'static>,
    pub header: MapHeader,
    pub properties: Vec<PropertyRecord>,
    pub tilesets: Vec<TilesetRecord>,
    pub layers: Vec<LayerRecord>,
    pub groups: Vec<GroupRecord>,
    pub looks: Vec<Look>,
    pub places: Places,
    pub field_uses: FieldUses,
    look_numbers: HashMap<[u8; size_of::<Look>()], u32>,
    cells: u64,
}

/// Where things start in the map's file.
#[derive(Default)]
pub struct Places {
    pub map: usize,
    pub layers: Vec<usize>,
    pub groups: Vec<usize>,
    /// By id.
    pub objects: HashMap<String, usize>,
}

impl Draft {
    pub fn new(header: MapHeader, at: &Node) -> Self {
        Self {
            parts: Parts::after::<MapHeader>(),
            header,
            properties: Vec::new(),
            tilesets: Vec::new(),
            layers: Vec::new(),
            groups: Vec::new(),
            looks: Vec::new(),
            places: Places { map: at.at, ..Places::default() },
            field_uses: FieldUses::default(),
            look_numbers: HashMap::new(),
            cells: 0,
        }
    }

    /// Equal texts get equal spans.
    pub fn text(&mut self, text: &str) -> Span {
        self.parts.copied_text(text)
    }

    pub fn items<T: IntoBytes + Immutable>(&mut self, items: &[T]) -> Span {
        self.parts.items(items)
    }

    pub fn items_at<T: FromBytes + Immutable>(&self, span: Span) -> &[T] {
        span.items(self.parts.bytes()).unwrap_or_default()
    }

    pub fn text_at(&self, span: Span) -> &str {
        span.text(self.parts.bytes()).unwrap_or_default()
    }

    pub fn picture(&mut self, picture: &Picture, size: [u32; 2], source: [f32; 4]) -> PictureRecord {
        PictureRecord {
            texture: self.text(&picture.texture),
            size: size.map(Into::into),
            source: source.map(F32::new),
            color_key: [0; 4],
        }
    }

    /// Counted from 1.
    pub fn look(&mut self, look: Look) -> u32 {
        *self.look_numbers.entry(zerocopy::transmute!(look)).or_insert_with(|| {
            self.looks.push(look);
            self.looks.len() as u32
        })
    }

    /// Call it before anything is set aside for them.
    pub fn count_cells(&mut self, count: u64, layer: &str, at: &Node) -> Result<()> {
        self.cells = self.cells.saturating_add(count);
        if self.cells > MAX_MAP_CELLS {
            let message = format!(
                "with the layer `{layer}`, its layers have more than the limit of {MAX_MAP_CELLS} cells in all"
            );
            return Err(at.error(message, "split it into several maps"));
        }
        Ok(())
    }

    /// Call it after each thing that a few bytes of the file can make large.
    pub fn check_size(&self, at: &Node) -> Result<()> {
        check_size(self.parts.bytes().len() as u64, at)
    }

    pub fn add_layer(&mut self, layer: LayerRecord, at: &Node) -> Result<()> {
        self.layers.push(layer);
        self.places.layers.push(at.at);
        self.check_size(at)
    }

    /// Gives an object of a layer its id, its uid and its cell.
    pub fn identify(
        &mut self,
        object: &mut ObjectRecord,
        id: &str,
        layer: &LayerRecord,
        at: &Node,
    ) -> Result<()> {
        const STATIC_RANGE: u64 = 0b10 << 62;
        if self.places.objects.len() == MAX_MAP_ITEMS {
            return Err(
                at.error(format!("the map has more than the limit of {MAX_MAP_ITEMS} objects"), "split it")
            );
        }
        if let Some(first) = self.places.objects.insert(id.to_owned(), at.at) {
            let help = "saves go by id; after a merge, cut one of the two in the editor and paste it back";
            let error = at.error(format!("two objects have the id {id}"), help);
            return Err(point(at.file, first, error));
        }
        let [x, y] = [0, 1].map(|axis| {
            object.position[axis].get() + (0.5 - object.pivot[axis].get()) * object.size[axis].get()
        });
        let grid = Grid::new(&self.header, layer.cell);
        let [x, y] = grid.project(x, y);
        let [x, y] = grid.cell_at(x, y).map(|at| (at.clamp(0, u16::MAX.into()) as u16).into());
        let uid = (STATIC_RANGE | xxh3_64(format!("id {id}").as_bytes()) >> 2).into();
        object.entity = EntityRecord { uid, x, y, id: self.text(id), ..object.entity };
        self.check_size(at)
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

/// A layer that is drawn as it is, where it is.
pub fn plain_layer(header: &MapHeader) -> LayerRecord {
    let one = F32::new(1.0);
    LayerRecord {
        cell: header.cell,
        tint: [255; 4],
        opacity: one,
        parallax: [one; 2],
        ..LayerRecord::default()
    }
}

/// The position of a name in one of the format's lists.
pub fn code(names: &[&str], name: &str) -> u8 {
    names.iter().position(|it| *it == name).expect("the name is one of the format's") as u8
}

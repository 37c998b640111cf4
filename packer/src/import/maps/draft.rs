//! A map's payload while it is being read.

use std::collections::HashMap;
use std::sync::Arc;

use pack_runtime::format::F32;
use pack_runtime::format::map::{GroupRecord, LayerRecord, Look, MapHeader, ObjectRecord};
use pack_runtime::format::write::{Parts, Property};
use pack_runtime::map::Grid;

use super::hash::FieldUses;
use super::model::{Object, Tileset};
use super::node::{Node, Result, point};
use crate::diagnostic::over_limit;
use crate::limits::{MAX_MAP_BYTES, MAX_MAP_CELLS, MAX_MAP_ITEMS};

pub struct Draft {
    pub parts: Parts,
    pub header: MapHeader,
    pub properties: Vec<Property>,
    pub tilesets: Vec<Arc<Tileset>>,
    pub layers: Vec<LayerRecord>,
    pub groups: Vec<GroupRecord>,
    pub looks: Vec<Look>,
    pub places: Places,
    pub field_uses: FieldUses,
    /// The left, top, right and bottom of the cells that have tiles.
    pub filled: Option<[i32; 4]>,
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
            filled: None,
            look_numbers: HashMap::new(),
            cells: 0,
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

    /// Writes an object of a layer, with its uid and its cell.
    pub fn add_object(&mut self, mut object: Object, layer: &LayerRecord, at: &Node) -> Result<ObjectRecord> {
        let (id, record) = (&*object.id, &mut object.record);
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
            record.position[axis].get() + (0.5 - record.pivot[axis].get()) * record.size[axis].get()
        });
        let grid = Grid::new(&self.header, layer.cell);
        let [x, y] = grid.project(x, y);
        [record.entity.x, record.entity.y] =
            grid.cell_at(x, y).map(|at| (at.clamp(0, u16::MAX.into()) as u16).into());
        record.entity.uid = levels_text::uid_of_id(id).into();
        let written = object.write(&mut self.parts);
        self.check_size(at).map(|()| written)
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

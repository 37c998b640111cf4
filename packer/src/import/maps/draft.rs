//! A map's payload while it is being read.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use pack_runtime::format::map::{
    GroupRecord, LayerRecord, LayerStyle, Look, MapHeader, MapHeaderTail, ObjectRecord, draw_flag,
};
use pack_runtime::format::write::{Parts, Property};
use pack_runtime::format::{F32, U32};
use pack_runtime::map::Grid;

use super::files::Files;
use super::model::{Object, Tileset, check_size};
use super::node::{Node, Result};
use crate::limits::{MAX_APPLIED_BYTES, MAX_MAP_CELLS, MAX_MAP_ITEMS};

pub struct Draft {
    pub parts: Parts,
    pub header: MapHeader,
    pub properties: Vec<Property>,
    pub tilesets: Vec<Arc<Tileset>>,
    pub layers: Vec<LayerRecord>,
    pub styles: Vec<LayerStyle>,
    pub skew: [i32; 2],
    pub groups: Vec<GroupRecord>,
    pub looks: Vec<Look>,
    pub places: Places,
    /// The left, top, right and bottom of the cells that have tiles.
    pub filled: Option<[i32; 4]>,
    look_numbers: HashMap<[u8; size_of::<Look>()], u32>,
    cells: u64,
    object_bytes: usize,
    /// How often each id has come again with the same kind and name.
    repeats: HashMap<u64, u32>,
}

/// Where things start in the map's file.
#[derive(Default)]
pub struct Places {
    pub map: usize,
    pub layers: Vec<usize>,
    pub groups: Vec<usize>,
    pub objects: Vec<usize>,
    /// Those of its objects.
    pub ids: HashSet<Arc<str>>,
}

impl Draft {
    pub fn new(header: MapHeader, at: &Node) -> Self {
        Self {
            parts: Parts::after::<(MapHeader, MapHeaderTail)>(),
            styles: Vec::new(),
            skew: [0; 2],
            object_bytes: 0,
            repeats: HashMap::new(),
            header,
            properties: Vec::new(),
            tilesets: Vec::new(),
            layers: Vec::new(),
            groups: Vec::new(),
            looks: Vec::new(),
            places: Places { map: at.at, ..Places::default() },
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

    /// Gives its place.
    pub fn add_tileset(&mut self, tileset: Arc<Tileset>) -> usize {
        self.tilesets.push(tileset);
        self.tilesets.len() - 1
    }

    pub fn add_layer(&mut self, layer: LayerRecord, mut style: LayerStyle, at: &Node) -> Result<()> {
        let objects: &[ObjectRecord] = layer.objects.items(self.parts.bytes()).unwrap_or_default();
        let grid = Grid::new(&self.header, layer.cell, self.skew);
        let heights: Vec<f32> =
            objects.iter().map(|it| grid.project(it.position[0].get(), it.position[1].get())[1]).collect();
        if layer.flags & draw_flag::BY_INDEX == 0 && !heights.is_sorted() {
            let mut order: Vec<U32> = (0..heights.len() as u32).map(U32::new).collect();
            order.sort_by(|a, b| heights[a.get() as usize].total_cmp(&heights[b.get() as usize]));
            style.object_order = self.parts.items(&order);
        }
        self.styles.push(style);
        self.layers.push(layer);
        self.places.layers.push(at.at);
        self.check_size(at)
    }

    /// Writes an object of a layer, with its uid and its cell.
    pub fn add_object(
        &mut self,
        mut object: Object,
        layer: &LayerRecord,
        at: &Node,
        files: &mut Files,
    ) -> Result<ObjectRecord> {
        if self.places.objects.len() == MAX_MAP_ITEMS {
            return Err(
                at.error(format!("the map has more than the limit of {MAX_MAP_ITEMS} objects"), "split it")
            );
        }
        self.places.objects.push(at.at);
        object.record.entity.uid = self.uid(&object, at, files).into();
        let record = &mut object.record;
        let [x, y] = [0, 1].map(|axis| {
            record.position[axis].get() + (0.5 - record.pivot[axis].get()) * record.size[axis].get()
        });
        let grid = Grid::new(&self.header, layer.cell, self.skew);
        let [x, y] = grid.project(x, y);
        [record.entity.x, record.entity.y] =
            grid.cell_at(x, y).map(|at| (at.clamp(0, u16::MAX.into()) as u16).into());
        let size_before = self.parts.bytes().len();
        let written = object.write(&mut self.parts);
        self.object_bytes += self.parts.bytes().len() - size_before;
        if self.object_bytes.saturating_sub(at.file.text.len() * 8) > MAX_APPLIED_BYTES {
            let message = format!(
                "templates, tiles and classes give its objects more than the limit of {} MiB of properties and points",
                MAX_APPLIED_BYTES >> 20
            );
            return Err(at.error(message, "split the map, or keep what objects share in a data file"));
        }
        self.check_size(at).map(|()| written)
    }

    /// From its id. One that repeats an id goes by its kind and name as well, and only then by its turn.
    fn uid(&mut self, Object { id, kind, name, .. }: &Object, at: &Node, files: &mut Files) -> u64 {
        if self.places.ids.insert(Arc::clone(id)) {
            return levels_text::uid_of_id(id);
        }
        let help = "references lead to the first, and saves may confuse them; cut this one in the editor and paste it back";
        files.warn(|| at.error(format!("an earlier object has the id {id} too"), help));
        let likeness = format!("{id}\0{kind}\0{name}");
        let turn =
            self.repeats.entry(levels_text::uid_of_id(&likeness)).and_modify(|it| *it += 1).or_default();
        levels_text::uid_of_id(&format!("{likeness}\0{turn}"))
    }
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

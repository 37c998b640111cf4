//! Tiled's layers, with groups flattened.

use std::collections::{HashMap, HashSet};

use pack_runtime::format::map::{
    BLENDS, CONTENTS, GroupRecord, LayerRecord, LayerStyle, Look, ORIENTATIONS, Run, SHAPES, draw_flag,
    map_flag,
};
use pack_runtime::format::{F32, Span, U32};

use super::cells::Encoding;
use super::numbering::Numbering;
use super::properties::Reader;
use super::templates::{TemplateTile, Templates};
use super::tiles;
use crate::import::maps::draft::{Draft, code};
use crate::import::maps::model::Object;
use crate::import::maps::node::{Node, Result, SAVE_AGAIN};
use crate::import::maps::{planes, values};
use crate::limits::{MAX_CELL_COORDINATE, MAX_GROUP_DEPTH, MAX_NAME_BYTES};

pub struct Layers<'r, 'a> {
    map: &'r Node<'r>,
    draft: &'r mut Draft,
    reader: Reader<'r, 'a>,
    numbering: Numbering,
    templates: Templates,
    looks: HashMap<u32, U32>,
    /// Once an object turns out to have no id: those that the file gives, and the next to give.
    spare_ids: Option<(HashSet<u32>, u32)>,
}

impl<'r, 'a> Layers<'r, 'a> {
    pub fn new(map: &'r Node<'r>, draft: &'r mut Draft, mut reader: Reader<'r, 'a>) -> Result<Self> {
        let numbering = Numbering::read(map, draft, &mut reader)?;
        let (templates, looks) = Default::default();
        Ok(Self { map, draft, reader, numbering, templates, looks, spare_ids: None })
    }

    pub fn finish(self) {
        for fault in self.numbering.faults() {
            self.reader.files.warn(|| fault.prefixed("a tileset that the map doesn't use is left out: "));
        }
    }

    /// `outer` is how the groups round them are drawn, and `prefix` their names.
    pub fn read_all(&mut self, parent: &Node, prefix: &str, outer: &LayerRecord, depth: u16) -> Result<()> {
        for node in layers_in(parent)? {
            let node = node?;
            let name = format!("{prefix}{}", node.string("name")?);
            if name.len() > MAX_NAME_BYTES {
                return Err(node.error(
                    format!("this layer's name is over the limit of {MAX_NAME_BYTES} bytes"),
                    "shorten it",
                ));
            }
            let mut layer = self.read_common(&node, &name, outer)?;
            match &*node.xml().map_or_else(|| node.need_text("type"), |element| Ok((*element.tag).into()))? {
                "layer" | "tilelayer" => layer.planes = self.read_tiles(&node, &name)?,
                "objectgroup" => self.read_objects(&node, &name, &mut layer)?,
                "imagelayer" => self.read_image(&node, &mut layer)?,
                "group" if depth == MAX_GROUP_DEPTH => {
                    return Err(node.error(
                        format!("groups are nested deeper than the limit of {MAX_GROUP_DEPTH}"),
                        "flatten them",
                    ));
                }
                "group" => {
                    self.draft.groups.push(GroupRecord {
                        name: layer.name,
                        kind: layer.kind,
                        properties: layer.properties,
                    });
                    self.draft.places.groups.push(node.at);
                    self.draft.check_size(&node)?;
                    self.read_all(&node, &format!("{name}/"), &layer, depth + 1)?;
                    continue;
                }
                other => return Err(node.unsupported(&format!("a layer of the type `{other}`"))),
            }
            // A group's mode is not its layers'.
            let blend = node.choice("mode", &BLENDS)?.unwrap_or(0) as u8;
            self.draft.add_layer(
                layer,
                LayerStyle { scale: 1.0.into(), blend, ..LayerStyle::default() },
                &node,
            )?;
        }
        Ok(())
    }

    fn read_common(&mut self, node: &Node, name: &str, outer: &LayerRecord) -> Result<LayerRecord> {
        let (offset, parallax) =
            (node.pair(["offsetx", "offsety"], [0.0; 2])?, node.pair(["parallaxx", "parallaxy"], [1.0; 2])?);
        let (tint, properties) =
            (node.color("tintcolor")?.unwrap_or([255; 4]), self.reader.completed(node, "layer")?);
        Ok(LayerRecord {
            name: self.draft.parts.text(name),
            kind: self.draft.parts.text(&node.string("class")?),
            flags: outer.flags | if node.flag("visible")? == Some(false) { draw_flag::HIDDEN } else { 0 },
            tint: [0, 1, 2, 3]
                .map(|at| ((u16::from(tint[at]) * u16::from(outer.tint[at]) + 127) / 255) as u8),
            opacity: outer.opacity * node.number("opacity")?.unwrap_or(1.0),
            offset: [0, 1].map(|axis| outer.offset[axis] + offset[axis]),
            parallax: [0, 1].map(|axis| outer.parallax[axis] * parallax[axis]),
            anchor: [0.0, 1.0].map(F32::new),
            properties: self.draft.parts.properties(&properties),
            ..*outer
        })
    }

    fn read_tiles(&mut self, layer: &Node, name: &str) -> Result<Span> {
        let data = layer.elements().find(|child| child.tag() == "data");
        let data = data.as_ref().unwrap_or(layer);
        let (encoding, mut runs) = (Encoding::of(data)?, Vec::new());
        let mut has_chunks = layer.has("chunks");
        for chunk in data.children("chunk", "chunks")? {
            let chunk = chunk?;
            self.read_block(&chunk, &chunk, encoding, name, &mut runs)?;
            has_chunks = true;
        }
        let is_infinite = self.draft.header.flags & map_flag::INFINITE != 0;
        let is_blank = !data.has("data") && data.xml().is_none_or(|element| element.text.trim().is_empty());
        if !(has_chunks || is_infinite && is_blank) {
            self.read_block(layer, data, encoding, name, &mut runs)?;
        }
        planes::single(self.draft, runs)
            .ok_or_else(|| layer.error(format!("chunks of the layer `{name}` overlap"), SAVE_AGAIN))
    }

    /// A whole layer, or one chunk.
    fn read_block(
        &mut self,
        block: &Node,
        data: &Node,
        encoding: Encoding,
        name: &str,
        runs: &mut Vec<Run>,
    ) -> Result<()> {
        let size: [u32; 2] = [block.need_whole("width")?, block.need_whole("height")?];
        self.draft.count_cells(u64::from(size[0]) * u64::from(size[1]), name, block)?;
        let [left, top]: [i32; 2] = [block.whole("x")?.unwrap_or(0), block.whole("y")?.unwrap_or(0)];
        let edges = [left, top, left.saturating_add_unsigned(size[0]), top.saturating_add_unsigned(size[1])];
        if edges.iter().any(|edge| edge.unsigned_abs() > MAX_CELL_COORDINATE.unsigned_abs()) {
            let message = format!(
                "the layer `{name}` has tiles past the limit of {MAX_CELL_COORDINATE} cells from the origin"
            );
            return Err(block.error(message, "move them nearer"));
        }
        let text =
            data.xml().map_or_else(|| data.string("data"), |element| Ok(element.text.as_str().into()))?;
        let mut cells = encoding.decode(&text, size[0] as usize * size[1] as usize).map_err(|fault| {
            data.error_at("data", format!("the tiles of the layer `{name}` {fault}"), SAVE_AGAIN)
        })?;
        for (y, row) in (top..).zip(cells.chunks_exact_mut(size[0].max(1) as usize)) {
            for (x, cell) in (left..).zip(&mut *row).filter(|(_, cell)| **cell != 0) {
                *cell = match self.looks.get(&cell.get()) {
                    Some(&number) => number,
                    None => {
                        let blame = |fault, help: &str| {
                            data.error_at("data", format!("at {x},{y} the layer `{name}` has {fault}"), help)
                        };
                        let look = self.numbering.look(cell.get(), self.draft, &mut self.reader, &blame)?;
                        let number = look.map_or(0, |look| self.draft.look(look));
                        *self.looks.entry(cell.get()).or_insert(number.into())
                    }
                };
            }
            planes::add_row(self.draft, runs, [left, y], row);
        }
        Ok(())
    }

    fn read_objects(&mut self, group: &Node, name: &str, layer: &mut LayerRecord) -> Result<()> {
        layer.contents = code(&CONTENTS, "objects");
        layer.flags |= if group.choice("draworder", &["topdown", "index"])? == Some(1) {
            draw_flag::BY_INDEX
        } else {
            0
        };
        let mut records = Vec::new();
        for node in group.children("object", "objects")? {
            let node = node?;
            let (mut object, template_tile) = self.templates.object(&node, &mut self.reader)?;
            if let Some(look) = self.object_look(&node, template_tile, name)? {
                self.put_on_tile(&mut object, look);
            }
            self.add_defaults(&mut object, &node)?;
            object.id = self.object_id(&node)?.to_string().into();
            records.push(self.draft.add_object(object, layer, &node, self.reader.files)?);
        }
        layer.objects = self.draft.parts.items(&records);
        Ok(())
    }

    fn add_defaults(&mut self, Object { kind, properties, .. }: &mut Object, node: &Node) -> Result<()> {
        let Reader { files, classes } = &mut self.reader;
        if !classes.by_name.is_empty() {
            files.field_uses.set.extend(properties.iter().map(|(name, _)| name.to_string()));
            files.field_uses.unset.extend(
                classes
                    .find(kind, "object")
                    .iter()
                    .flat_map(|class| &class.members)
                    .map(|it| it.0.to_string()),
            );
            *properties = classes.complete(kind, "object", std::mem::take(properties), node, files)?;
        }
        Ok(())
    }

    fn object_id(&mut self, node: &Node) -> Result<u32> {
        if let Some(id) = node.whole::<u32>("id")?.filter(|&id| id != 0) {
            return Ok(id);
        }
        let (taken, next) = match &mut self.spare_ids {
            Some(spare) => spare,
            none => {
                let message = "objects have no ids, so saves will lose track of them when one is added";
                let help = "open the map in Tiled and save it, which gives them ids";
                self.reader.files.warn(|| node.error(message, help));
                let mut taken = HashSet::from([0]);
                gather_ids(self.map, &mut taken, 0)?;
                none.insert((taken, self.draft.header.next_object_id.get()))
            }
        };
        // As Tiled numbers them, so that saving the map changes nothing.
        while !taken.insert(*next) {
            *next = next.wrapping_add(1);
        }
        Ok(*next)
    }

    fn object_look(
        &mut self,
        node: &Node,
        template: Option<TemplateTile>,
        layer: &str,
    ) -> Result<Option<Look>> {
        let blame =
            |fault, help: &str| node.error(format!("an object in the layer `{layer}` has {fault}"), help);
        match (node.whole::<u32>("gid")?.filter(|&gid| gid != 0), template) {
            (Some(gid), _) => self.numbering.look(gid, self.draft, &mut self.reader, &blame),
            (None, Some(tile)) => {
                self.numbering.look_of_template(tile, node, self.draft, &mut self.reader, &blame)
            }
            (None, None) => Ok(None),
        }
    }

    /// Gives an object its tile, and what it takes from that.
    fn put_on_tile(&mut self, Object { record, kind, properties, .. }: &mut Object, look: Look) {
        (record.shape, record.look) = (code(&SHAPES, "tile"), self.draft.look(look).into());
        let tileset = &self.draft.tilesets[look.tileset.get() as usize];
        let tile = tileset.tiles.get(&look.tile.get());
        let [.., width, height] = tileset.picture_of(look.tile.get()).source;
        for (side, own) in record.size.iter_mut().zip([width, height]).filter(|(side, _)| side.get() == 0.0) {
            *side = own.into();
        }
        let usual_pivot = if self.draft.header.orientation == code(&ORIENTATIONS, "isometric") {
            [0.5, 1.0]
        } else {
            [0.0, 1.0]
        };
        record.pivot = tileset.pivot.unwrap_or(usual_pivot).map(F32::new);
        let Some(tile) = tile else { return };
        if kind.is_empty() {
            kind.clone_from(&tile.kind);
        }
        *properties = values::merged(tile.own_properties.iter().cloned().chain(properties.drain(..)));
    }

    fn read_image(&mut self, node: &Node, layer: &mut LayerRecord) -> Result<()> {
        layer.contents = code(&CONTENTS, "image");
        for (key, flag) in [("repeatx", draw_flag::REPEAT_X), ("repeaty", draw_flag::REPEAT_Y)] {
            layer.flags |= if node.flag(key)? == Some(true) { flag } else { 0 };
        }
        // Before offsets there were only these.
        let [x, y] = if node.has("offsetx") { [0.0; 2] } else { node.pair(["x", "y"], [0.0; 2])? };
        layer.offset = [layer.offset[0] + x, layer.offset[1] + y];
        if let Some(picture) = tiles::image(node, self.reader.files)? {
            self.reader.files.need(&picture);
            (layer.picture, layer.target) =
                (picture.write(&mut self.draft.parts), picture.source.map(F32::new));
        }
        Ok(())
    }
}

fn layers_in<'n, 'a>(parent: &'n Node<'a>) -> Result<impl Iterator<Item = Result<Node<'a>>> + 'n> {
    let is_layer = |child: &Node| !["properties", "tileset", "editorsettings"].contains(&child.tag());
    Ok(parent.elements().filter(is_layer).map(Ok).chain(parent.list("layers")?))
}

fn gather_ids(parent: &Node, ids: &mut HashSet<u32>, depth: u16) -> Result<()> {
    for object in parent.children("object", "objects")? {
        ids.extend(object?.whole::<u32>("id")?);
    }
    layers_in(parent)?
        .filter(|_| depth <= MAX_GROUP_DEPTH)
        .try_for_each(|it| gather_ids(&it?, ids, depth + 1))
}

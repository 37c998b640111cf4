//! From a draft to a payload, with its ids and what is worked out from the whole.

use std::collections::HashSet;

use pack_runtime::Map;
use pack_runtime::format::map::{LayerRecord, Look, MapHeader, MapHeaderTail, Run, flip, value_type};
use pack_runtime::format::write::Value;
use pack_runtime::format::{Span, U32};
use pack_runtime::map::Orientation;
use zerocopy::IntoBytes;

use super::draft::{Draft, Places};
use super::files::Files;
use super::hash::hashes;
use super::node::{Node, Result};
use crate::import::note::Note;
use crate::import::product::{Form, Product, Ready};
use crate::source::names::composed;

pub struct Finished {
    pub map: Ready,
    pub places: Places,
    pub note: Option<Note>,
}

impl Finished {
    pub fn into_product(self) -> Product {
        Product::new(Form::Ready(self.map)).with_note(self.note)
    }
}

pub fn finish(draft: Draft, usual_id: &str, at: &Node, files: &mut Files) -> Result<Finished> {
    let id = composed(&own_text(&draft, "mton_id", at)?);
    let id = Some(id.trim()).filter(|id| !id.is_empty()).unwrap_or(usual_id);
    let was = composed(&own_text(&draft, "mton_was", at)?);
    let mut former_ids: Vec<&str> =
        was.split([',', '\n']).map(str::trim).filter(|it| !it.is_empty() && *it != id).collect();
    let mut seen = HashSet::new();
    former_ids.retain(|id| seen.insert(*id));
    let Draft {
        mut parts,
        header,
        properties,
        tilesets,
        mut layers,
        groups,
        looks,
        places,
        styles,
        skew,
        ..
    } = draft;
    let mut header = MapHeader {
        header_size: (size_of::<(MapHeader, MapHeaderTail)>() as u32).into(),
        id: parts.text(id),
        former_ids: parts.texts(&former_ids),
        properties: parts.properties(&properties),
        tilesets: parts.each(&tilesets, |out, tileset| tileset.write(out)),
        layers: parts.items(&layers),
        groups: parts.items(&groups),
        looks: parts.items(&looks),
        ..header
    };
    let tail = MapHeaderTail { skew: skew.map(Into::into), layer_styles: parts.items(&styles) };
    let mut payload = parts.finish(&header);
    payload[size_of::<MapHeader>()..][..size_of::<MapHeaderTail>()].copy_from_slice(tail.as_bytes());
    let tiles: Vec<_> = tilesets.iter().map(|tileset| tileset.shared.clone()).collect();
    let map = Map::from_parts(&payload, &tiles);
    if !map.is_consistent() {
        return Err(at.error(
            "its templates and tiles stand for too many properties and points once they are applied",
            "split it",
        ));
    }
    let reaches = reaches(map, &looks);
    layers.iter_mut().for_each(|layer| layer.overhang = overhang(layer, &payload, &reaches).into());
    let (gameplay_hash, note) = hashes(map, &std::mem::take(&mut files.field_uses));
    header.gameplay_hash = gameplay_hash.into();
    payload[..size_of::<MapHeader>()].copy_from_slice(header.as_bytes());
    payload[header.layers.offset.get() as usize..][..layers.as_bytes().len()]
        .copy_from_slice(layers.as_bytes());
    Ok(Finished { map: Ready::of_map(payload, tiles), places, note })
}

/// One of the properties that are for the packer, or nothing.
fn own_text(draft: &Draft, name: &str, at: &Node) -> Result<String> {
    match draft.properties.iter().find(|(own, _)| **own == *name).map(|(_, value)| value) {
        Some(Value::Text(value_type::STRING, text)) => Ok(text.to_string()),
        None | Some(Value::Plain(value_type::NULL, _)) => Ok(String::new()),
        Some(_) => {
            Err(at.error(format!("the property `{name}` is not a string"), "change its type to string"))
        }
    }
}

/// For each look, its width and height as it is drawn, and how far it is shifted.
fn reaches(map: Map, looks: &[Look]) -> Vec<([f32; 2], f32)> {
    let tilesets: Vec<_> = map.tilesets().collect();
    let reach = |look: &Look| {
        let tileset = tilesets[look.tileset.get() as usize];
        let source = tileset.tile(look.tile.get()).map(|tile| tile.source()).unwrap_or_default();
        let size = [source.width, source.height];
        let size = match look.flips & (flip::DIAGONAL | flip::TURN_120) {
            0 => size,
            _ if map.grid().orientation() == Orientation::Hexagonal => [size[0].hypot(size[1]); 2],
            _ => [size[0].max(size[1]); 2],
        };
        let [right, down] =
            [0, 1].map(|axis| tileset.offset()[axis].abs() + f32::from(look.offset[axis].get()));
        (size, right.max(down))
    };
    looks.iter().map(reach).collect()
}

fn overhang(layer: &LayerRecord, payload: &[u8], reaches: &[([f32; 2], f32)]) -> f32 {
    let [width, height] = layer.cell.map(|side| f32::from(side.get()));
    let planes = layer.planes.items::<Span>(payload).into_iter().flatten();
    let runs = planes.flat_map(|plane| plane.items::<Run>(payload)).flatten();
    let cells = runs.flat_map(|run| run.cells.items::<U32>(payload)).flatten();
    let used = cells.filter_map(|cell| reaches.get((cell.get() as usize).checked_sub(1)?));
    used.map(|(size, shift)| (size[0] - width).max(size[1] - height).max(0.0) + shift).fold(0.0, f32::max)
}

//! The tilesets of one map, and which tile a number stands for.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use pack_runtime::format::map::{Look, flip};

use super::properties::Reader;
use super::templates::TemplateTile;
use super::tilesets;
use crate::diagnostic::Diagnostic;
use crate::import::maps::draft::Draft;
use crate::import::maps::files::linked_name;
use crate::import::maps::node::{Node, Result};

const PAST_HELP: &str =
    "the tileset may have shrunk or been replaced; restore it, or paint over that tile in Tiled";

#[derive(Default)]
pub struct Numbering {
    /// By their first numbers: their places in the draft. One that can't be read fails only a map that uses it.
    tilesets: BTreeMap<u32, Result<usize>>,
    by_file: HashMap<String, usize>,
}

/// Makes an error of words that complete "has …", and a remedy.
type Blame<'b> = &'b dyn Fn(String, &str) -> Diagnostic;

impl Numbering {
    pub fn read(map: &Node, draft: &mut Draft, reader: &mut Reader) -> Result<Self> {
        let mut numbering = Self::default();
        for node in map.children("tileset", "tilesets")? {
            let node = node?;
            let index = if node.has("source") {
                linked_name(&node, "source", "tileset")
                    .and_then(|name| numbering.open(&name, &node, draft, reader))
            } else {
                tilesets::read(&node, reader).map(|tileset| draft.add_tileset(Arc::new(tileset)))
            };
            // An empty tileset has the same first number as the next.
            numbering.tilesets.insert(node.need_whole("firstgid")?, index);
        }
        Ok(numbering)
    }

    /// Why some could not be read.
    pub fn faults(self) -> impl Iterator<Item = Diagnostic> {
        self.tilesets.into_values().filter_map(Result::err)
    }

    /// `None` for an empty cell.
    pub fn look(&self, gid: u32, draft: &Draft, reader: &mut Reader, blame: Blame) -> Result<Option<Look>> {
        look(&self.tilesets, gid, draft, reader, blame)
    }

    pub fn look_of_template(
        &mut self,
        TemplateTile { tileset, first_gid, gid }: TemplateTile,
        user: &Node,
        draft: &mut Draft,
        reader: &mut Reader,
        blame: Blame,
    ) -> Result<Option<Look>> {
        let only = BTreeMap::from([(first_gid, self.open(&tileset, user, draft, reader))]);
        look(&only, gid, draft, reader, blame)
    }

    fn open(&mut self, name: &str, at: &Node, draft: &mut Draft, reader: &mut Reader) -> Result<usize> {
        if let Some(&index) = self.by_file.get(name) {
            return Ok(index);
        }
        reader.files.check_is_there(name, "tileset", at)?;
        let index = draft.add_tileset(reader.linked(name, tilesets::read_file)?);
        self.by_file.insert(name.to_owned(), index);
        Ok(index)
    }
}

fn look(
    tilesets: &BTreeMap<u32, Result<usize>>,
    gid: u32,
    draft: &Draft,
    reader: &mut Reader,
    blame: Blame,
) -> Result<Option<Look>> {
    let number = gid & (u32::MAX >> 4);
    if number == 0 {
        return Ok(None);
    }
    let in_none = || blame(format!("the tile {number}, which is in no tileset"), PAST_HELP);
    let (first, index) = tilesets.range(..=number).next_back().ok_or_else(in_none)?;
    let (tile, index) = (number - first, index.clone()?);
    let tileset = &draft.tilesets[index];
    let frames = tileset.tiles.get(&tile).into_iter().flat_map(|it| &it.animation).map(|it| it.frame.get());
    for shown in [tile].into_iter().chain(frames) {
        if let Some(fault) = tileset.faults.get(&shown) {
            return Err(fault.clone());
        }
        reader.files.need(tileset.picture_of(shown));
    }
    if !tileset.has_tile(tile) {
        let name = &tileset.name;
        return Err(blame(format!("tile {tile} of the tileset `{name}`, which has no such tile"), PAST_HELP));
    }
    let bits =
        [flip::HORIZONTAL, flip::VERTICAL, flip::DIAGONAL, flip::TURN_120].into_iter().zip([31, 30, 29, 28]);
    let flips = bits.filter(|(_, bit)| gid >> bit & 1 == 1).map(|(flip, _)| flip).sum();
    Ok(Some(Look {
        tileset: (index as u32).into(),
        tile: tile.into(),
        opacity: 1.0.into(),
        flips,
        ..Look::default()
    }))
}

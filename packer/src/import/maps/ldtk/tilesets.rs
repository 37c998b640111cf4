//! A level while it is read, and the tilesets that it turns out to use.

use std::collections::{BTreeMap, HashMap};

use crate::import::maps::model::{Picture, Tile, Tileset};
use pack_runtime::format::map::TilesetRecord;

use super::project::Project;
use crate::import::maps::draft::Draft;
use crate::import::maps::files::Files;
use crate::import::maps::node::{Node, Result};
use crate::import::maps::values;

pub struct Reading<'r, 'i, 'a> {
    pub project: &'r Project<'r>,
    pub iid: &'r str,
    pub draft: Draft,
    pub files: &'r mut Files<'i, 'a>,
    /// The places of tilesets in the draft, by uid.
    tilesets: HashMap<i64, usize>,
}

impl<'r, 'i, 'a> Reading<'r, 'i, 'a> {
    pub fn new(project: &'r Project<'r>, iid: &'r str, draft: Draft, files: &'r mut Files<'i, 'a>) -> Self {
        Self { project, iid, draft, files, tilesets: HashMap::new() }
    }

    /// The place in the draft of the tileset whose uid `user` has under this key.
    pub fn tileset(&mut self, user: &Node, key: &str) -> Result<usize> {
        let (uid, definition) = self.project.tilesets.named_by(user, key)?.ok_or_else(|| user.lacks(key))?;
        if let Some(&index) = self.tilesets.get(&uid) {
            return Ok(index);
        }
        let (side, columns) =
            (f32::from(definition.side("tileGridSize")?), definition.need_whole::<u32>("__cWid")?);
        let record = TilesetRecord {
            columns: columns.into(),
            tile_count: columns.saturating_mul(definition.need_whole("__cHei")?).into(),
            margin: definition.whole::<u16>("padding")?.unwrap_or(0).into(),
            spacing: definition.whole::<u16>("spacing")?.unwrap_or(0).into(),
            ..TilesetRecord::default()
        };
        let (name, picture) =
            (definition.string("identifier")?.into(), self.part_of(definition, [0.0, 0.0, side, side])?);
        let tileset =
            Tileset { record, name, picture, tiles: described_tiles(definition)?, ..Tileset::default() };
        self.draft.tilesets.push(tileset.into());
        Ok(*self.tilesets.entry(uid).or_insert(self.draft.tilesets.len() - 1))
    }

    /// What an entity or a field shows of a tileset.
    pub fn rectangle(&mut self, node: &Node) -> Result<Picture> {
        let (_, definition) =
            self.project.tilesets.named_by(node, "tilesetUid")?.ok_or_else(|| node.lacks("tilesetUid"))?;
        let ([x, y], [width, height]) = (node.pair(["x", "y"], [0.0; 2])?, node.pair(["w", "h"], [0.0; 2])?);
        self.part_of(definition, [x, y, width, height])
    }

    /// It has no texture if the tileset is LDtk's own icons.
    fn part_of(&mut self, tileset: &Node, source: [f32; 4]) -> Result<Picture> {
        if !tileset.has("relPath") {
            return Ok(Picture { source, ..Picture::default() });
        }
        let stated = [tileset.need_whole("pxWid")?, tileset.need_whole("pxHei")?];
        Ok(Picture { source, ..self.files.picture(tileset, "relPath", stated)? })
    }
}

fn described_tiles(tileset: &Node) -> Result<BTreeMap<u32, Tile>> {
    let (mut tiles, mut tags) = (BTreeMap::<u32, Tile>::new(), BTreeMap::<u32, Vec<_>>::new());
    for node in tileset.list("customData")? {
        let node = node?;
        let data = ("data".into(), values::string(&node.string("data")?));
        tiles.entry(node.need_whole("tileId")?).or_default().properties = vec![data];
    }
    for node in tileset.list("enumTags")? {
        let node = node?;
        let tag = values::string(&node.string("enumValueId")?);
        node.typed::<Vec<u32>>("tileIds")?
            .into_iter()
            .for_each(|number| tags.entry(number).or_default().push(tag.clone()));
    }
    for (number, tags) in tags {
        tiles.entry(number).or_default().properties.push(("tags".into(), values::list(tags)));
    }
    Ok(tiles)
}

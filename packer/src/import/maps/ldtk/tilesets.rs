//! A level while it is read, and the tilesets that it turns out to use.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::import::maps::model::{Picture, Tile, Tileset};
use pack_runtime::format::map::TilesetRecord;

use super::project::Project;
use crate::import::maps::draft::Draft;
use crate::import::maps::files::Files;
use crate::import::maps::node::{Node, Result};
use crate::import::maps::values;

pub struct Reading<'r, 'p, 'a> {
    pub project: &'r Project<'p>,
    pub iid: &'r str,
    pub draft: Draft,
    pub files: &'r mut Files<'a>,
    /// The places of tilesets in the draft, by uid.
    tilesets: HashMap<i64, usize>,
}

impl<'r, 'p, 'a> Reading<'r, 'p, 'a> {
    pub fn new(project: &'r Project<'p>, iid: &'r str, draft: Draft, files: &'r mut Files<'a>) -> Self {
        Self { project, iid, draft, files, tilesets: HashMap::new() }
    }

    /// The place in the draft of the tileset whose uid `user` has under this key.
    pub fn tileset(&mut self, user: &Node, key: &str) -> Result<usize> {
        let (uid, definition) = self.project.tilesets.named_by(user, key)?.ok_or_else(|| user.lacks(key))?;
        if let Some(&index) = self.tilesets.get(&uid) {
            return Ok(index);
        }
        let known = self.project.read_tilesets.borrow().get(&uid).cloned();
        let tileset = known.map_or_else(|| self.read_tileset(definition).map(Arc::new), Ok)?;
        self.project.read_tilesets.borrow_mut().insert(uid, Arc::clone(&tileset));
        Ok(*self.tilesets.entry(uid).or_insert(self.draft.add_tileset(tileset)))
    }

    fn read_tileset(&mut self, definition: &Node) -> Result<Tileset> {
        let side = definition.side("tileGridSize")?;
        let count = |stated: &str, pixels: &str| match definition.whole::<u32>(stated)? {
            Some(count) => Result::Ok(count),
            None => {
                let [padding, spacing] = definition.pair(["padding", "spacing"], [0.0; 2])?;
                let room = definition.need_whole::<u32>(pixels)? as f32 - 2.0 * padding;
                Ok((room / (f32::from(side) + spacing)).ceil() as u32)
            }
        };
        let (side, columns, rows) = (f32::from(side), count("__cWid", "pxWid")?, count("__cHei", "pxHei")?);
        let record = TilesetRecord {
            columns: columns.into(),
            tile_count: columns.saturating_mul(rows).into(),
            margin: definition.whole::<u16>("padding")?.unwrap_or(0).into(),
            spacing: definition.whole::<u16>("spacing")?.unwrap_or(0).into(),
            ..TilesetRecord::default()
        };
        let (name, picture) =
            (definition.string("identifier")?.into(), self.part_of(definition, [0.0, 0.0, side, side])?);
        Tileset { record, name, picture, tiles: described_tiles(definition)?, ..Tileset::default() }
            .sealed(definition)
    }

    /// What an entity or a field shows of a tileset, unless that has been deleted.
    pub fn rectangle(&mut self, node: &Node) -> Result<Option<Picture>> {
        let Some(definition) = self.project.tilesets.get(node.need_whole("tilesetUid")?) else {
            self.files
                .warn(|| node.error("this tile is of a tileset that is gone", "choose another tile in LDtk"));
            return Ok(None);
        };
        let ([x, y], [width, height]) = (node.pair(["x", "y"], [0.0; 2])?, node.pair(["w", "h"], [0.0; 2])?);
        let source = if node.has("srcRect") { node.typed("srcRect")? } else { [x, y, width, height] };
        self.part_of(definition, source).map(Some)
    }

    /// It has no texture if the tileset is LDtk's own icons.
    fn part_of(&mut self, tileset: &Node, source: [f32; 4]) -> Result<Picture> {
        if !tileset.has("relPath") {
            return Ok(Picture { source, ..Picture::default() });
        }
        let stated = [tileset.need_whole("pxWid")?, tileset.need_whole("pxHei")?];
        let picture = Picture { source, ..self.files.picture(tileset, "relPath", stated)? };
        self.files.need(&picture);
        Ok(picture)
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

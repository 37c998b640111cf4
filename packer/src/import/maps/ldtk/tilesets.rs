//! A level while it is read, and the tilesets that it turns out to use.

use std::collections::{BTreeMap, HashMap};

use pack_runtime::format::F32;
use pack_runtime::format::map::{PictureRecord, TileRecord, TilesetRecord, value_type};

use super::project::Project;
use crate::import::maps::draft::Draft;
use crate::import::maps::files::Files;
use crate::import::maps::node::{Node, Result};
use crate::import::maps::values::Value;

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
        let tiles = self.described_tiles(definition)?;
        let record = TilesetRecord {
            name: self.draft.text(&definition.string("identifier")?),
            picture: self.part_of(definition, [0.0, 0.0, side, side])?,
            columns: columns.into(),
            tile_count: columns.saturating_mul(definition.need_whole("__cHei")?).into(),
            margin: definition.whole::<u16>("padding")?.unwrap_or(0).into(),
            spacing: definition.whole::<u16>("spacing")?.unwrap_or(0).into(),
            tiles: self.draft.items(&tiles),
            ..TilesetRecord::default()
        };
        self.draft.tilesets.push(record);
        Ok(*self.tilesets.entry(uid).or_insert(self.draft.tilesets.len() - 1))
    }

    /// What an entity or a field shows of a tileset.
    pub fn rectangle(&mut self, node: &Node) -> Result<PictureRecord> {
        let (_, definition) =
            self.project.tilesets.named_by(node, "tilesetUid")?.ok_or_else(|| node.lacks("tilesetUid"))?;
        let ([x, y], [width, height]) = (node.pair(["x", "y"], [0.0; 2])?, node.pair(["w", "h"], [0.0; 2])?);
        self.part_of(definition, [x, y, width, height])
    }

    /// It has no texture if the tileset is LDtk's own icons.
    fn part_of(&mut self, tileset: &Node, source: [f32; 4]) -> Result<PictureRecord> {
        if !tileset.has("relPath") {
            return Ok(PictureRecord { source: source.map(F32::new), ..PictureRecord::default() });
        }
        let picture = self.files.picture(tileset, "relPath")?;
        let size = picture.size.unwrap_or([tileset.need_whole("pxWid")?, tileset.need_whole("pxHei")?]);
        Ok(self.draft.picture(&picture, size, source))
    }

    fn described_tiles(&mut self, tileset: &Node) -> Result<Vec<TileRecord>> {
        let (draft, mut tiles) = (&mut self.draft, BTreeMap::<u32, (Option<Value>, Vec<Value>)>::new());
        for node in tileset.list("customData")? {
            let node = node?;
            tiles.entry(node.need_whole("tileId")?).or_default().0 =
                Some(draft.text_value(value_type::STRING, &node.string("data")?));
        }
        for node in tileset.list("enumTags")? {
            let node = node?;
            let tag = draft.text_value(value_type::STRING, &node.string("enumValueId")?);
            node.typed::<Vec<u32>>("tileIds")?
                .into_iter()
                .for_each(|number| tiles.entry(number).or_default().1.push(tag));
        }
        let record = |(number, (data, tags)): (u32, (Option<Value>, Vec<Value>))| {
            let tags = (!tags.is_empty()).then(|| draft.list(&tags));
            let given = [("data", data), ("tags", tags)].into_iter();
            let properties: Vec<_> =
                given.filter_map(|(name, value)| Some(draft.named(name, value?))).collect();
            TileRecord {
                number: number.into(),
                properties: draft.items(&properties),
                ..TileRecord::default()
            }
        };
        let records = tiles.into_iter().map(record).collect();
        draft.check_size(tileset).map(|()| records)
    }
}

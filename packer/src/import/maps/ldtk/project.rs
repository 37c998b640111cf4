//! What the levels of a project share: its definitions, and the list of the levels.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::import::maps::model::Tileset;
use crate::import::maps::node::{Node, Result, SAVE_AGAIN};
use crate::source::names::without_extension;

pub struct Project<'a> {
    pub cell: u16,
    pub tilesets: Definitions<'a>,
    pub layers: Definitions<'a>,
    pub entities: Definitions<'a>,
    pub levels: Vec<Entry<'a>>,
    /// By uid, those that some level has needed.
    pub read_tilesets: RefCell<HashMap<i64, Arc<Tileset>>>,
    by_iid: HashMap<String, usize>,
}

/// By uid.
pub struct Definitions<'a>(HashMap<i64, Node<'a>>);

/// A level as the project lists it.
pub struct Entry<'a> {
    pub node: Node<'a>,
    /// Its map's.
    pub name: String,
    pub iid: String,
    pub world: String,
    pub position: [i32; 2],
}

impl<'a> Project<'a> {
    pub fn read(root: &Node<'a>) -> Result<Self> {
        let defs = root.child("defs")?.ok_or_else(|| root.lacks("defs"))?;
        let worlds = root.list("worlds")?.collect::<Result<Vec<_>>>()?;
        let mut levels = Vec::new();
        for world in worlds.iter().chain([root]) {
            list_levels(world, worlds.len() > 1, &mut levels)?;
        }
        let mut names = HashSet::new();
        if let Some(again) = levels.iter().find(|level| !names.insert(&level.name)) {
            return Err(again.node.error(format!("two levels are called `{}`", again.name), "rename one"));
        }
        Ok(Self {
            cell: root.side("defaultGridSize")?,
            tilesets: Definitions::read(&defs, "tilesets")?,
            layers: Definitions::read(&defs, "layers")?,
            entities: Definitions::read(&defs, "entities")?,
            by_iid: levels.iter().enumerate().map(|(at, level)| (level.iid.clone(), at)).collect(),
            levels,
            read_tilesets: RefCell::default(),
        })
    }

    pub fn name_of(&self, iid: &str) -> Option<&str> {
        self.by_iid.get(iid).map(|&at| self.levels[at].name.as_str())
    }
}

/// A level's iid under the first key. Before LDtk 1.0 it had only a uid, under the second.
pub fn iid(node: &Node, [key, old_key]: [&str; 2], project_name: &str) -> Result<String> {
    match node.whole::<i64>(old_key)? {
        Some(uid) if !node.has(key) => Ok(format!("{}#{uid}", without_extension(project_name))),
        _ => Ok(node.need_text(key)?.into()),
    }
}

fn list_levels<'a>(world: &Node<'a>, is_one_of_several: bool, levels: &mut Vec<Entry<'a>>) -> Result<()> {
    let world_name = world.text("identifier")?.unwrap_or("World".into());
    let prefix = if is_one_of_several { format!("{world_name}/") } else { String::new() };
    // A linear layout stores no positions.
    let line =
        match world.choice("worldLayout", &["LinearHorizontal", "LinearVertical", "Free", "GridVania"])? {
            Some(axis @ (0 | 1)) => Some((axis, ["pxWid", "pxHei"][axis])),
            _ => None,
        };
    let mut next = [0_i32; 2];
    for node in world.list("levels")? {
        let node = node?;
        let mut position = [node.whole("worldX")?.unwrap_or(0), node.whole("worldY")?.unwrap_or(0)];
        if let Some((axis, side)) = line {
            position = next;
            next[axis] = next[axis].saturating_add(node.need_whole(side)?);
        }
        let name = crate::source::names::composed(&format!(
            "{}#{prefix}{}",
            node.file_name,
            node.need_text("identifier")?
        ));
        levels.push(Entry {
            name,
            iid: iid(&node, ["iid", "uid"], node.file_name)?,
            world: world_name.to_string(),
            position,
            node,
        });
    }
    Ok(())
}

impl<'a> Definitions<'a> {
    fn read(defs: &Node<'a>, key: &'a str) -> Result<Self> {
        let keyed = |node: Result<Node<'a>>| node.and_then(|node| Ok((node.need_whole("uid")?, node)));
        defs.list(key)?.map(keyed).collect::<Result<_>>().map(Self)
    }

    pub fn get(&self, uid: i64) -> Option<&Node<'a>> {
        self.0.get(&uid)
    }

    /// The one whose uid `user` has under this key, if it has one.
    pub fn named_by(&self, user: &Node, key: &str) -> Result<Option<(i64, &Node<'a>)>> {
        let Some(uid) = user.whole(key)? else { return Ok(None) };
        let gone =
            || user.error_at(key, format!("`{key}` is {uid}, which the project doesn't define"), SAVE_AGAIN);
        Ok(Some((uid, self.0.get(&uid).ok_or_else(gone)?)))
    }
}

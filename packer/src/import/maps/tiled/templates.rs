//! Objects' templates, each read once for a map.

use std::collections::HashMap;

use crate::import::maps::files::{Files, linked_name};
use crate::import::maps::hash::FieldUses;
use crate::import::maps::model::Object;
use crate::import::maps::node::{Node, Result, with_root};

#[derive(Default)]
pub struct Templates(HashMap<String, (Object, Option<TemplateTile>)>);

/// A template counts tiles in a tileset of its own, which the map need not have.
#[derive(Clone)]
pub struct TemplateTile {
    pub tileset: String,
    pub first_gid: u32,
    pub gid: u32,
}

impl Templates {
    /// An object with its template applied, and its template's tile.
    pub fn object(
        &mut self,
        node: &Node,
        uses: &mut FieldUses,
        files: &mut Files,
    ) -> Result<(Object, Option<TemplateTile>)> {
        let (mut object, mut tile) = (Object::opaque(), None);
        if node.has("template") {
            let name = linked_name(node, "template", "template")?;
            if !self.0.contains_key(&name) {
                let template =
                    with_root(&files.read(&name, "template", node)?, &name, |root| read(root, uses))?;
                self.0.insert(name.clone(), template);
            }
            (object, tile) = self.0[&name].clone();
        }
        object.apply(node, uses)?;
        Ok((object, tile))
    }
}

fn read(root: &Node, uses: &mut FieldUses) -> Result<(Object, Option<TemplateTile>)> {
    let node = root
        .child("object")?
        .ok_or_else(|| root.error("this is not a template", "choose a .tx or .tj file"))?;
    let mut object = Object::opaque();
    object.apply(&node, uses)?;
    let Some(gid) = node.whole("gid")?.filter(|&gid| gid != 0) else { return Ok((object, None)) };
    let link = root.child("tileset")?.ok_or_else(|| root.lacks("tileset"))?;
    let (tileset, first_gid) = (linked_name(&link, "source", "tileset")?, link.need_whole("firstgid")?);
    Ok((object, Some(TemplateTile { tileset, first_gid, gid })))
}

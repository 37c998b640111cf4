//! Objects' templates.

use std::collections::HashMap;
use std::sync::Arc;

use super::properties::Reader;
use crate::import::maps::files::linked_name;
use crate::import::maps::model::Object;
use crate::import::maps::node::{Node, Result, with_root};

#[derive(Default)]
pub struct Templates(HashMap<String, Arc<Template>>);

type Template = (Object, Option<TemplateTile>);

/// A template counts tiles in a tileset of its own, which the map need not have.
#[derive(Clone)]
pub struct TemplateTile {
    pub tileset: String,
    pub first_gid: u32,
    pub gid: u32,
}

impl Templates {
    /// An object with its template applied, and its template's tile.
    pub fn object(&mut self, node: &Node, reader: &mut Reader) -> Result<Template> {
        let (mut object, mut tile) = (Object::opaque(), None);
        if node.has("template") {
            let name = linked_name(node, "template", "template")?;
            if !self.0.contains_key(&name) {
                reader.files.check_is_there(&name, "template", node)?;
                self.0.insert(name.clone(), reader.linked(&name, read)?);
            }
            (object, tile) = Template::clone(&self.0[&name]);
        }
        object.apply(node, reader)?;
        Ok((object, tile))
    }
}

impl Reader<'_, '_> {
    /// Reads a file once for all the maps of a project.
    pub fn linked<T: Send + Sync + 'static>(
        &mut self,
        name: &str,
        read: fn(&Node, &mut Reader) -> Result<T>,
    ) -> Result<Arc<T>> {
        let classes = self.classes;
        self.files.once(&format!("{name}\0{}", classes.file), |files| {
            with_root(&files.read(name)?, name, |root| read(root, &mut Reader { files, classes }))
        })
    }
}

fn read(root: &Node, reader: &mut Reader) -> Result<Template> {
    let node = root
        .child("object")?
        .ok_or_else(|| root.error("this is not a template", "choose a .tx or .tj file"))?;
    let mut object = Object::opaque();
    object.apply(&node, reader)?;
    let Some(gid) = node.whole("gid")?.filter(|&gid| gid != 0) else { return Ok((object, None)) };
    let link = root.child("tileset")?.ok_or_else(|| root.lacks("tileset"))?;
    let (tileset, first_gid) = (linked_name(&link, "source", "tileset")?, link.need_whole("firstgid")?);
    Ok((object, Some(TemplateTile { tileset, first_gid, gid })))
}

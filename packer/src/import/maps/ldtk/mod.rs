//! LDtk's projects. Each level is a map.

mod entities;
mod fields;
mod layers;
mod level;
mod project;
mod tilesets;

use std::collections::HashMap;

use project::Project;

use super::files::{Files, linked_name};
use super::model::check_size;
use super::node::{Node, Result, with_root};
use crate::import::product::Product;

pub fn read(root: &Node, files: &mut Files) -> Result<Vec<Product>> {
    let version = root.string("jsonVersion")?;
    if !["0.8", "0.9", "0.10", "1."].iter().any(|known| version.starts_with(known)) {
        let help = "LDtk 0.8 to 1.x is read; save an older project with one of those, or use a newer packer";
        return Err(root.error_at("jsonVersion", format!("this project is from LDtk {version}"), help));
    }
    let project = Project::read(root)?;
    if project.levels.iter().any(|level| !level.node.has("iid")) {
        let message =
            "before LDtk 1.0 there were no iids, so saves will lose track of an entity when it is moved";
        files.warn(|| {
            root.error_at("jsonVersion", message, "save the project with LDtk 1.x before you ship it")
        });
    }
    let (mut maps, mut size) = (Vec::new(), 0);
    for entry in &project.levels {
        let (map, own_file) = if entry.node.has("layerInstances") {
            (level::read(&project, entry, &entry.node, files)?, None)
        } else {
            let name = linked_name(&entry.node, "externalRelPath", "level file")?;
            files.check_is_there(&name, "level file", &entry.node)?;
            let file = files.read(&name)?;
            // Its paths count from the project, wherever it lies.
            (
                with_root(&file, root.file_name, |contents| level::read(&project, entry, contents, files))?,
                Some(file),
            )
        };
        size += map.map.payload.len() as u64;
        check_size(size, &entry.node)?;
        maps.push((&entry.name, map, own_file));
    }
    let objects: HashMap<&str, _> =
        maps.iter().map(|(name, map, _)| (name.as_str(), &map.places.ids)).collect();
    for (_, map, own_file) in &maps {
        let exists_in =
            |level: &str, id: &str| objects.get(level).is_some_and(|objects| objects.contains(id));
        map.check_references(own_file.as_ref().unwrap_or(root.file), files, exists_in);
    }
    Ok(maps.into_iter().map(|(name, map, _)| map.into_product().named(name.clone())).collect())
}

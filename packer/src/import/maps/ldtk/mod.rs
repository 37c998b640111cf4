//! LDtk's projects. Each level is a map.

mod entities;
mod fields;
mod layers;
mod level;
mod project;
mod tilesets;

use std::collections::HashMap;

use project::Project;

use super::draft::check_size;
use super::files::{Files, linked_name};
use super::node::{Node, Result, with_root};
use crate::import::product::{Form, Product};

pub fn read(root: &Node, files: &mut Files) -> Result<Vec<Product>> {
    let version = root.string("jsonVersion")?;
    if version.split('.').next() != Some("1") {
        let help = "LDtk 1.x is read; save an older project with that, or use a newer packer";
        return Err(root.error_at("jsonVersion", format!("this project is from LDtk {version}"), help));
    }
    let project = Project::read(root)?;
    let (mut maps, mut size) = (Vec::new(), 0);
    for entry in &project.levels {
        let (map, own_file) = if entry.node.has("layerInstances") {
            (level::read(&project, entry, &entry.node, files)?, None)
        } else {
            let name = linked_name(&entry.node, "externalRelPath", "level file")?;
            let file = files.read(&name, "level file", &entry.node)?;
            // Its paths count from the project, wherever it lies.
            (
                with_root(&file, root.file_name, |contents| level::read(&project, entry, contents, files))?,
                Some(file),
            )
        };
        size += map.payload.len() as u64;
        check_size(size, &entry.node)?;
        maps.push((&entry.name, map, own_file));
    }
    let objects: HashMap<&str, _> =
        maps.iter().map(|(name, map, _)| (name.as_str(), &map.places.objects)).collect();
    for (_, map, own_file) in &maps {
        let exists_in =
            |level: &str, id: &str| objects.get(level).is_some_and(|objects| objects.contains_key(id));
        map.check_references(own_file.as_ref().unwrap_or(root.file), exists_in)?;
    }
    Ok(maps
        .into_iter()
        .map(|(name, map, _)| {
            Product::new(Form::ready(pack_runtime::Kind::Map, map.payload))
                .named(name.clone())
                .with_note(map.note)
        })
        .collect())
}

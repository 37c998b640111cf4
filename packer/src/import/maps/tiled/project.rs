//! The `.tiled-project` that a map belongs to, and the object types file that it names.

use std::collections::HashMap;
use std::sync::Arc;

use super::classes::{Class, Classes};
use super::properties::{self, Reader, TYPES};
use crate::import::maps::files::{Files, folder_of, name_from};
use crate::import::maps::node::{Node, Result, with_root};
use crate::import::maps::values;

/// Classes that each hold another twice stand for more than any file could.
const MOST_VALUES_IN_CLASS: usize = 100_000;

/// Those of the nearest project in the map's folder or above it, or else of the only project.
pub fn classes(map_name: &str, files: &mut Files) -> Result<Arc<Classes>> {
    let all = files.around.map_or(&[][..], |around| around.tiled_files);
    let projects: Vec<_> = all.iter().filter(|name| name.ends_with(".tiled-project")).collect();
    let is_above = |name: &&&String| {
        let folder = folder_of(name);
        folder.is_empty() || map_name.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
    };
    let nearest = projects.iter().rev().filter(is_above).max_by_key(|name| folder_of(name).len());
    let Some(name) = nearest.or(projects.first().filter(|_| projects.len() == 1)) else {
        return Ok(Arc::default());
    };
    files.once(name, |files| with_root(&files.read(name)?, name, |root| read(root, files)))
}

fn read(root: &Node, files: &mut Files) -> Result<Classes> {
    let mut classes = Classes { file: root.file_name.to_owned(), ..Classes::default() };
    let (mut nodes, mut order) = (HashMap::new(), Vec::new());
    for node in root.list("propertyTypes")? {
        let node = node?;
        if node.string("type")? == "class" {
            order.push(node.string("name")?.into_owned());
            nodes.insert(node.string("name")?.into_owned(), node);
        }
    }
    for name in order {
        define(&name, &mut nodes, &mut classes, files, 0)?;
    }
    add_object_types(root, &mut classes, files)?;
    Ok(classes)
}

/// Defines the classes that it holds first. One that holds itself finds itself gone from `nodes`, and so empty.
fn define(
    name: &str,
    nodes: &mut HashMap<String, Node>,
    classes: &mut Classes,
    files: &mut Files,
    depth: usize,
) -> Result<()> {
    let Some(node) = nodes.remove(name) else { return Ok(()) };
    values::check_depth(depth, &node)?;
    let mut class = Class { users: node.typed("useAs")?, ..Class::default() };
    let mut size = 0;
    for member in node.list("members")? {
        let member = member?;
        let (own_name, inner) = (member.string("name")?, properties::class_of(&member)?);
        define(&inner, nodes, classes, files, depth + 1)?;
        let own_type = member.choice("type", &TYPES)?.unwrap_or(0);
        let value = Reader { files, classes }.value(&member, "value", Some((own_type, &inner)), 0)?;
        size += values::count(&value);
        if size > MOST_VALUES_IN_CLASS {
            let message =
                format!("the class `{name}` holds more than the limit of {MOST_VALUES_IN_CLASS} values");
            return Err(node.error(message, "nest fewer classes in it"));
        }
        files.field_uses.enums.extend((!inner.is_empty()).then(|| own_name.to_string()));
        class.types.insert(own_name.to_string(), (own_type, inner.into_owned()));
        class.members.push((own_name.into(), value));
    }
    classes.by_name.insert(name.to_owned(), class);
    Ok(())
}

/// Before Tiled 1.9, these stood for classes.
fn add_object_types(project: &Node, classes: &mut Classes, files: &mut Files) -> Result<()> {
    let path = project.string("objectTypesFile")?;
    if path.is_empty() {
        return Ok(());
    }
    let name = name_from(project.file_name, &path).unwrap_or_else(|| path.to_string());
    if let Err(error) = files.check_is_there(&name, "object types file", project) {
        files.warn(|| {
            error.with_help("put it in the source folder, or maps will lack its default properties")
        });
        return Ok(());
    }
    with_root(&files.read(&name)?, &name, |root| {
        for node in root.children("objecttype", "")? {
            let node = node?;
            let members = Reader { files, classes }.all(&node)?;
            let class = Class { members, users: vec!["object".into(), "tile".into()], ..Class::default() };
            classes.by_name.entry(node.string("name")?.into()).or_insert(class);
        }
        Ok(())
    })
}

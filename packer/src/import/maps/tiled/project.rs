//! The `.tiled-project` that a map belongs to, and its object types file.

use std::collections::HashMap;
use std::sync::Arc;

use super::classes::{Class, Classes};
use super::properties::{self, Reader, TYPES};
use crate::diagnostic::Diagnostic;
use crate::import::maps::files::{Files, folder_of, name_from};
use crate::import::maps::node::{Node, Result, with_root};
use crate::import::maps::values;

/// Classes that each hold another twice stand for more than any file could.
const LARGEST_CLASS: usize = 2 << 20;

/// Those of the nearest project in the map's folder or above it, or else of the only project. With no project at all,
/// an object types file by its usual name stands for one.
pub fn classes(map_name: &str, files: &mut Files) -> Result<Arc<Classes>> {
    let all = files.around.map_or(&[][..], |around| around.tiled_files);
    let has_project = all.iter().any(|name| is_project(name));
    let mut candidates = Vec::from_iter(
        all.iter().filter(|name| !name.ends_with(".world") && is_project(name) == has_project),
    );
    let depth_above = |name: &str| {
        let folder = folder_of(name);
        let is_above =
            folder.is_empty() || map_name.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'));
        is_above.then_some(folder.len())
    };
    let nearest = candidates.iter().filter_map(|name| depth_above(name)).max();
    candidates.retain(|name| depth_above(name) == nearest);
    let Some(name) = candidates.first() else { return Ok(Arc::default()) };
    if let [one, other, ..] = &*candidates {
        let message =
            format!("a map may belong to `{one}` or to `{other}`, and takes its classes from the first");
        let warning =
            Diagnostic::warning(message).with_help("keep one project in or above the folder of each map");
        files.once(&format!("{one}\0{other}"), |files| {
            files.warn(|| warning);
            Ok(())
        })?;
    }
    files.once(name, |files| {
        let mut classes = Classes { file: (*name).clone(), ..Classes::default() };
        match has_project {
            true => with_root(&files.read(name)?, name, |root| add_project(root, &mut classes, files))?,
            false => add_object_types(name, &mut classes, files)?,
        }
        Ok(classes)
    })
}

fn is_project(name: &str) -> bool {
    name.ends_with(".tiled-project")
}

fn add_project(root: &Node, classes: &mut Classes, files: &mut Files) -> Result<()> {
    let (mut nodes, mut order) = (HashMap::new(), Vec::new());
    for node in root.list("propertyTypes")? {
        let node = node?;
        if node.string("type")? == "class" {
            order.push(node.string("name")?.into_owned());
            nodes.insert(node.string("name")?.into_owned(), node);
        }
    }
    for name in order {
        define(&name, &mut nodes, classes, files, 0)?;
    }
    let path = root.string("objectTypesFile")?;
    if path.is_empty() {
        return Ok(());
    }
    let name = name_from(root.file_name, &path).unwrap_or_else(|| path.to_string());
    if let Err(error) = files.check_is_there(&name, "object types file", root) {
        files.warn(|| {
            error.with_help("put it in the source folder, or maps will lack its default properties")
        });
        return Ok(());
    }
    add_object_types(&name, classes, files)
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
    let mut class = Class { file: classes.file.clone(), users: node.typed("useAs")?, ..Class::default() };
    let mut add_members = || {
        values::check_depth(depth, &node)?;
        for member in node.list("members")? {
            let member = member?;
            let (own_name, inner) = (member.string("name")?, properties::class_of(&member)?);
            define(&inner, nodes, classes, files, depth + 1)?;
            let own_type = member.choice("type", &TYPES)?.unwrap_or(0);
            let value = Reader { files, classes }.value(&member, "value", Some((own_type, &inner)), 0)?;
            class.size += values::size(&own_name, &value);
            if class.size > LARGEST_CLASS {
                let message =
                    format!("the class `{name}` holds more than the limit of {} MiB", LARGEST_CLASS >> 20);
                return Err(node.error(message, "nest fewer classes in it"));
            }
            files.field_uses.enums.extend((!inner.is_empty()).then(|| own_name.to_string()));
            class.types.insert(own_name.to_string(), (own_type, inner.into_owned()));
            class.members.push((own_name.into(), value));
        }
        Ok(())
    };
    class.fault = add_members().err();
    classes.by_name.insert(name.to_owned(), class);
    Ok(())
}

/// Before Tiled 1.9, these stood for classes. As in Tiled, one takes the place of a class of its name.
fn add_object_types(name: &str, classes: &mut Classes, files: &mut Files) -> Result<()> {
    with_root(&files.read(name)?, name, |root| {
        for node in root.children("objecttype", "")? {
            let node = node?;
            let read = Reader { files, classes }.all(&node);
            let (fault, members) = (read.as_ref().err().cloned(), read.unwrap_or_default());
            let size = members.iter().map(|(name, value)| values::size(name, value)).sum();
            let users = vec!["object".into(), "tile".into()];
            let class = Class { file: name.to_owned(), members, size, users, fault, ..Class::default() };
            classes.by_name.insert(node.string("name")?.into(), class);
        }
        Ok(())
    })
}

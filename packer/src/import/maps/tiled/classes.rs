//! A project's classes, whose members are the default properties of whatever has that class.

use std::collections::HashMap;

use pack_runtime::format::map::value_type;

use crate::diagnostic::Diagnostic;
use crate::import::maps::files::{Files, folder_of, name_from};
use crate::import::maps::node::{Node, Result};
use crate::import::maps::values::{self, Property, Value};
use crate::limits::MAX_APPLIED_BYTES;

#[derive(Default)]
pub struct Classes {
    /// The name of the file that has them.
    pub file: String,
    pub by_name: HashMap<String, Class>,
}

#[derive(Default)]
pub struct Class {
    /// The name of the file that its paths count from.
    pub file: String,
    pub members: Vec<Property>,
    /// About how many bytes they take in a pack.
    pub size: usize,
    /// By member: its type, and its class or enum. A map in JSON doesn't repeat them.
    pub types: HashMap<String, (usize, String)>,
    /// What may have it, in Tiled's words: `map`, `layer`, `object`, `tile` or `tileset`.
    pub users: Vec<String>,
    /// It fails only a map that uses it.
    pub fault: Option<Diagnostic>,
}

impl Classes {
    /// The class of this name, if it is for such a user. Any may be a property's.
    pub fn find(&self, class: &str, user: &str) -> Option<&Class> {
        self.by_name.get(class).filter(|class| user == "property" || class.users.iter().any(|it| it == user))
    }

    /// Adds the defaults that `own` doesn't set, as if they were written at that place.
    pub fn complete(
        &self,
        class: &str,
        user: &str,
        own: Vec<Property>,
        at: &Node,
        files: &mut Files,
    ) -> Result<Vec<Property>> {
        let Some(class) = self.find(class, user) else { return Ok(own) };
        if let Some(fault) = &class.fault {
            return Err(fault.clone());
        }
        files.bytes_from_classes += class.size;
        if files.bytes_from_classes.saturating_sub(at.file.text.len() * 8) > MAX_APPLIED_BYTES {
            let message = format!(
                "classes give it more than the limit of {} MiB of properties",
                MAX_APPLIED_BYTES >> 20
            );
            return Err(at.error(message, "split it, or keep what its parts share in a data file"));
        }
        let defaults =
            class.members.iter().map(|(name, value)| (name.clone(), moved(value, &class.file, at.file_name)));
        Ok(values::merged(defaults.chain(own)))
    }
}

/// With its paths, which count from one file, counting from another.
fn moved(value: &Value, from: &str, to: &str) -> Value {
    match value {
        _ if folder_of(from) == folder_of(to) => value.clone(),
        Value::Text(value_type::FILE, path) if !path.is_empty() => {
            let Some(name) = name_from(from, path) else { return value.clone() };
            let here = Vec::from_iter(folder_of(to).split('/').filter(|part| !part.is_empty()));
            let shared = here.iter().zip(folder_of(&name).split('/')).take_while(|(a, b)| **a == *b).count();
            let down = Vec::from_iter(name.split('/').skip(shared)).join("/");
            values::file(&("../".repeat(here.len() - shared) + &down))
        }
        Value::List(_, items) => values::list(items.iter().map(|item| moved(item, from, to)).collect()),
        Value::Class(class) => values::class(
            &class.0,
            class.1.iter().map(|(name, it)| (name.clone(), moved(it, from, to))).collect(),
        ),
        _ => value.clone(),
    }
}

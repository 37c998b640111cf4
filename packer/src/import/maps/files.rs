//! The files that a map links to: tilesets, templates, levels and pictures. All lie within the source folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use pack_runtime::path_parts;

use super::model::Picture;
use super::node::{Node, Result};
use crate::diagnostic::{Diagnostic, over_limit};
use crate::import::input::Input;
use crate::import::reference::{Reference, Target};
use crate::limits::{MAX_MAP_BYTES, MAX_TEXT_FILE};
use crate::source::text::{BadBytes, TextFile};
use crate::source::{names, read_named};

/// Finding a line takes a pass over a minified file, so only so many pictures and warnings are given theirs.
const MOST_PLACED: usize = 200;

pub struct Files<'i, 'a> {
    input: &'i mut Input<'a>,
    picture_sizes: HashMap<String, Option<[u32; 2]>>,
    bytes_read: u64,
    /// Of all the files that have been read.
    pub bad_bytes: Vec<BadBytes>,
}

impl<'i, 'a> Files<'i, 'a> {
    pub fn new(input: &'i mut Input<'a>) -> Self {
        Self { input, picture_sizes: HashMap::new(), bytes_read: 0, bad_bytes: Vec::new() }
    }

    pub fn warn(&mut self, warning: impl FnOnce() -> Diagnostic) {
        if self.input.diagnostics.len() < MOST_PLACED {
            self.input.diagnostics.push(warning().into_warning());
        }
    }

    /// For an error that leaves the rest worth checking.
    pub fn report(&mut self, error: impl FnOnce() -> Diagnostic) {
        if !self.input.diagnostics.iter().any(Diagnostic::is_error) {
            self.input.diagnostics.push(error());
        }
    }

    /// `what` it is completes "the …", and `at` is where the link is written.
    pub fn read(&mut self, name: &str, what: &str, at: &Node) -> Result<TextFile> {
        let path = self.find(name).map_err(|other| {
            let help = match other {
                Some(other) => format!("the file is `{other}`; write its name in the same letter case, or it won't be found on Linux"),
                None => "restore the file, or correct the path".to_owned(),
            };
            at.error(format!("the {what} `{name}` is missing"), &help)
        })?;
        let bytes = read_named(&path, MAX_TEXT_FILE).map_err(|error| error.within(name))?;
        self.bytes_read += bytes.len() as u64;
        if self.bytes_read > MAX_MAP_BYTES {
            let size = over_limit(self.bytes_read, MAX_MAP_BYTES);
            return Err(at.error(format!("the files that it links to hold {size}"), "split it"));
        }
        let file = TextFile::decode_xml(&path, &bytes).map_err(|error| error.within(name))?;
        self.bad_bytes.extend(file.bad_bytes());
        Ok(file)
    }

    /// The whole picture for the path under this key. That it is packed is checked once every source has been read.
    /// `stated` is the size to go by if the picture is in a mounted pack, or is converted first.
    pub fn picture(&mut self, at: &Node, key: &str, stated: [u32; 2]) -> Result<Picture> {
        let name = linked_name(at, key, "picture")?;
        let is_animated = matches!(&*names::extension(&name), "aseprite" | "ase");
        let texture = if is_animated { format!("{name}#0") } else { name.clone() };
        let whole = |size: Option<[u32; 2]>| {
            let size @ [width, height] = size.unwrap_or(stated);
            Picture {
                texture: texture.as_str().into(),
                size,
                source: [0.0, 0.0, width as f32, height as f32],
                color_key: [0; 4],
            }
        };
        if let Some(&size) = self.picture_sizes.get(&name) {
            return Ok(whole(size));
        }
        let message = format!("the picture `{name}` is missing, or is not packed as a texture");
        let if_missing = match self.input.references.len() {
            ..MOST_PLACED => at.error_at(key, message, ""),
            _ => Diagnostic::error(message),
        };
        self.input.references.push(Reference { target: Target::Picture(texture.clone()), if_missing });
        // The editors go by the picture itself, and the size that they wrote down may be out of date.
        let found = self.find(&name).ok().zip(self.input.surroundings);
        let size =
            found.and_then(|(path, around)| around.memo.once(&name, || (around.picture_size)(&name, path)));
        self.picture_sizes.insert(name, size);
        Ok(whole(size))
    }

    /// Fails with the name of the file that differs only in letter case, if there is one.
    fn find(&mut self, name: &str) -> std::result::Result<PathBuf, Option<&'a str>> {
        let around = self.input.surroundings.ok_or(None)?;
        let found = around.files.find(name);
        // Even the wrong case counts as a part of the map, so that it isn't also said to be left out.
        let below_root = found.and_then(|file| file.path.strip_prefix(around.root).ok());
        self.input.dependencies.add(below_root.unwrap_or(Path::new(name)), around.tracker);
        let found = found.ok_or(None)?;
        if found.name == name { Ok(found.path.clone()) } else { Err(Some(&found.name)) }
    }
}

/// The name below the source folder for the path under this key.
pub fn linked_name(at: &Node, key: &str, what: &str) -> Result<String> {
    let path = names::composed(&at.need_text(key)?);
    let folder = at.file_name.rsplit_once('/').map_or("", |(folder, _)| folder);
    let has_drive = path.split(['/', '\\']).any(|part| part.ends_with(':') || part.get(1..2) == Some(":"));
    let parts = path_parts(folder, &path).filter(|_| !path.starts_with(['/', '\\']) && !has_drive);
    parts.map(|parts| parts.join("/")).ok_or_else(|| {
        let help = if path.contains(":/automap-tiles") {
            "this map holds automapping rules; leave it out with a rule that has `kind = \"ignore\"`"
        } else {
            "move the file into the source folder, and choose it again in the editor"
        };
        at.error_at(key, format!("the {what} `{path}` lies outside the source folder"), help)
    })
}

//! The files that a map links to: tilesets, templates, levels and pictures. All lie within the source folder.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pack_runtime::path_parts;

use super::hash::FieldUses;
use super::model::Picture;
use super::node::{Node, Result};
use crate::diagnostic::{Diagnostic, over_limit};
use crate::import::dependencies::Dependencies;
use crate::import::input::Input;
use crate::import::links::Linked;
use crate::import::reference::{Reference, Target};
use crate::import::surroundings::Surroundings;
use crate::limits::{MAX_MAP_BYTES, MAX_TEXT_FILE};
use crate::source::text::{BadBytes, TextFile};
use crate::source::{names, read_named};

/// Finding a line takes a pass over a minified file, so only so many pictures and warnings are given theirs.
const MOST_PLACED: usize = 200;

/// What has been found while reading one file, and those that it links to.
#[derive(Default)]
pub struct Files<'a> {
    pub around: Option<&'a Surroundings<'a>>,
    pub field_uses: FieldUses,
    pub bad_bytes: Vec<BadBytes>,
    pub bytes_from_classes: usize,
    warnings: Vec<Diagnostic>,
    dependencies: Dependencies,
    references: Vec<Reference>,
    referred_to: HashSet<Target>,
    linked: BTreeMap<u128, Arc<Linked>>,
    pictures: HashMap<String, Named>,
    bytes_read: u64,
}

/// A picture's size, if it could be read, and the error in case it isn't packed.
type Named = (Option<[u32; 2]>, Arc<Diagnostic>);

/// A file that was read once for all the maps of a survey.
struct Once<T> {
    outcome: Result<Arc<T>>,
    linked: Vec<Arc<Linked>>,
    enums: HashSet<String>,
    bad_bytes: Vec<BadBytes>,
}

impl<'a> Files<'a> {
    pub fn new(around: Option<&'a Surroundings<'a>>) -> Self {
        Self { around, ..Self::default() }
    }

    pub fn finish(self, input: &mut Input) {
        (input.diagnostics, input.dependencies, input.references) =
            (self.warnings, self.dependencies, self.references);
        input.linked = self.linked.into_values().collect();
    }

    pub fn warn(&mut self, warning: impl FnOnce() -> Diagnostic) {
        if self.warnings.len() < MOST_PLACED {
            self.warnings.push(warning().into_warning());
        }
    }

    /// What `read` gives, which only the first map to ask for this key waits for.
    pub fn once<T: Send + Sync + 'static>(
        &mut self,
        key: &str,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Arc<T>> {
        let Some(around) = self.around else { return read(self).map(Arc::new) };
        let once = around.memo.once(key, || {
            let mut own = Self::new(self.around);
            let outcome = read(&mut own).map(Arc::new);
            let linked = Arc::new(Linked::new(own.dependencies, own.references, own.warnings));
            let linked = own.linked.into_values().chain([linked]).collect();
            Arc::new(Once { outcome, linked, enums: own.field_uses.enums, bad_bytes: own.bad_bytes })
        });
        self.linked.extend(once.linked.iter().map(|it| (it.key, Arc::clone(it))));
        self.field_uses.enums.extend(once.enums.iter().cloned());
        self.bad_bytes.extend(once.bad_bytes.iter().cloned());
        once.outcome.clone()
    }

    /// `what` it is completes "the …", and `at` is where the link is written.
    pub fn check_is_there(&mut self, name: &str, what: &str, at: &Node) -> Result<()> {
        self.find(name).map(drop).map_err(|other| {
            let help = match other {
                Some(other) => format!("the file is `{other}`; write its name in the same letter case, or it won't be found on Linux"),
                None => "restore the file, or correct the path; a mod needs its own copy, or a map from `packer extract --as-sources`".to_owned(),
            };
            at.error(format!("the {what} `{name}` is missing"), &help)
        })
    }

    pub fn check_letter_case(&mut self, name: &str, what: &str, at: &Node) -> Result<()> {
        if matches!(self.find(name), Err(Some(_))) { self.check_is_there(name, what, at) } else { Ok(()) }
    }

    pub fn read(&mut self, name: &str) -> Result<TextFile> {
        let path = self.find(name).map_err(|_| crate::diagnostic::changed_during_build())?;
        let bytes = read_named(&path, MAX_TEXT_FILE).map_err(|error| error.within(name))?;
        self.bytes_read += bytes.len() as u64;
        if self.bytes_read > MAX_MAP_BYTES {
            let size = over_limit(self.bytes_read, MAX_MAP_BYTES);
            return Err(
                Diagnostic::error(format!("the files that it links to hold {size}")).with_help("split it")
            );
        }
        let file = TextFile::decode_xml(&path, &bytes).map_err(|error| error.within(name))?;
        self.bad_bytes.extend(file.bad_bytes());
        Ok(file)
    }

    /// The whole picture for the path under this key. Call [`need`](Self::need) if the map draws it.
    /// `stated` is the size to go by if the picture is in a mounted pack, or is converted first.
    pub fn picture(&mut self, at: &Node, key: &str, stated: [u32; 2]) -> Result<Picture> {
        let name = linked_name(at, key, "picture")?;
        let is_animated = matches!(&*names::extension(&name), "aseprite" | "ase");
        let texture = if is_animated { format!("{name}#0") } else { name.clone() };
        if !self.pictures.contains_key(&name) {
            let message = format!("the picture `{name}` is missing, or is not packed as a texture");
            let if_missing = match self.pictures.len() {
                ..MOST_PLACED => at.error_at(key, message, ""),
                _ => Diagnostic::error(message).in_file(at.file.path()),
            };
            // The editors go by the picture itself, and the size that they wrote down may be out of date.
            let found = self.find(&name).ok().zip(self.around);
            let size = found
                .and_then(|(path, around)| around.memo.once(&name, || (around.picture_size)(&name, path)));
            self.pictures.insert(name.clone(), (size, Arc::new(if_missing)));
        }
        let (size, if_missing) = self.pictures[&name].clone();
        let size @ [width, height] = size.unwrap_or(stated);
        let source = [0.0, 0.0, width as f32, height as f32];
        Ok(Picture { texture: texture.into(), size, source, color_key: [0; 4], if_missing: Some(if_missing) })
    }

    /// Makes it an error if the picture isn't packed. That is checked once every source has been read.
    pub fn need(&mut self, picture: &Picture) {
        if let Some(if_missing) = &picture.if_missing {
            self.refer(picture.target(), || (**if_missing).clone());
        }
    }

    /// As [`need`](Self::need), with a warning.
    pub fn mention(&mut self, picture: &Picture) {
        if let Some(if_missing) = &picture.if_missing {
            let if_missing = (**if_missing).clone().into_warning();
            self.references.push(Reference { target: picture.target(), if_missing });
        }
    }

    /// Warns if the path under this key leads to nothing. One that leaves the source folder is the game's affair.
    pub fn expect_file(&mut self, path: &str, at: &Node, key: &str) {
        let Some(name) = name_from(at.file_name, path).filter(|_| !path.is_empty()) else { return };
        let is_placed = self.references.len() < MOST_PLACED;
        self.refer(Target::File(name.clone()), || {
            let message = format!("the file `{name}` is named here, but is missing");
            if is_placed {
                at.error_at(key, message, "").into_warning()
            } else {
                Diagnostic::warning(message)
            }
        });
    }

    fn refer(&mut self, target: Target, if_missing: impl FnOnce() -> Diagnostic) {
        if self.referred_to.insert(target.clone()) {
            self.references.push(Reference { target, if_missing: if_missing() });
        }
    }

    /// Fails with the name of the file that differs only in letter case, if there is one.
    fn find(&mut self, name: &str) -> std::result::Result<PathBuf, Option<&'a str>> {
        let around = self.around.ok_or(None)?;
        let found = around.files.find(name);
        // Even the wrong case counts as a part of the map, so that it isn't also said to be left out.
        let below_root = found.and_then(|file| file.path.strip_prefix(around.root).ok());
        self.dependencies.add(below_root.unwrap_or(Path::new(name)), around.tracker);
        let found = found.ok_or(None)?;
        if found.name == name { Ok(found.path.clone()) } else { Err(Some(&found.name)) }
    }
}

/// The name below the source folder for a path that is written in this file, unless it lies outside.
pub fn name_from(file_name: &str, path: &str) -> Option<String> {
    let path = names::composed(path);
    let has_drive = path.split(['/', '\\']).any(|part| part.ends_with(':') || part.get(1..2) == Some(":"));
    let parts =
        path_parts(folder_of(file_name), &path).filter(|_| !path.starts_with(['/', '\\']) && !has_drive);
    parts.map(|parts| parts.join("/"))
}

pub fn folder_of(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// As [`name_from`], for the path under this key.
pub fn linked_name(at: &Node, key: &str, what: &str) -> Result<String> {
    let path = at.need_text(key)?;
    name_from(at.file_name, &path).ok_or_else(|| {
        let help = if path.contains(":/automap-tiles") {
            "this map holds automapping rules; leave it out with a rule that has `kind = \"ignore\"`"
        } else {
            "move the file into the source folder, and choose it again in the editor"
        };
        at.error_at(key, format!("the {what} `{path}` lies outside the source folder"), help)
    })
}

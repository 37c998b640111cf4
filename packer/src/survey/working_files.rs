//! Editors' own files, which are no part of a game and may hold their author's private paths.

use std::collections::HashSet;
use std::path::Path;

use pack_runtime::path_parts;

use crate::import::Surroundings;
use crate::source::names::{self, fold_case};
use crate::source::read_named;
use crate::source::walk::Found;

const PICTURES: &str =
    "afdesign afphoto clip kra ora pdn piskel procreate psb psd pxo pyxel sai sai2 tps xcf";
const MODELS: &str = "blend blend1 blend2";
const SOUNDS: &str = "als aup aup3 aup3-shm aup3-wal flp mmp mmpz reapeaks rpp rpp-bak sesx";
const OTHERS: &str =
    "code-workspace import pot sublime-project sublime-workspace tiled-project tiled-session";

/// Tiled's lists of automapping rules are a few lines long.
const LARGEST_LIST: u64 = 1 << 20;

/// Those that can be told only by reading: Tiled's lists of automapping rules, and the maps that they name.
pub struct WorkingFiles(HashSet<String>);

impl WorkingFiles {
    pub fn among(files: &[Found], around: &Surroundings) -> Self {
        let mut found = HashSet::new();
        let mut unread: Vec<String> = Vec::new();
        for file in files {
            if file.name.rsplit('/').next() == Some("rules.txt") {
                unread.push(file.name.clone());
            } else if file.name.ends_with(".tiled-project") {
                unread.extend(rules_of_project(file, around));
            }
        }
        while let Some(name) = unread.pop() {
            if found.contains(&fold_case(&name)) {
                continue;
            }
            if names::extension(&name) == "txt" {
                let Some(mut listed) = listed_rules(&name, around) else { continue };
                unread.append(&mut listed);
            }
            found.insert(fold_case(&name));
        }
        Self(found)
    }

    pub fn has(&self, name: &str) -> bool {
        is_working_file(name) || !self.0.is_empty() && self.0.contains(&fold_case(name))
    }
}

/// As far as its name tells.
pub fn is_working_file(name: &str) -> bool {
    let extension = names::extension(name);
    [PICTURES, MODELS, SOUNDS, OTHERS].iter().flat_map(|list| list.split(' ')).any(|it| it == extension)
        || matches!(&*extension, "ldtk" | "ldtkl") && is_ldtk_backup(name)
        || name.contains(".png-autosave.")
        || name.split('/').any(|folder| folder == "node_modules")
}

/// LDtk puts the time in a backup folder's name, wherever that is. Early versions marked the file's name instead.
fn is_ldtk_backup(name: &str) -> bool {
    let shape: String = name.chars().map(|c| if c.is_ascii_digit() { '0' } else { c }).collect();
    let (folders, file) = shape.rsplit_once('/').unwrap_or(("", &shape));
    let is_beside_project = folders.split('/').skip(1).any(|folder| folder == "backups");
    folders.contains("_0000-00-00_00-00-00") || is_beside_project || file.contains(".backup.")
}

fn rules_of_project(project: &Found, around: &Surroundings) -> Option<String> {
    let json: serde_json::Value = serde_json::from_str(&read_text(&project.path, around)?).ok()?;
    linked(&project.name, json["automappingRulesFile"].as_str().filter(|path| !path.is_empty())?)
}

/// `None` unless each line is a map, another list, a filter or a comment. A game's own `rules.txt` isn't so.
fn listed_rules(name: &str, around: &Surroundings) -> Option<Vec<String>> {
    let text = read_text(&around.files.find(name)?.path, around)?;
    let is_remark = |line: &str| line.is_empty() || line.starts_with(['#', '[']) || line.starts_with("//");
    let paths: Vec<&str> = text.lines().map(str::trim).filter(|line| !is_remark(line)).collect();
    let listed: Vec<String> = paths.iter().map(|path| linked(name, path)).collect::<Option<_>>()?;
    let is_map = |name: &String| matches!(&*names::extension(name), "tmx" | "tmj");
    let is_there = |name: &String| {
        matches!(&*names::extension(name), "json" | "txt") && around.files.find(name).is_some()
    };
    let is_for_tiled = listed.iter().any(|name| is_map(name) || name.ends_with("rules.txt"));
    (is_for_tiled && listed.iter().all(|name| is_map(name) || is_there(name))).then_some(listed)
}

fn read_text(path: &Path, around: &Surroundings) -> Option<String> {
    around.tracker.consult(path.strip_prefix(around.root).ok()?);
    Some(encoding_rs::UTF_8.decode(&read_named(path, LARGEST_LIST).ok()?).0.into_owned())
}

fn linked(from: &str, path: &str) -> Option<String> {
    let folder = from.rsplit_once('/').map_or("", |(folder, _)| folder);
    Some(names::composed(&path_parts(folder, path)?.join("/")))
}

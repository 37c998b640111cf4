//! A level file that is named by itself, read as a build of its project would read it.

use std::path::{Path, PathBuf};

use super::file::LevelFile;
use crate::config::{self, Config, Settings, SourceKind};
use crate::diagnostic::{Diagnostic, Result};
use crate::import::source::Source;
use crate::limits;
use crate::source::paths::{folder_of, resolve};
use crate::source::{names, read_named};

pub struct NamedFile {
    /// Its name is its path below the nearest folder that has a `pack.toml`, or else its file name.
    pub source: Source,
    pub bytes: Vec<u8>,
}

impl NamedFile {
    pub fn read(path: &Path) -> Result<Self> {
        Self::read_over(path, None)
    }

    /// As a file of a mod for this game.
    pub fn read_over(path: &Path, game: Option<&pack_runtime::Pack>) -> Result<Self> {
        let bytes = read_named(path, limits::MAX_TEXT_FILE)?;
        let (root, name) = place_in_project(path);
        let mut rules = Config::load_for(&root, None, None, game)?.rules;
        let extension = names::extension(&name);
        let by_extension = match &*extension {
            "lvl" => Some(SourceKind::Levels),
            "xsb" | "sok" | "slc" | "txt" => Some(SourceKind::Sokoban),
            "json" | "bin" => Some(SourceKind::Editor),
            _ => None,
        };
        let by_rule = rules.settings_for(&name, path, |_| None).map(|settings| settings.kind);
        if let Some(misnamed) = names::added_txt(&name).filter(|_| by_rule.is_none()) {
            return Err(misnamed.into_error().in_file(path).into());
        }
        let Some(kind) = by_rule.filter(|&kind| holds_levels(kind)).or(by_extension) else {
            let help = "give a .lvl, .xsb, .sok, .slc, .json or .bin file, or set its `kind` with a rule in pack.toml; \
                        to check a map or anything else, give its source folder";
            return Err(Diagnostic::error("this is not a level file").with_help(help).in_file(path).into());
        };
        let settings = Settings { kind, extension, ..rules.defaults };
        Ok(Self { source: Source::new(name, path.to_owned(), settings), bytes })
    }

    pub fn parse(&self) -> Result<LevelFile> {
        Ok(LevelFile::parse(&self.source, &self.bytes)?)
    }
}

pub fn holds_levels(kind: SourceKind) -> bool {
    matches!(kind, SourceKind::Levels | SourceKind::Sokoban | SourceKind::Editor)
}

/// The nearest folder above a file that has a `pack.toml`, or else its own, and its name below that.
pub fn place_in_project(path: &Path) -> (PathBuf, String) {
    let folder = resolve(folder_of(path));
    let root = folder.ancestors().find(|folder| folder.join(config::FILE_NAME).is_file()).unwrap_or(&folder);
    let name = names::asset_name(root, &folder.join(path.file_name().unwrap_or_default()));
    // Relative to the working folder where it can be, for messages' sake.
    (root.strip_prefix(resolve(Path::new("."))).unwrap_or(root).to_owned(), name)
}

//! A level file that is named by itself, read as a build of its project would read it.

use std::path::Path;

use level_tools::files::{LevelFile, LevelForm, place_in_project};

use crate::config::{Config, Settings, SourceKind};
use crate::diagnostic::{Diagnostic, Result};
use crate::import::source::Source;
use crate::limits;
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
        let by_rule =
            rules.settings_for(&name, path, |_| None).and_then(|settings| settings.kind.level_form());
        let kind = SourceKind::Levels(LevelForm::of_named_file(path, by_rule)?);
        let settings = Settings { kind, extension: names::extension(&name), ..rules.defaults };
        Ok(Self { source: Source::new(name, path.to_owned(), settings), bytes })
    }

    pub fn parse(&self) -> Result<LevelFile> {
        Ok(parse(&self.source, &self.bytes)?)
    }
}

pub fn parse(Source { name, path, settings, .. }: &Source, bytes: &[u8]) -> Result<LevelFile, Diagnostic> {
    let form = settings.kind.level_form().unwrap_or(LevelForm::Native);
    LevelFile::parse(path, (name, &settings.extension), form, bytes, &settings.levels.dialect)
}

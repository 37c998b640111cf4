//! A level file that is named by itself, read as a build of its project would read it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use level_tools::files::{LevelFile, LevelForm, place_in_project};

use super::program::Rulebook;
use crate::config::{Config, Converter, Settings, SourceKind};
use crate::diagnostic::{Diagnostic, Result};
use crate::import::source::Source;
use crate::limits;
use crate::source::{names, read_named};

pub struct NamedFile {
    /// Its name is its path below the nearest folder that has a `pack.toml`, or else its file name.
    pub source: Source,
    pub bytes: Vec<u8>,
    /// That folder.
    pub root: PathBuf,
    program: Option<Arc<Converter>>,
}

impl NamedFile {
    pub fn read(path: &Path) -> Result<Self> {
        Self::read_over(path, None)
    }

    /// As a file of a mod for this game.
    pub fn read_over(path: &Path, game: Option<&pack_runtime::Pack>) -> Result<Self> {
        let bytes = read_named(path, limits::MAX_TEXT_FILE)?;
        let (root, name) = place_in_project(path);
        let Config { mut rules, rules_program: program, .. } = Config::load(&root, game)?;
        let by_rule =
            rules.settings_for(&name, path, |_| None).and_then(|settings| settings.kind.level_form());
        let kind = SourceKind::Levels(LevelForm::of_named_file(path, by_rule)?);
        let settings = Settings { kind, extension: names::extension(&name), ..rules.defaults };
        Ok(Self { source: Source::new(name, path.to_owned(), settings), bytes, root, program })
    }

    pub fn needs_program(&self, file: &LevelFile) -> bool {
        let rules = self.source.settings.levels.dialect.rules();
        self.program.is_some() && file.levels.iter().any(|parsed| parsed.level.rules == rules)
    }

    /// What its levels are played by. `permit` lets a program start.
    pub fn rulebook(
        &self,
        file: &LevelFile,
        permit: Option<Arc<AtomicBool>>,
    ) -> Result<Rulebook, Diagnostic> {
        let levels = &self.source.settings.levels;
        let built_in = Rulebook::new(levels.rule_sets.clone());
        match self.program.as_ref().filter(|_| self.needs_program(file)) {
            Some(run) => built_in.with_program(levels.dialect.rules(), run, &self.root, permit),
            None => Ok(built_in),
        }
    }

    pub fn parse(&self) -> Result<LevelFile> {
        Ok(parse(&self.source, &self.bytes)?)
    }
}

pub fn parse(Source { name, path, settings, .. }: &Source, bytes: &[u8]) -> Result<LevelFile, Diagnostic> {
    let form = settings.kind.level_form().unwrap_or(LevelForm::Native);
    LevelFile::parse(path, (name, &settings.extension), form, bytes, &settings.levels.dialect)
}

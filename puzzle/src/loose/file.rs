//! A level file that is played without being packed, and read again whenever it is saved.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, anyhow};
use level_tools::Diagnostic;
use level_tools::LooseLevels;
use pack_runtime::Level;
use puzzle_rules::rule_sets;

pub struct LooseFile {
    path: PathBuf,
    levels: LooseLevels,
    mistake: Option<String>,
    read_at: Stamps,
    glanced_at: Stamps,
}

/// The size and time of the file, and of each `pack.toml` that could apply to it.
type Stamps = Vec<Option<(u64, SystemTime)>>;

impl LooseFile {
    pub fn open(path: &Path, is_taken: impl Fn(&str) -> bool) -> Result<Self> {
        let read_at = stamps(path);
        let levels = LooseLevels::read(path, &rule_sets(), is_taken).map_err(|error| {
            print(error.diagnostics());
            anyhow!("{} has no level that can be played", path.display())
        })?;
        print(levels.diagnostics());
        let mistake = first_error(levels.diagnostics());
        Ok(Self { path: path.to_owned(), levels, mistake, glanced_at: read_at.clone(), read_at })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn levels(&self) -> impl Iterator<Item = (&str, Level<'_>)> {
        self.levels.levels()
    }

    /// The first error in the file as it is now.
    pub fn mistake(&self) -> Option<&str> {
        self.mistake.as_deref()
    }

    /// A change counts once it has held since the last call, so that a half-written file is not read.
    pub fn was_saved(&mut self) -> bool {
        let earlier = std::mem::replace(&mut self.glanced_at, stamps(&self.path));
        earlier == self.glanced_at && earlier != self.read_at
    }

    /// A mistake that would take a level from under the player leaves the levels as they were.
    pub fn read_again(&mut self, is_taken: impl Fn(&str) -> bool) {
        let was_saved = self.read_at != self.glanced_at;
        self.read_at = self.glanced_at.clone();
        let read = LooseLevels::read(&self.path, &rule_sets(), is_taken);
        let diagnostics = read.as_ref().map_or_else(|error| error.diagnostics(), LooseLevels::diagnostics);
        if was_saved {
            print(diagnostics);
        }
        self.mistake = first_error(diagnostics);
        let Ok(levels) = read else { return };
        let is_kept = |name| levels.levels().any(|(kept, _)| kept == name);
        if self.mistake.is_none() || self.levels.levels().all(|(name, _)| is_kept(name)) {
            self.levels = levels;
        }
    }
}

fn stamps(path: &Path) -> Stamps {
    let whole = std::path::absolute(path).unwrap_or_default();
    let configs = whole.ancestors().skip(1).map(|folder| folder.join("pack.toml"));
    let stamp = |file: PathBuf| file.metadata().and_then(|it| Ok((it.len(), it.modified()?))).ok();
    configs.chain([path.to_owned()]).map(stamp).collect()
}

fn first_error(diagnostics: &[Diagnostic]) -> Option<String> {
    diagnostics.iter().find(|diagnostic| diagnostic.is_error()).map(Diagnostic::to_line)
}

fn print(diagnostics: &[Diagnostic]) {
    diagnostics.iter().for_each(|diagnostic| eprintln!("{diagnostic}\n"));
}

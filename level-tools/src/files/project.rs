//! The project that a level file belongs to.

use std::path::{Path, PathBuf};

use super::{LevelForm, LevelSettings};
use crate::RuleSets;
use crate::source::paths::{folder_of, resolve};
use crate::source::table::{Report, Table, Value};
use crate::source::text::TextFile;
use crate::source::{Error, Result, globs, names, read_named, syntax};

/// The name of a source folder's settings.
pub const CONFIG_FILE: &str = "pack.toml";

/// The most bytes in that file.
pub const MAX_CONFIG_FILE: u64 = 4 << 20;

/// The nearest folder above a file that has a `pack.toml`, or else its own, and its name below that.
pub fn place_in_project(path: &Path) -> (PathBuf, String) {
    let folder = resolve(folder_of(path));
    let root = folder.ancestors().find(|folder| folder.join(CONFIG_FILE).is_file()).unwrap_or(&folder);
    let name = names::asset_name(root, &folder.join(path.file_name().unwrap_or_default()));
    // Relative to the working folder where it can be, for messages' sake.
    (root.strip_prefix(resolve(Path::new("."))).unwrap_or(root).to_owned(), name)
}

/// Reads no more of `pack.toml` than concerns one level file: `[levels]`, and the form that a rule gives the file.
pub(super) fn settings_for(
    root: &Path,
    name: &str,
    rule_sets: &RuleSets,
) -> Result<(LevelSettings, Option<LevelForm>)> {
    let path = root.join(CONFIG_FILE);
    let bytes = if path.exists() { read_named(&path, MAX_CONFIG_FILE)? } else { Vec::new() };
    let file = TextFile::decode(&path, &bytes)?;
    let (parsed, report) = (syntax::parse(&file)?, Report::new(&file));
    let mut top = Table::new(&parsed, &report);
    let settings = LevelSettings::read(top.get("levels").and_then(|it| it.table()), None, rule_sets);
    let kind = |rule: &Value| {
        let mut rule = rule.table()?;
        let kind = rule.get("kind")?.text()?;
        globs::read(&rule.get("match")?)?.compile_matcher().is_match(name).then(|| LevelForm::of_kind(kind))
    };
    let rules =
        top.get("rule").and_then(|it| it.list("each rule starts with `[[rule]]`, in double brackets"));
    let form = rules.unwrap_or_default().iter().rev().find_map(kind).flatten();
    Error::unless_only_warnings(report.take()).map(|_| (settings, form))
}

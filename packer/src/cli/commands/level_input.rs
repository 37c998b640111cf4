//! One level file named on the command line, read as a build of its project would read it.

use std::path::{Path, PathBuf};

use levels_text::Dialect;

use crate::config::{self, Config, Settings, SourceKind};
use crate::diagnostic::{Diagnostic, Result};
use crate::import::levels::LevelFile;
use crate::import::{Source, formats};
use crate::limits;
use crate::source::paths::{folder_of, resolve};
use crate::source::{names, read_named};

pub struct LevelInput {
    /// Its path below the nearest folder that has a `pack.toml`, or else its file name.
    pub name: String,
    pub dialect: Dialect,
    pub parsed: LevelFile,
}

pub fn read(path: &Path) -> Result<LevelInput> {
    let bytes = read_named(path, limits::MAX_TEXT_FILE)?;
    let folder = resolve(folder_of(path));
    let root = folder.ancestors().find(|folder| folder.join(config::FILE_NAME).is_file()).unwrap_or(&folder);
    let name = names::asset_name(root, &folder.join(path.file_name().unwrap_or_default()));
    let mut rules = Config::load(&shortened(root))?.rules;
    let extension = names::extension(&name);
    let by_extension = match &*extension {
        "txt" => Some(SourceKind::Sokoban),
        "json" | "bin" => Some(SourceKind::Editor),
        _ => formats::by_extension(&extension).map(|format| format.kind),
    };
    let by_rule = rules.settings_for(&name, path, |_| None).map(|settings| settings.kind);
    let holds_levels =
        |kind: &SourceKind| matches!(kind, SourceKind::Levels | SourceKind::Sokoban | SourceKind::Editor);
    let Some(kind) = by_rule.filter(holds_levels).or(by_extension.filter(holds_levels)) else {
        let help =
            "give a .lvl, .xsb, .sok, .slc, .json or .bin file, or set its `kind` with a rule in pack.toml";
        return Err(Diagnostic::error("this is not a level file").with_help(help).in_file(path).into());
    };
    let settings = Settings { kind, extension, ..rules.defaults };
    let source = Source { name, path: path.to_owned(), settings, ..Source::default() };
    let parsed = LevelFile::parse(&source, &bytes)?;
    Ok(LevelInput { name: source.name, dialect: source.settings.levels.dialect.clone(), parsed })
}

/// Relative to the working folder where it can be, for messages' sake.
fn shortened(folder: &Path) -> PathBuf {
    folder.strip_prefix(resolve(Path::new("."))).unwrap_or(folder).to_owned()
}

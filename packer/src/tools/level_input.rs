//! One level file named on the command line, read as a build of its project would read it.

use std::path::{Path, PathBuf};

use levels_text::Dialect;

use crate::config::{self, Config, SourceKind};
use crate::levels::LevelFile;
use crate::source_reader::read_named;
use crate::{Diagnostic, Result, limits, output, scan};

pub struct LevelInput {
    /// Its path below the nearest folder that has a `pack.toml`, or else its file name.
    pub name: String,
    pub dialect: Dialect,
    pub parsed: LevelFile,
}

pub fn read(path: &Path) -> Result<LevelInput> {
    let bytes = read_named(path, limits::MAX_TEXT_FILE)?;
    let folder = output::resolve(output::folder_of(path));
    let root = folder.ancestors().find(|folder| folder.join(config::FILE_NAME).is_file()).unwrap_or(&folder);
    let name = scan::asset_name(root, &folder.join(path.file_name().unwrap_or_default()));
    let Config { mut rules, dialect, .. } = Config::load(&shortened(root))?;
    let by_rule = rules.settings_for(&name, path).map(|settings| settings.kind);
    let kind = match (by_rule, &*config::extension(&name)) {
        (Some(kind @ (SourceKind::Levels | SourceKind::Sokoban | SourceKind::Editor)), _) => kind,
        (_, "lvl") => SourceKind::Levels,
        (_, "xsb" | "sok" | "txt") => SourceKind::Sokoban,
        (_, "json" | "bin") => SourceKind::Editor,
        _ => {
            let help =
                "give a .lvl, .xsb, .sok, .json or .bin file, or set its `kind` with a rule in pack.toml";
            return Err(Diagnostic::error("this is not a level file").with_help(help).in_file(path).into());
        }
    };
    let parsed = LevelFile::parse(&name, path, &bytes, kind, &dialect)?;
    Ok(LevelInput { name, dialect, parsed })
}

/// Relative to the working folder where it can be, for messages' sake.
fn shortened(folder: &Path) -> PathBuf {
    folder.strip_prefix(output::resolve(Path::new("."))).unwrap_or(folder).to_owned()
}

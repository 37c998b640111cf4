use std::path::{Path, PathBuf};

use crate::cli::args::InitRules;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::output::staged::write_if_changed;

macro_rules! template {
    ($name:literal) => {
        &include_bytes!(concat!("../../../templates/", $name))[..]
    };
}

/// Writes a small source folder that builds. It never replaces a file.
pub fn init(folder: &Path, rules: InitRules) -> Result<String> {
    let (levels_table, level) = match rules {
        InitRules::None => (template!("levels/any-game.toml"), template!("levels/any-game.lvl")),
        InitRules::Slide => (template!("levels/slide.toml"), template!("levels/slide.lvl")),
    };
    let files = [
        ("pack.toml", &[template!("pack.toml"), levels_table].join(&b'\n')[..]),
        ("levels/first.lvl", level),
        ("sprites/coin.png", template!("sprites/coin.png")),
        ("sprites/player.png", template!("sprites/player.png")),
        ("sprites/wall.png", template!("sprites/wall.png")),
        ("sounds/win.wav", template!("sounds/win.wav")),
    ];
    let in_the_way =
        files.iter().map(|(name, _)| folder.join(name)).filter(|path| path.symlink_metadata().is_ok());
    let refuse = |path: PathBuf| {
        Diagnostic::error("this file already exists").with_help("give a new folder").in_file(&path)
    };
    Error::unless_only_warnings(in_the_way.map(refuse).collect())?;
    files.iter().try_for_each(|(name, bytes)| write_if_changed(&folder.join(name), bytes))?;
    Ok(format!("wrote {} files; now run `packer build {} -o game.mton`\n", files.len(), folder.display()))
}

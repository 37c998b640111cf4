use std::path::Path;

use crate::diagnostic::{Diagnostic, Error, Result};
use crate::output::staged::write_if_changed;

macro_rules! templates {
    ($($name:literal),*) => { [$(($name, include_bytes!(concat!("../../../templates/", $name)))),*] };
}

const TEMPLATES: [(&str, &[u8]); 6] = templates!(
    "pack.toml",
    "levels/first.lvl",
    "sprites/coin.png",
    "sprites/player.png",
    "sprites/wall.png",
    "sounds/win.wav"
);

/// Writes a small source folder that builds. It never replaces a file.
pub fn init(folder: &Path) -> Result<String> {
    let in_the_way =
        TEMPLATES.iter().map(|(name, _)| folder.join(name)).filter(|path| path.symlink_metadata().is_ok());
    let refuse = |path: std::path::PathBuf| {
        Diagnostic::error("this file already exists").with_help("give a new folder").in_file(&path)
    };
    Error::unless_only_warnings(in_the_way.map(refuse).collect())?;
    TEMPLATES.iter().try_for_each(|(name, bytes)| write_if_changed(&folder.join(name), bytes))?;
    Ok(format!("wrote {} files; now run `packer build {} -o game.mton`\n", TEMPLATES.len(), folder.display()))
}

//! `init`, which never replaces a file.

mod fitted;
mod music;
mod recognised;
mod sheets;
mod suggestion;

use std::path::{Path, PathBuf};

use crate::cli::args::InitRules;
use crate::config;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::output::staged::write_if_changed;
use crate::source::walk::{self, Links};

macro_rules! template {
    ($name:literal) => {
        &include_bytes!(concat!("../../../../templates/", $name))[..]
    };
}

pub fn init(folder: &Path, rules: Option<InitRules>) -> Result<String> {
    let files = walk::walk(folder, Links::Inside)?.files;
    let config = folder.join(config::FILE_NAME);
    if config.symlink_metadata().is_ok() {
        let error = Diagnostic::error("this file already exists");
        return Err(error.with_help("edit it, or remove it to start again").in_file(&config).into());
    }
    let written = if files.is_empty() {
        write_example(folder, rules.unwrap_or(InitRules::None))?
    } else {
        let text = format!("{}\n{}", config::name_lines(folder), fitted::config(folder, &files, rules)?);
        write_if_changed(&config, text.as_bytes())?;
        format!("{}; read its rules, which are guesses", config.display())
    };
    Ok(format!("wrote {written}; next comes `packer build {} -o game.mton`\n", folder.display()))
}

fn write_example(folder: &Path, rules: InitRules) -> Result<String> {
    let (levels_table, level) = match rules {
        InitRules::None => (template!("levels/any-game.toml"), template!("levels/any-game.lvl")),
        InitRules::Slide => (template!("levels/slide.toml"), template!("levels/slide.lvl")),
    };
    let files = [
        (
            "pack.toml",
            &[config::name_lines(folder).as_bytes(), template!("pack.toml"), levels_table].join(&b'\n')[..],
        ),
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
    Ok(format!("{} files", files.len()))
}

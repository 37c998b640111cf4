//! Opening the pack, and finding levels in it.

use std::fmt::Display;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow};
use pack_runtime::{Level, LivePack, Pack};

/// Opens and checks the pack. It is small, so damage is found now and not in the middle of a level.
pub fn open(path: &Path) -> Result<LivePack> {
    let live = LivePack::open(path).and_then(|live| live.pack().verify().map(|()| live));
    live.map_err(|error| with_build_advice(error, path))
}

/// Adds the command that makes a good pack. `--force`, since a plain build may find nothing to do.
pub fn with_build_advice(problem: impl Display, path: &Path) -> Error {
    let force = if path.exists() { " --force" } else { "" };
    let command = format!("cargo run -p mton-packer -- build assets-src -o {}{force}", path.display());
    anyhow!(
        "{problem}\nTo make the game's pack there with `packer build`, in place of any other, run:\n    {command}"
    )
}

/// The level with this id, now or before a rename, or else with this name.
pub fn find_level<'a>(pack: &'a Pack, id: &str) -> Option<Level<'a>> {
    pack.level(pack.find_level_by_id(id).or_else(|| pack.find_level(id))?).ok()
}

/// The level that `--level` names.
pub fn named_level<'a>(pack: &'a Pack, path: &Path, id: &str) -> Result<Level<'a>> {
    find_level(pack, id)
        .with_context(|| format!("{}: no level has the id `{id}`; `--status` lists them", path.display()))
}

/// Where a level comes in play order, from 0.
pub fn place_of(pack: &Pack, id: &str) -> Option<usize> {
    let index = pack.find_level_by_id(id)?;
    pack.levels_in_play_order().position(|level| level.index() == index)
}

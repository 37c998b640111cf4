//! Finding and opening the pack.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};
use pack_runtime::{ErrorKind, Pack};

const DEFAULT_PACK: &str = "game.mton";
const BUILD: &str = "cargo run -p mton-packer -- build assets-src -o";

/// The one in the working folder comes first, so that an author plays what they have just built.
pub fn default_pack() -> PathBuf {
    let program = std::env::current_exe().and_then(|program| program.canonicalize());
    match program.map(|program| program.with_file_name(DEFAULT_PACK)) {
        Ok(beside) if !Path::new(DEFAULT_PACK).exists() && beside.exists() => beside,
        _ => DEFAULT_PACK.into(),
    }
}

/// Opens and checks the pack. It is small, so damage is found now and not in the middle of a level.
pub fn open(path: &Path) -> Result<Pack> {
    let pack = Pack::open(path).and_then(|pack| pack.verify().map(|()| pack));
    pack.map_err(|error| match error.kind() {
        ErrorKind::Io(_) | ErrorKind::NotAPack => advise_new_pack(error),
        _ => with_build_advice(error, path),
    })
}

/// Adds the command that makes a good pack, when the pack at `path` won't do. Only the game's own
/// pack is to be built over, since any other may be someone's only copy.
pub fn with_build_advice(problem: impl Display, path: &Path) -> Error {
    if path != Path::new(DEFAULT_PACK) {
        return advise_new_pack(problem);
    }
    // A plain build may find nothing to do.
    anyhow!(
        "{problem}\nTo replace it with the game's pack using `packer build`, run:\n    {BUILD} {DEFAULT_PACK} --force"
    )
}

/// Adds the command that makes the game's pack under a name that no file has.
fn advise_new_pack(problem: impl Display) -> Error {
    let (mut name, mut number) = (DEFAULT_PACK.to_owned(), 1);
    while Path::new(&name).symlink_metadata().is_ok() {
        number += 1;
        name = format!("game-{number}.mton");
    }
    anyhow!(
        "{problem}\nTo make the game's pack with `packer build` and play it, run:\n    {BUILD} {name}\n    \
         cargo run -p puzzle -- --pack {name}"
    )
}

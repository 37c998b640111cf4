//! Any game's save, without the game's code.

use std::path::Path;

use crate::diagnostic::{Diagnostic, Result, printable};
use crate::source::read_named;

pub fn dump_save(path: &Path) -> Result<String> {
    read(path, lbp_save::dump).map(|json| json + "\n")
}

pub fn verify_save(path: &Path) -> Result<String> {
    let header = read(path, lbp_save::verify)?;
    let (game, version, generation) = (printable(&header.game_id), header.data_version, header.generation);
    Ok(format!("{}: ok; game `{game}`, data version {version}, generation {generation}\n", path.display()))
}

fn read<T>(path: &Path, how: fn(&[u8]) -> lbp_save::Result<T>) -> Result<T> {
    const MAX_SAVE_FILE: u64 = 1 << 30;
    Ok(how(&read_named(path, MAX_SAVE_FILE)?)
        .map_err(|error| Diagnostic::error(error.to_string()).in_file(path))?)
}

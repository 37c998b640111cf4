//! Any game's save, without the game's code.

use std::path::Path;

use crate::diagnostic::{Diagnostic, Result, printable};
use crate::output::guard::{Generated, Guard};
use crate::output::staged::write_if_changed;
use crate::source::read_named;
use crate::source::text::TextFile;

const MAX_SAVE_FILE: u64 = 1 << 30;

pub fn dump_save(path: &Path) -> Result<String> {
    read(path, lbp_save::dump).map(|json| json + "\n")
}

pub fn verify_save(path: &Path) -> Result<String> {
    let header = read(path, lbp_save::verify)?;
    let (game, version, generation) = (printable(&header.game_id), header.data_version, header.generation);
    Ok(format!("{}: ok; game `{game}`, data version {version}, generation {generation}\n", path.display()))
}

pub fn write_save(dump: &Path, like: &Path, output: &Path) -> Result<String> {
    let mut guard = Guard::default().reading("the dump", [dump]).reading("the save that was dumped", [like]);
    guard.allow_product(output, Generated::Save)?;
    read(like, lbp_save::verify)?;
    let json = TextFile::decode(dump, &read_named(dump, MAX_SAVE_FILE)?)?;
    if let Some(bad) = json.bad_bytes().pop() {
        return Err(bad.error().into());
    }
    let save = lbp_save::undump(&json.text, &read_named(like, MAX_SAVE_FILE)?);
    write_if_changed(output, &save.map_err(|error| Diagnostic::error(error.to_string()).in_file(dump))?)?;
    Ok(format!("wrote {}\n", output.display()))
}

fn read<T>(path: &Path, how: fn(&[u8]) -> lbp_save::Result<T>) -> Result<T> {
    Ok(how(&read_named(path, MAX_SAVE_FILE)?)
        .map_err(|error| Diagnostic::error(error.to_string()).in_file(path))?)
}

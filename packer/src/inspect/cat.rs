use std::io::Write;
use std::path::Path;

use pack_runtime::Pack;

use super::{kinds, lookup};
use crate::diagnostic::{Diagnostic, Failure, Result};

/// Writes what the game would get, however it is stored, unless it is wanted as stored.
pub fn cat(pack: &Pack, path: &Path, name: &str, is_as_stored: bool, out: &mut dyn Write) -> Result<()> {
    let subject = kinds::verified(lookup::find_or_page(pack, path, name)?)?;
    let written = if is_as_stored { subject.write_stored(pack, out) } else { subject.write(out) };
    match written.and_then(|()| Ok(out.flush()?)) {
        Err(Failure::Output(error)) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::io("write to standard output", &error).into())
        }
        Err(Failure::Source(error)) => Err(error.into()),
        _ => Ok(()),
    }
}

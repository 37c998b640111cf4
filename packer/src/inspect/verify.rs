use std::path::Path;

use bytesize::ByteSize;
use pack_runtime::format::{KINDS, LIVE_SUFFIX, beside};
use pack_runtime::{Encoding, ErrorKind, Pack};

use super::said::Said;
use crate::build::State;
use crate::diagnostic::{Diagnostic, Error, Result, counted};

pub fn verify(pack: &Pack, path: &Path) -> Result<Said> {
    let Err(first) = pack.verify() else {
        let size = ByteSize(path.metadata().map_or(0, |metadata| metadata.len()));
        let results =
            format!("{}: ok; {}, {size}\n", path.display(), counted(pack.assets().count(), "asset"));
        return Ok(Said { results, diagnostics: Vec::from_iter(edits_of_watch(pack, path)) });
    };
    State::distrust(first.path().unwrap_or(path));
    let mut errors = Vec::new();
    // The runtime stops at the first. Bytes are counted, so that a crafted table can't make this endless.
    if matches!(first.kind(), ErrorKind::Damaged { asset: Some(_), .. }) {
        let mut unread = pack.header().file_size.get().saturating_mul(4);
        let stored = KINDS
            .into_iter()
            .flat_map(|kind| pack.entries(kind))
            .filter(|it| it.encoding() != Encoding::Atlas);
        let affordable = stored
            .take_while(|asset| unread.checked_sub(asset.stored_size()).map(|left| unread = left).is_some());
        errors.extend(affordable.filter_map(|asset| asset.verify().err().map(Diagnostic::from)));
    }
    let first = Diagnostic::from(first);
    if !errors.contains(&first) {
        errors.insert(0, first);
    }
    Err(Error::new(errors))
}

fn edits_of_watch(pack: &Pack, path: &Path) -> Option<Diagnostic> {
    let overlay = beside(path, LIVE_SUFFIX);
    pack.read_overlay(&overlay).ok()?;
    let warning =
        Diagnostic::warning(format!("it lacks the edits that `watch` has put in {}", overlay.display()));
    Some(warning.with_help("stop `watch` with Ctrl-C or, if it has ended, build again").in_file(path))
}

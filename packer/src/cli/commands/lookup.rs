//! Opening the pack that a command names, and finding assets in it.

use std::path::Path;

use pack_runtime::{Asset, Pack};
use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Diagnostic, Result};

/// A pack, an overlay by itself, or an overlay on its base.
pub fn open(path: &Path, base: Option<&Path>) -> Result<Pack> {
    let pack =
        base.map_or_else(|| Pack::open_single_file(path), |base| Pack::open(base)?.with_overlay(path))?;
    pack.verify_sections()?;
    Ok(pack)
}

/// A shell may give a name decomposed, or with Windows's separators.
pub fn spellings(name: &str) -> [String; 2] {
    let name: String = name.nfc().collect();
    let with_slashes = name.replace('\\', "/");
    [name, with_slashes]
}

pub fn no_such_asset(pack: &Pack, path: &Path, name: &str) -> Diagnostic {
    let shared = |asset: &Asset| {
        let (theirs, ours) = (asset.name().bytes(), name.bytes());
        let same = |(a, b): &(u8, u8)| a.eq_ignore_ascii_case(b);
        theirs.clone().zip(ours.clone()).take_while(same).count()
            + theirs.rev().zip(ours.rev()).take_while(same).count()
    };
    let help = match pack.assets().max_by_key(shared).filter(|asset| shared(asset) * 2 > name.len()) {
        Some(asset) => format!("did you mean `{}`?", asset.name()),
        None => "`packer list` shows the names".to_owned(),
    };
    Diagnostic::error(format!("there is no asset called `{name}`")).with_help(help).in_file(path)
}

//! The `packer` program's commands other than `build` and `check`.

#![allow(missing_docs, reason = "docs/packer.md is the documentation")]

mod cat;
mod convert;
mod diff;
mod extract;
mod init;
mod level_input;
mod list;
mod pixels;
mod report;
mod save;
mod solve;
mod verify;
mod watch;

use std::path::Path;

pub use cat::cat;
pub use convert::convert;
pub use diff::diff;
pub use extract::extract;
pub use init::init;
pub use list::list;
use pack_runtime::{Asset, Pack};
pub use report::report;
pub use save::{dump_save, verify_save};
pub use solve::{SolveOptions, solve};
use unicode_normalization::UnicodeNormalization;
pub use verify::verify;
pub use watch::{WatchEvent, watch};

use crate::{Diagnostic, Result};

/// What a command has to say. Any error among the diagnostics makes it a failure.
#[derive(Default)]
pub struct Said {
    pub results: String,
    pub diagnostics: Vec<Diagnostic>,
}

impl From<String> for Said {
    fn from(results: String) -> Self {
        Self { results, diagnostics: Vec::new() }
    }
}

/// A pack, an overlay by itself, or an overlay on its base.
pub fn open(path: &Path, base: Option<&Path>) -> Result<Pack> {
    let pack =
        base.map_or_else(|| Pack::open_single_file(path), |base| Pack::open(base)?.with_overlay(path))?;
    pack.verify_sections()?;
    Ok(pack)
}

/// A shell may give a name decomposed, or with Windows's separators.
fn spellings(name: &str) -> [String; 2] {
    let name: String = name.nfc().collect();
    let with_slashes = name.replace('\\', "/");
    [name, with_slashes]
}

fn no_such_asset(pack: &Pack, path: &Path, name: &str) -> Diagnostic {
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

/// `{:#}` of a JSON value is its indented form.
fn json_text(value: &serde_json::Value) -> String {
    format!("{value:#}\n")
}

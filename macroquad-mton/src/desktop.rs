//! Where packs come from and where problems go, outside a browser.

use std::fmt::Display;
use std::path::Path;

use pack_runtime::{Pack, Result};

/// The current folder comes first, so that an author plays what they have just built.
pub fn open(path: &Path) -> Result<Pack> {
    let program = std::env::current_exe().and_then(|program| program.canonicalize());
    match program.map(|program| program.with_file_name(path)) {
        Ok(beside) if !path.exists() && beside.exists() => Pack::open(beside),
        _ => Pack::open(path),
    }
}

pub fn take_downloads() -> Vec<Pack> {
    Vec::new()
}

pub fn note(problem: &str) {
    eprintln!("note: {problem}");
}

/// Says why the game can't go on. A program prints that and exits with 1, and a web page shows it in the game's place.
pub fn fail(problem: impl Display) {
    eprintln!("error: {problem}");
    std::process::exit(1);
}

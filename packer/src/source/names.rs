//! From paths to names, and the order and collisions of names.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::Path;

pub use level_tools::source::names::*;
pub use pack_runtime::format::natural_key;

use crate::diagnostic::Diagnostic;

/// What systems and editors leave beside a user's files.
pub fn is_litter(file_name: &OsStr) -> bool {
    let name = file_name.to_string_lossy().to_ascii_lowercase();
    matches!(&*name, "thumbs.db" | "ehthumbs.db" | "desktop.ini" | "__macosx" | "icon\r")
        || name.starts_with('.')
        || name.starts_with("~$")
        || name.starts_with('#') && name.ends_with('#')
        || ["~", ".bak", ".orig", ".swp", ".swo", ".tmp", "___jb_tmp___", "___jb_old___"]
            .iter()
            .any(|end| name.ends_with(end))
}

/// Equal for names that a case-insensitive disk would take for one.
pub fn fold_case(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.to_lowercase().replace('ς', "σ") }
}

/// Takes each source's name and path.
pub fn collisions<'a>(sources: impl ExactSizeIterator<Item = (&'a str, &'a Path)>) -> Vec<Diagnostic> {
    let mut seen = HashMap::with_capacity(sources.len());
    let mut errors = Vec::new();
    for (name, path) in sources {
        let Some((other_name, other_path)) = seen.insert(fold_case(name), (name, path)) else { continue };
        let how = if other_name == name { "Unicode form" } else { "letter case" };
        let error =
            Diagnostic::error(format!("its name differs from {} only in {how}", other_path.display()));
        errors
            .push(error.in_file(path).with_help("rename one; Windows or macOS would take them for one file"));
    }
    errors
}

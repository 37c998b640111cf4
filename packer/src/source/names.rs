//! From paths to names, and the order and collisions of names.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::Path;

pub use pack_runtime::format::natural_key;
use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::Diagnostic;

pub fn asset_name(root: &Path, path: &Path) -> String {
    let parts: Vec<_> = path.strip_prefix(root).unwrap_or(path).iter().map(OsStr::to_string_lossy).collect();
    composed(&parts.join("/"))
}

/// In Unicode's composed form (NFC), as every name is, and so whatever refers to one.
pub fn composed(name: &str) -> String {
    if name.is_ascii() { name.to_owned() } else { name.nfc().collect() }
}

/// In lower case, and empty if the name has none.
pub fn extension(name: &str) -> String {
    Path::new(name)
        .extension()
        .map_or_else(String::new, |extension| extension.to_string_lossy().to_lowercase())
}

pub fn without_extension(name: &str) -> &str {
    name.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).map_or(name, |(stem, _)| stem)
}

/// The warning for a source to whose name an editor such as Notepad has added `.txt`.
pub fn added_txt(name: &str) -> Option<Diagnostic> {
    const TYPED_BY_HAND: [&str; 4] = ["lvl", "xsb", "sok", "slc"];
    let file_name = name.rsplit('/').next().filter(|_| extension(name) == "txt")?;
    let meant = without_extension(file_name);
    if !TYPED_BY_HAND.contains(&&*extension(meant)) && !name.eq_ignore_ascii_case("pack.toml.txt") {
        return None;
    }
    let warning =
        Diagnostic::warning("its name ends with `.txt`, which an editor may have added, so it is not read");
    Some(warning.with_help(format!("rename it to `{meant}`, dropping the `.txt`")))
}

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

//! From paths to assets' names.

use std::ffi::OsStr;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::Diagnostic;

/// A file's path below a folder, with `/`.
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

/// Without the last extension.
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

//! From paths to names, and the order and collisions of names.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::Diagnostic;

pub fn asset_name(root: &Path, path: &Path) -> String {
    let parts: Vec<_> = path.strip_prefix(root).unwrap_or(path).iter().map(OsStr::to_string_lossy).collect();
    let name = parts.join("/");
    if name.is_ascii() { name } else { name.nfc().collect() }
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

/// Sorts `2` before `10`. It fixes assets' indexes, so it is a plain key: a total order that no update
/// of a dependency can change.
pub fn natural_key(name: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(name.len() * 2 + 8);
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            key.push(b'0');
            key.extend((digits.len() as u16).to_be_bytes().iter().chain(digits));
        } else {
            key.extend(run);
        }
    }
    key.push(0);
    key.extend(name.as_bytes());
    key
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value_whatever_their_length() {
        let huge = format!("a{}.png", "9".repeat(40));
        let sorted = [
            "1.png", "02.png", "2.png", "10.png", "a.png", "a/1.png", "a2.png", "a2b.png", "a10.png", &huge,
            "b",
        ];
        let mut names = sorted;
        names.reverse();
        names.sort_by_key(|name| natural_key(name));
        assert_eq!(names, sorted);
    }
}

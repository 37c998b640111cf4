//! Globs, as rules write them.

use globset::{Glob, GlobBuilder};

use super::table::Value;
use crate::source::names::composed;

/// The glob that matches this name alone.
pub fn escape_glob(name: &str) -> String {
    globset::escape(name).replace('\\', r"\\")
}

/// `None` if a mistake was reported.
pub fn read(value: &Value) -> Option<Glob> {
    if value.raw().is_array() {
        return value.wants("one text", "one glob can hold several, as in `{a,b}/*.png`");
    }
    let written = composed(value.text()?);
    let pattern = written.trim_start_matches("./").trim_start_matches('/');
    match GlobBuilder::new(pattern).literal_separator(true).backslash_escape(true).build() {
        Ok(glob) => Some(glob),
        Err(error) => value.fail(
            format!("this is not a valid glob: {}", error.kind()),
            "put a `\\` before a literal `[`, `{` or `*`",
        ),
    }
}

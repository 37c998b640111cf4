//! What `pack.toml` says of the pack as a whole: its name, `[same_play]` and `[extracted]`.

use std::collections::BTreeMap;
#[cfg(feature = "cli")]
use std::path::Path;

use super::table::{Table, Value};
use crate::diagnostic::Excerpt;
use crate::source::names::composed;

const MOST_NAME_BYTES: usize = 128;

#[derive(Default)]
pub struct About {
    pub name: Option<String>,
    /// Each old hash, and the one that plays as it did.
    pub same_play: Vec<(u64, u64)>,
    pub same_play_lines: Vec<Excerpt>,
    /// The source key that each asset had when it was extracted.
    pub extracted: BTreeMap<String, u128>,
}

impl About {
    pub fn read(top: &mut Table) -> Self {
        let mut about = Self { name: top.get("name").and_then(|it| read_name(&it)), ..Self::default() };
        let mut entries =
            |key| top.get(key).and_then(|it| it.table()).map(Table::entries).unwrap_or_default();
        for entry in entries("same_play") {
            let Some(new) = entry.text() else { continue };
            match hash(entry.key).zip(hash(new)) {
                Some(pair) => about.same_play.push(pair),
                None => {
                    entry.fail("both sides must be hashes", "copy the line from `packer diff`").unwrap_or(())
                }
            }
            about.same_play_lines.push(entry.report.file.excerpt(entry.span(), ""));
        }
        for entry in entries("extracted") {
            let key = entry.text().and_then(|text| {
                u128::from_str_radix(text, 16)
                    .ok()
                    .or_else(|| entry.fail("this is not a hash", "remove this line"))
            });
            about.extracted.extend(key.map(|key| (entry.key.to_owned(), key)));
        }
        about
    }
}

fn hash(text: &str) -> Option<u64> {
    u64::from_str_radix(text, 16).ok().filter(|_| text.len() == 16)
}

fn is_refused(c: char) -> bool {
    c == '@' || c.is_control()
}

fn read_name(value: &Value) -> Option<String> {
    let name = composed(value.text()?.trim());
    if name.is_empty() || name.len() > MOST_NAME_BYTES || name.contains(is_refused) {
        let help = format!(
            "write one line of at most {MOST_NAME_BYTES} bytes, with no `@`, like `name = \"caves\"`"
        );
        return value.fail("this cannot be a pack's name", help);
    }
    Some(name)
}

/// The lines that name the pack of a new folder. Many folders are called `mod`, so its whole path counts.
#[cfg(feature = "cli")]
pub fn name_lines(folder: &Path) -> String {
    let path = crate::source::paths::resolve(folder);
    let mut parts = path.iter().rev().map(|part| part.to_string_lossy());
    let telling =
        parts.find(|part| !["assets", "assets-src", "src", "data", "res"].contains(&&*part.to_lowercase()));
    let start: String = telling.unwrap_or_default().chars().filter(|&c| !is_refused(c)).take(24).collect();
    let hash = xxhash_rust::xxh3::xxh3_64(path.as_os_str().as_encoded_bytes()) >> 40;
    format!(
        "# Saves know a mod or a DLC by this name. Keep it once players have the pack.\nname = {}\n",
        toml::Value::from(format!("{}-{hash:06x}", start.trim()))
    )
}

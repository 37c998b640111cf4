//! What `pack.toml` says of the pack as a whole: its name, `[same_play]` and `[extracted]`.

use std::collections::BTreeMap;
use std::path::Path;

use pack_runtime::format::{MAX_PACK_NAME, is_pack_name};

use crate::diagnostic::Excerpt;
use crate::source::names::composed;
use level_tools::source::table::{Table, Value};

#[derive(Default)]
pub struct About {
    pub name: Option<String>,
    /// Each old hash, and the one that plays as it did.
    pub same_play: Vec<(u64, u64)>,
    pub same_play_lines: Vec<Excerpt>,
    pub extracted: BTreeMap<String, Extracted>,
}

/// An asset as it was extracted. It is written as the key and, after a space, any id.
#[derive(Clone, Copy, serde::Serialize)]
pub struct Extracted {
    pub source_key: u128,
    /// Of a Tiled map. Objects with higher ids are the mod's own, whatever the game has gained since.
    pub last_object_id: Option<u32>,
}

impl Extracted {
    fn parse(text: &str) -> Option<Self> {
        let (key, id) = text.split_once(' ').map_or((text, None), |(key, id)| (key, Some(id)));
        Some(Self {
            source_key: u128::from_str_radix(key, 16).ok()?,
            last_object_id: id.map(str::parse).transpose().ok()?,
        })
    }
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
                Extracted::parse(text).or_else(|| entry.fail("this is not a hash", "remove this line"))
            });
            about.extracted.extend(key.map(|key| (entry.key.to_owned(), key)));
        }
        about
    }
}

fn hash(text: &str) -> Option<u64> {
    u64::from_str_radix(text, 16).ok().filter(|_| text.len() == 16)
}

fn read_name(value: &Value) -> Option<String> {
    let name = composed(value.text()?.trim());
    if !is_pack_name(&name) {
        let help =
            format!("write one line of at most {MAX_PACK_NAME} bytes, with no `@`, like `name = \"caves\"`");
        return value.fail("this cannot be a pack's name", help);
    }
    Some(name)
}

/// The lines that name the pack of a new folder. Many folders are called `mod`, so its whole path counts.
pub fn name_lines(folder: &Path) -> String {
    let path = crate::source::paths::resolve(folder);
    let mut parts = path.iter().rev().map(|part| part.to_string_lossy());
    let telling =
        parts.find(|part| !["assets", "assets-src", "src", "data", "res"].contains(&&*part.to_lowercase()));
    let start: String =
        telling.unwrap_or_default().chars().filter(|&c| c != '@' && !c.is_control()).take(24).collect();
    let hash = xxhash_rust::xxh3::xxh3_64(path.as_os_str().as_encoded_bytes()) >> 40;
    format!(
        "# Saves know a mod or a DLC by this name. Keep it once players have the pack.\nname = {}\n",
        toml::Value::from(format!("{}-{hash:06x}", start.trim()))
    )
}

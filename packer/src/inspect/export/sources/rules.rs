//! As few rules as give each file its keys, so that a file added beside them gets the same.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use pack_runtime::{Asset, Encoding};

use crate::config::escape_glob;

/// A file's name, and the lines of its rule.
type File = (String, String);

/// By extension.
#[derive(Default)]
pub struct Rules(BTreeMap<Option<String>, Vec<File>>);

impl Rules {
    pub fn add(&mut self, file: String, keys: String) {
        let extension = Path::new(&file).extension().map(|it| it.to_string_lossy().into_owned());
        self.0.entry(extension).or_default().push((file, keys));
    }

    pub fn to_toml(&self) -> String {
        let mut text = String::new();
        for (extension, files) in &self.0 {
            let files: Vec<&File> = files.iter().collect();
            match extension {
                Some(extension) => cover(&mut text, "", &files, &format!("*.{}", escape_glob(extension))),
                None => files.iter().for_each(|(name, keys)| rule(&mut text, &escape_glob(name), keys)),
            }
        }
        text
    }
}

/// Writes the rules for the files of one extension in a folder and below it.
fn cover(text: &mut String, folder: &str, files: &[&File], any_name: &str) {
    const DEEPEST: usize = 64;
    let are_alike = |files: &[&File]| files.len() > 1 && files.iter().all(|(_, keys)| *keys == files[0].1);
    if are_alike(files) {
        return rule(text, &format!("{}**/{any_name}", escape_glob(folder)), &files[0].1);
    }
    let mut by_subfolder: BTreeMap<Option<&str>, Vec<&File>> = BTreeMap::new();
    for file in files {
        let subfolder = file.0[folder.len()..].find('/').map(|end| &file.0[..=folder.len() + end]);
        by_subfolder.entry(subfolder).or_default().push(file);
    }
    for (subfolder, files) in by_subfolder {
        match subfolder {
            Some(subfolder) if subfolder.matches('/').count() < DEEPEST => {
                cover(text, subfolder, &files, any_name)
            }
            None if are_alike(&files) => {
                rule(text, &format!("{}{any_name}", escape_glob(folder)), &files[0].1)
            }
            _ => files.iter().for_each(|(name, keys)| rule(text, &escape_glob(name), keys)),
        }
    }
}

fn rule(text: &mut String, glob: &str, keys: &str) {
    if !keys.is_empty() {
        let _ = write!(text, "\n[[rule]]\nmatch = {}\n{keys}", toml::Value::from(glob));
    }
}

pub fn compression(asset: Asset) -> &'static str {
    if asset.encoding() == Encoding::Compressed && asset.kind() != pack_runtime::Kind::Sound {
        "compress = true\n"
    } else {
        ""
    }
}

/// Any text as a TOML key, which unlike a value can't span lines.
pub fn key(text: &str) -> String {
    let line = toml::Table::from_iter([(text.to_owned(), true.into())]).to_string();
    line.trim_end().trim_end_matches(" = true").to_owned()
}

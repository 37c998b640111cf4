//! Finds the data files that the packer could read, but takes for blobs until a rule gives their kind.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::suggestion::Suggestion;
use crate::config::escape_glob;
use crate::import::{Form, Origin};
use crate::source::text::TextFile;
use crate::survey::Survey;

/// Each `kind`, and what to call its files.
const KINDS: [(&str, &str); 4] = [
    ("map", "Tiled's maps"),
    ("sheet", "Aseprite's exports"),
    ("sprites", "Packed sprites"),
    ("strings", "Translations"),
];

/// The keys by which editors' JSON is known.
#[derive(Deserialize)]
struct Marks {
    orientation: Option<IgnoredAny>,
    tilesets: Option<IgnoredAny>,
    frames: Option<IgnoredAny>,
    meta: Option<Meta>,
}

#[derive(Deserialize)]
struct Meta {
    #[serde(default)]
    app: String,
    image: Option<IgnoredAny>,
}

/// A rule, and the files that it matches.
pub struct Recognised {
    pub suggestion: Suggestion,
    pub files: Vec<PathBuf>,
}

/// In order of kind. One rule serves a folder whose files of that extension are all of a kind.
pub fn suggest(survey: &Survey) -> Vec<Recognised> {
    let mut by_glob: BTreeMap<String, Vec<(Origin, Option<&str>)>> = BTreeMap::new();
    for origin in blobs(survey) {
        let name = origin.name();
        let Some((_, extension)) = name.rsplit_once('.') else { continue };
        let folder = &name[..name.rfind('/').map_or(0, |at| at + 1)];
        let glob = format!("{}*.{}", escape_glob(folder), escape_glob(extension));
        by_glob.entry(glob).or_default().push((origin, kind_of(origin)));
    }
    let mut found = Vec::new();
    for (kind, noun) in KINDS {
        let comment = format!("{noun}. Without this rule, the game gets each file as it is.");
        let rule = |glob, files: &[Origin]| Recognised {
            suggestion: Suggestion { comment: comment.clone(), glob, keys: format!("kind = \"{kind}\"") },
            files: files.iter().map(|it| it.source.path.clone()).collect(),
        };
        for (glob, siblings) in &by_glob {
            let files = Vec::from_iter(siblings.iter().filter(|it| it.1 == Some(kind)).map(|it| it.0));
            match files.len() == siblings.len() {
                true => found.push(rule(glob.clone(), &files)),
                false => found.extend(files.into_iter().map(|it| rule(escape_glob(it.name()), &[it]))),
            }
        }
    }
    found
}

/// The first font file. Only the game's author knows its size, or whether the engine is to draw it.
pub fn font(survey: &Survey) -> Option<Suggestion> {
    let file = blobs(survey).find(|it| it.source.settings.has_outlines())?;
    Some(Suggestion {
        comment: "A font file is packed as it is, but can be baked into glyphs that are ready to draw."
            .to_owned(),
        glob: escape_glob(file.name()),
        keys: "kind = \"font\"\nsize = 24".to_owned(),
    })
}

fn blobs(survey: &Survey) -> impl Iterator<Item = Origin<'_>> {
    survey.products().filter(|it| matches!(it.product.form, Form::Blob { .. }))
}

/// serde would read an array as the fields in order.
fn marks(json: &str) -> Option<Marks> {
    json.trim_start().starts_with('{').then(|| serde_json::from_str(json).ok())?
}

fn kind_of(origin: Origin) -> Option<&'static str> {
    match &*origin.source.settings.extension {
        "po" => Some("strings"),
        "json" => match marks(&TextFile::read(&origin.source.path).ok()?.text)? {
            Marks { orientation: Some(_), tilesets: Some(_), .. } => Some("map"),
            Marks { frames: Some(_), meta: Some(Meta { app, image: Some(_) }), .. } => {
                Some(if app.contains("aseprite") || app.contains("libresprite") {
                    "sheet"
                } else {
                    "sprites"
                })
            }
            _ => None,
        },
        _ => None,
    }
}

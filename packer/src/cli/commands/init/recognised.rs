//! Finds the data files that the packer could read, but takes for blobs until a rule gives their kind.

use std::collections::{BTreeMap, BTreeSet};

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

/// The rules for each kind that is found. One rule serves a folder whose files of that extension are all of a kind.
pub fn suggest(survey: &Survey) -> Vec<Vec<Suggestion>> {
    let mut by_glob: BTreeMap<String, Vec<(&str, Option<&str>)>> = BTreeMap::new();
    for origin in blobs(survey) {
        let (name, kind) = (origin.name(), kind_of(origin));
        let Some((_, extension)) = name.rsplit_once('.') else { continue };
        let folder = &name[..name.rfind('/').map_or(0, |at| at + 1)];
        by_glob
            .entry(format!("{}*.{}", escape_glob(folder), escape_glob(extension)))
            .or_default()
            .push((name, kind));
    }
    let rules_for = |(kind, files): (&str, &str)| {
        let mut globs = BTreeSet::new();
        for (glob, siblings) in &by_glob {
            let names = Vec::from_iter(siblings.iter().filter(|it| it.1 == Some(kind)).map(|it| it.0));
            match names.len() == siblings.len() {
                true => globs.extend([glob.clone()]),
                false => globs.extend(names.into_iter().map(escape_glob)),
            }
        }
        let comment = format!("{files}. Without this rule, the game gets each file as it is.");
        let rule = |glob| Suggestion { comment: comment.clone(), glob, keys: format!("kind = \"{kind}\"") };
        Vec::from_iter(globs.into_iter().map(rule))
    };
    KINDS.into_iter().map(rules_for).filter(|rules| !rules.is_empty()).collect()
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

fn kind_of(origin: Origin) -> Option<&'static str> {
    match &*origin.source.settings.extension {
        "po" => Some("strings"),
        "json" => match serde_json::from_str(&TextFile::read(&origin.source.path).ok()?.text).ok()? {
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

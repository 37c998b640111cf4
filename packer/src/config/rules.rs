//! The `[[rule]]` tables, applied to names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use globset::{GlobBuilder, GlobSet};

use super::schema::{self, AtlasChoice};
use super::settings::RulePlace;
use super::{AtlasSettings, Settings, SourceKind};
use crate::Diagnostic;
use crate::sniff::Media;
use crate::text::TextFile;

pub struct Rules {
    globs: GlobSet,
    rules: Vec<Rule>,
    defaults: Settings,
}

struct Rule {
    place: Arc<RulePlace>,
    kind: Option<SourceKind>,
    atlas: Option<Option<Arc<AtlasSettings>>>,
    /// One for each of `OPTIONS`, if the rule sets it.
    options: [Option<bool>; 5],
    has_matched: bool,
    /// For each option: whether it suited some file, and the first file that it didn't.
    fits: [(bool, Option<PathBuf>); 5],
}

const OPTIONS: [(&str, &[SourceKind], &str); 5] = [
    ("atlas", &[SourceKind::Texture], "textures"),
    ("bleed", &[SourceKind::Texture], "textures"),
    ("premultiply", &[SourceKind::Texture], "textures"),
    ("compress", &[SourceKind::Texture, SourceKind::Blob], "textures and blobs"),
    ("stream", &[SourceKind::Sound], "Ogg Vorbis sounds"),
];

impl Rules {
    pub(super) fn new(
        tables: &[schema::Rule],
        defaults: Settings,
        atlases: &BTreeMap<String, AtlasSettings>,
        file: &TextFile,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let (mut globs, mut rules) = (Vec::new(), Vec::new());
        for table in tables {
            let glob = table.glob.get_ref();
            let place =
                RulePlace { glob: glob.clone(), excerpt: file.excerpt(table.glob.span(), "in this rule") };
            let mut fail =
                |message, help| diagnostics.push(place.blame(Diagnostic::error(message).with_help(help)));
            let pattern = glob.trim_start_matches("./").trim_start_matches('/');
            match GlobBuilder::new(pattern).literal_separator(true).backslash_escape(true).build() {
                Ok(glob) => globs.push(glob),
                Err(error) => fail(
                    format!("this is not a valid glob: {}", error.kind()),
                    "put a `\\` before a literal `[`, `{` or `*`",
                ),
            }
            let atlas = table.atlas.as_ref().map(|choice| match choice {
                AtlasChoice::Name(name) if !name.is_empty() => {
                    Some(Arc::new(atlases.get(name).cloned().unwrap_or_else(|| AtlasSettings::new(name))))
                }
                AtlasChoice::Flag(false) => None,
                _ => {
                    fail(
                        "an atlas needs a name".to_owned(),
                        "write `atlas = \"sprites\"`, or `atlas = false` for none",
                    );
                    None
                }
            });
            let options = [
                atlas.as_ref().map(Option::is_some),
                table.bleed,
                table.premultiply,
                table.compress,
                table.stream,
            ];
            rules.push(Rule {
                place: Arc::new(place),
                kind: table.kind,
                atlas,
                options,
                has_matched: false,
                fits: Default::default(),
            });
        }
        let globs = GlobSet::new(globs).unwrap_or_else(|error| {
            diagnostics.push(
                file.locate(levels_text::Diagnostic::error(error.to_string()).help("simplify the globs")),
            );
            GlobSet::empty()
        });
        Self { globs, rules, defaults }
    }

    /// `None` if neither the extension nor a rule gives the file a kind.
    pub fn settings_for(&mut self, name: &str, path: &Path) -> Option<Settings> {
        let matches = if self.rules.is_empty() { Vec::new() } else { self.globs.matches(name) };
        matches.iter().for_each(|&rule| self.rules[rule].has_matched = true);
        let extension = extension(name);
        let media = Media::from_extension(&extension);
        let kind =
            matches.iter().rev().find_map(|&rule| self.rules[rule].kind).or(match (media, &*extension) {
                (Some(media), _) => {
                    Some(if media.is_picture() { SourceKind::Texture } else { SourceKind::Sound })
                }
                (_, "lvl") => Some(SourceKind::Levels),
                (_, "xsb" | "sok") => Some(SourceKind::Sokoban),
                _ => None,
            })?;

        let mut set_by = [None; OPTIONS.len()];
        for &index in matches.iter().filter(|_| kind != SourceKind::Ignore) {
            let rule = &mut self.rules[index];
            for (option, (_, kinds, _)) in OPTIONS.iter().enumerate() {
                let Some(is_on) = rule.options[option] else { continue };
                let (has_suited, misfit) = &mut rule.fits[option];
                if kinds.contains(&kind) {
                    *has_suited = true;
                    set_by[option] = is_on.then_some(index);
                } else if is_on && misfit.as_deref().is_none_or(|earlier| path < earlier) {
                    *misfit = Some(path.to_owned());
                }
            }
        }
        let [atlas, bleed, premultiply, compress, stream] =
            set_by.map(|rule| rule.map(|rule| &self.rules[rule]));
        Some(Settings {
            kind,
            media: media.filter(|media| media.is_picture() == (kind == SourceKind::Texture)),
            atlas: atlas.and_then(|rule| Some((rule.atlas.clone()??, Arc::clone(&rule.place)))),
            stream: stream.map(|rule| Arc::clone(&rule.place)),
            bleed: bleed.is_some(),
            premultiply: premultiply.is_some(),
            compress: compress.is_some(),
            ..self.defaults.clone()
        })
    }

    /// After every name has been seen: rules that matched nothing, or nothing that they could apply to.
    pub fn unused(&self) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        for Rule { place, has_matched, fits, .. } in &self.rules {
            if !has_matched {
                let help = "globs are case-sensitive and use `/`; `*` stays within a folder and `**` crosses folders";
                let warning = Diagnostic::warning(format!("the rule for `{}` matches no file", place.glob));
                diagnostics.push(place.blame(warning.with_help(help)));
            }
            for ((option, _, kinds), fit) in OPTIONS.iter().zip(fits) {
                let (false, Some(path)) = fit else { continue };
                let message =
                    format!("`{option}` cannot apply to this file, or to any that `{}` matches", place.glob);
                let error = Diagnostic::error(message)
                    .with_help(format!("`{option}` is for {kinds}; remove it, or change the glob"));
                diagnostics.push(place.blame(error.in_file(path)));
            }
        }
        diagnostics
    }
}

/// In lower case, and empty if the name has none.
pub fn extension(name: &str) -> String {
    Path::new(name)
        .extension()
        .map_or_else(String::new, |extension| extension.to_string_lossy().to_lowercase())
}

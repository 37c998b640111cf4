//! One `[[rule]]`: its keys, and what each does to a source's settings.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::converter::{Converter, ConverterKeys};
use super::globs::Glob;
use super::place::RulePlace;
use super::settings::{AtlasSettings, Settings, SourceKind};
use super::table::Value;
use crate::diagnostic::Diagnostic;

const KINDS: [(&str, SourceKind); 7] = [
    ("texture", SourceKind::Texture),
    ("sound", SourceKind::Sound),
    ("levels", SourceKind::Levels),
    ("sokoban", SourceKind::Sokoban),
    ("editor", SourceKind::Editor),
    ("blob", SourceKind::Blob),
    ("ignore", SourceKind::Ignore),
];

/// The kinds that a key is for, and how to say so.
#[derive(Clone, Copy)]
struct Scope(&'static [SourceKind], &'static str);

const PICTURES: Scope = Scope(&[SourceKind::Texture], "textures");
const COMPRESSIBLE: Scope = Scope(&[SourceKind::Texture, SourceKind::Blob], "textures and blobs");
const SOUNDS: Scope = Scope(&[SourceKind::Sound], "Ogg Vorbis sounds");

pub struct Rule {
    pub glob: Glob,
    pub has_matched: bool,
    place: Arc<RulePlace>,
    fits: Fits,
    pub kind: Option<SourceKind>,
    /// Here and below, `Some(None)` undoes an earlier rule.
    pub converter: Option<Option<Arc<Converter>>>,
    atlas: Option<Option<String>>,
    bleed: Option<bool>,
    premultiply: Option<bool>,
    compress: Option<bool>,
    stream: Option<bool>,
}

/// For each key: the first file that it didn't suit, until it suits one.
#[derive(Default)]
struct Fits(BTreeMap<&'static str, Option<(Scope, PathBuf)>>);

impl Rule {
    pub fn read(value: &Value) -> Option<Self> {
        let mut table = value.table()?;
        let glob = table.get("match");
        let kind = table.get("kind").and_then(|it| it.choice(&KINDS));
        let atlas = table.get("atlas");
        let mut flag = |key| table.get(key).and_then(|it| it.flag());
        let (bleed, premultiply, compress, stream) =
            (flag("bleed"), flag("premultiply"), flag("compress"), flag("stream"));
        let converter = ConverterKeys::take(&mut table);
        table.finish();

        let written = glob.or_else(|| {
            value.fail("this rule has no `match`", "add one, such as `match = \"sprites/**\"`")
        })?;
        let glob = Glob::read(&written)?;
        let excerpt = value.report.file.excerpt(written.span(), "in this rule");
        let place = Arc::new(RulePlace { glob: written.text()?.to_owned(), excerpt });
        let atlas = atlas.and_then(|it| atlas_name(&it, &written));
        let converter = converter.read(&place);
        Some(Self {
            converter,
            glob,
            has_matched: false,
            place,
            fits: Fits::default(),
            kind,
            atlas,
            bleed,
            premultiply,
            compress,
            stream,
        })
    }

    pub fn atlas_name(&self) -> Option<&str> {
        self.atlas.as_ref()?.as_deref()
    }

    /// Sets the keys that suit the file's kind.
    pub fn apply(
        &mut self,
        settings: &mut Settings,
        path: &Path,
        atlases: &mut BTreeMap<String, Arc<AtlasSettings>>,
    ) {
        let kind = settings.kind;
        let mut suits = |key, scope, is_on| self.fits.note(key, scope, is_on, kind, path);
        if let Some(name) = self.atlas.as_ref().filter(|name| suits("atlas", PICTURES, name.is_some())) {
            settings.picture.atlas = name.as_ref().map(|name| {
                let atlas = atlases.entry(name.clone()).or_insert_with(|| Arc::new(AtlasSettings::new(name)));
                (Arc::clone(atlas), Arc::clone(&self.place))
            });
        }
        if let Some(is_on) = self.stream.filter(|&is_on| suits("stream", SOUNDS, is_on)) {
            settings.sound.stream = is_on.then(|| Arc::clone(&self.place));
        }
        let flags = [
            ("bleed", PICTURES, self.bleed, &mut settings.picture.bleed),
            ("premultiply", PICTURES, self.premultiply, &mut settings.picture.premultiply),
            ("compress", COMPRESSIBLE, self.compress, &mut settings.compress),
        ];
        for (key, scope, given, setting) in flags {
            *setting = given.filter(|&is_on| suits(key, scope, is_on)).unwrap_or(*setting);
        }
    }

    /// After every name has been seen: whether it matched nothing, or nothing that a key could apply to.
    pub fn unused(&self) -> Vec<Diagnostic> {
        let (glob, mut diagnostics) = (&self.place.glob, Vec::new());
        if !self.has_matched {
            let help =
                "globs are case-sensitive and use `/`; `*` stays within a folder and `**` crosses folders";
            diagnostics
                .push(Diagnostic::warning(format!("the rule for `{glob}` matches no file")).with_help(help));
        }
        for (key, misfit) in &self.fits.0 {
            let Some((Scope(_, kinds), path)) = misfit else { continue };
            let error = Diagnostic::error(format!(
                "`{key}` cannot apply to this file, or to any that `{glob}` matches"
            ));
            diagnostics.push(
                error
                    .with_help(format!("`{key}` is for {kinds}; remove it, or change the glob"))
                    .in_file(path),
            );
        }
        diagnostics.into_iter().map(|diagnostic| self.place.blame(diagnostic)).collect()
    }
}

impl Fits {
    /// Whether the key suits this kind.
    fn note(&mut self, key: &'static str, scope: Scope, is_on: bool, kind: SourceKind, path: &Path) -> bool {
        let suits = scope.0.contains(&kind);
        if suits {
            self.0.insert(key, None);
        } else if is_on
            && let Some((_, first)) = self.0.entry(key).or_insert_with(|| Some((scope, path.to_owned())))
            && path < first.as_path()
        {
            path.clone_into(first);
        }
        suits
    }
}

fn atlas_name(value: &Value, rule: &Value) -> Option<Option<String>> {
    match value.raw().as_str() {
        Some(name) if !name.is_empty() => Some(Some(name.to_owned())),
        _ if value.is_false() => Some(None),
        _ => rule.fail("an atlas needs a name", "write `atlas = \"sprites\"`, or `atlas = false` for none"),
    }
}

//! Which files each key of a rule is for. A key is passed over for others, but is a mistake if it suits none.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::settings::SourceKind;
use crate::diagnostic::Diagnostic;

/// What the rules together have made of one file.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub path: &'a Path,
    pub kind: SourceKind,
    pub has_atlas: bool,
    pub is_streamed: bool,
    /// Whether its format holds frames of its own.
    pub is_animated: bool,
    pub is_json: bool,
    pub is_sequence: bool,
    pub has_outlines: bool,
    pub is_bmfont: bool,
}

/// The files that a key is for, and how to say so.
#[derive(Clone, Copy)]
pub struct Scope(fn(Subject) -> bool, &'static str);

pub const PICTURES: Scope = Scope(
    |it| matches!(it.kind, SourceKind::Texture | SourceKind::Sheet | SourceKind::Sprites),
    "textures and sheets",
);
pub const PIXELS: Scope = Scope(|it| PICTURES.0(it) || FONTS.0(it), "textures, sheets and fonts");
pub const STRINGS: Scope = Scope(|it| it.kind == SourceKind::Strings, "files with `kind = \"strings\"`");
pub const FONTS: Scope =
    Scope(|it| it.kind == SourceKind::Font, "files with `kind = \"font\"` and no `subset`");
pub const FONT_FILES: Scope =
    Scope(|it| it.kind.is_font(), "files with `kind = \"font\"` or `subset = true`");
pub const OUTLINES: Scope = Scope(|it| it.has_outlines && it.kind.is_font(), "TTF and OTF fonts");
pub const SCALABLE_FONTS: Scope =
    Scope(|it| it.has_outlines && FONTS.0(it), "TTF and OTF files with `kind = \"font\"` and no `subset`");
pub const GRID_FONTS: Scope =
    Scope(|it| FONTS.0(it) && !it.has_outlines && !it.is_bmfont, "pictures with `kind = \"font\"`");
pub const TEXTURES: Scope = Scope(|it| it.kind == SourceKind::Texture, "textures");
pub const TIMED: Scope = Scope(
    |it| it.kind == SourceKind::Sheet && !it.is_animated || it.is_sequence && TEXTURES.0(it),
    "pictures with `kind = \"sheet\"` or `sequence = true`, and exported sheets",
);
pub const SPRITES: Scope =
    Scope(|it| it.has_atlas && PICTURES.0(it), "textures and sheets that have an `atlas`");
pub const GRIDS: Scope = Scope(
    |it| it.kind == SourceKind::Sheet && !it.is_animated && !it.is_json || GRID_FONTS.0(it),
    "pictures with `kind = \"sheet\"` or `\"font\"`",
);
pub const COMPRESSIBLE: Scope = Scope(
    |it| matches!(it.kind, SourceKind::Blob | SourceKind::Subset) || PIXELS.0(it),
    "textures, sheets, fonts and blobs",
);
pub const SOUNDS: Scope = Scope(|it| it.kind == SourceKind::Sound, "sounds");
pub const STREAMS: Scope = Scope(|it| it.is_streamed && SOUNDS.0(it), "sounds that have `stream = true`");

impl Scope {
    pub fn has(self, file: Subject) -> bool {
        self.0(file)
    }
}

/// For each key: the first file that it didn't suit, until it suits one.
#[derive(Default)]
pub struct Fits(BTreeMap<&'static str, Option<(Scope, PathBuf)>>);

impl Fits {
    /// Whether the key suits this file. One that is off is no mistake anywhere.
    pub fn note(&mut self, key: &'static str, scope: Scope, is_on: bool, file: Subject) -> bool {
        let suits = scope.0(file);
        if suits {
            self.0.insert(key, None);
        } else if is_on
            && let Some((_, first)) = self.0.entry(key).or_insert_with(|| Some((scope, file.path.to_owned())))
            && file.path < first.as_path()
        {
            file.path.clone_into(first);
        }
        suits
    }

    /// Changes a setting, if the key is given and suits this file.
    pub fn set<T: Clone + Default + PartialEq>(
        &mut self,
        key: &'static str,
        scope: Scope,
        file: Subject,
        given: &Option<T>,
        setting: &mut T,
    ) {
        if let Some(value) =
            given.as_ref().filter(|value| self.note(key, scope, **value != T::default(), file))
        {
            setting.clone_from(value);
        }
    }

    pub fn mistakes(&self, glob: &str) -> impl Iterator<Item = Diagnostic> {
        self.0.iter().filter_map(move |(key, misfit)| {
            let (Scope(_, files), path) = misfit.as_ref()?;
            let error = Diagnostic::error(format!(
                "`{key}` cannot apply to this file, or to any that `{glob}` matches"
            ));
            let add = if files.contains('`') { "add what the rule lacks, " } else { "" };
            Some(
                error
                    .with_help(format!("`{key}` is for {files}; {add}remove `{key}`, or change the glob"))
                    .in_file(path),
            )
        })
    }
}

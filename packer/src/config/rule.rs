//! One `[[rule]]`: its keys, and what each does to a source's settings.

use std::path::PathBuf;
use std::sync::Arc;

use globset::Glob;
use level_tools::files::LevelForm;

use super::atlases::{self, Atlases};
use super::converter::{Converter, ConverterKeys};
use super::fits::{COMPRESSIBLE, Fits, PIXELS, Subject};
use super::keys::{GridKeys, PictureKeys};
use super::place::RulePlace;
use super::settings::{Effort, Settings, SourceKind};
use super::sound_keys::SoundKeys;
use super::text_keys::TextKeys;
use crate::diagnostic::Diagnostic;
use level_tools::source::globs;
use level_tools::source::table::Value;

/// Glyphs are always on an atlas, so that a game draws every font alike.
const FONT_ATLAS: &str = "fonts";

const KINDS: [(&str, SourceKind); 12] = [
    ("texture", SourceKind::Texture),
    ("sheet", SourceKind::Sheet),
    ("sprites", SourceKind::Sprites),
    ("map", SourceKind::Map),
    ("sound", SourceKind::Sound),
    ("levels", SourceKind::Levels(LevelForm::Native)),
    ("sokoban", SourceKind::Levels(LevelForm::Sokoban)),
    ("editor", SourceKind::Levels(LevelForm::Editor)),
    ("strings", SourceKind::Strings),
    ("font", SourceKind::Font),
    ("blob", SourceKind::Blob),
    ("ignore", SourceKind::Ignore),
];

pub struct Rule {
    pub glob: Glob,
    pub has_matched: bool,
    /// Whether a file that it matched is in the pack.
    pub packs: bool,
    /// Whether it is the game's, in a mod's build.
    pub is_inherited: bool,
    /// Of a profile's rule: the first file that it would make another kind of asset.
    pub changes_kind_of: Option<PathBuf>,
    place: Arc<RulePlace>,
    fits: Fits,
    pub kind: Option<SourceKind>,
    /// Here and below, `Some(None)` undoes an earlier rule.
    pub converter: Option<Option<Arc<Converter>>>,
    pub atlas: Option<Option<String>>,
    picture: PictureKeys,
    pub grid: GridKeys,
    as_written: String,
    pub compress: Option<Option<Effort>>,
    pub sound: SoundKeys,
    pub text: TextKeys,
    drops_extension: Option<bool>,
}

impl Rule {
    pub fn read(value: &Value) -> Option<Self> {
        let mut table = value.table()?;
        let (glob, atlas) = (table.get("match"), table.get("atlas"));
        let kind = table.get("kind").and_then(|it| it.choice(&KINDS));
        let compress = table.get("compress").and_then(|it| compression(&it));
        let (sound, text) = (SoundKeys::read(&mut table), TextKeys::read(&mut table));
        let drops_extension = table.get("drop_extension").and_then(|it| it.flag());
        let (picture, grid) = (PictureKeys::read(&mut table), GridKeys::read(&mut table));
        let converter = ConverterKeys::take(&mut table);
        table.finish();

        let written = glob.or_else(|| {
            value.fail("this rule has no `match`", "add one, such as `match = \"sprites/**\"`")
        })?;
        let glob = globs::read(&written)?;
        let excerpt = value.report.file.excerpt(written.span(), "in this rule");
        let place = Arc::new(RulePlace { glob: written.text()?.to_owned(), excerpt });
        let (atlas, converter) =
            (atlas.and_then(|it| atlases::read_name(&it, &written)), converter.read(&place));
        Some(Self {
            glob,
            has_matched: false,
            packs: false,
            is_inherited: false,
            changes_kind_of: None,
            place,
            fits: Fits::default(),
            kind,
            converter,
            atlas,
            picture,
            grid,
            as_written: value.to_toml().to_string(),
            compress,
            sound,
            text,
            drops_extension,
        })
    }

    /// A pack may be a stranger's, so nothing in it starts a program.
    pub fn inherit(&mut self) {
        (self.is_inherited, self.converter) = (true, None);
        // The game's pack doesn't have these files.
        self.text.fallbacks = None;
    }

    /// Sets the keys that suit the file.
    pub fn apply(&mut self, settings: &mut Settings, name: &str, file: Subject, atlases: &mut Atlases) {
        let (fits, place) = (&mut self.fits, &self.place);
        settings.as_written =
            xxhash_rust::xxh3::xxh3_64_with_seed(self.as_written.as_bytes(), settings.as_written);
        if let Some(atlas) =
            self.atlas.as_ref().filter(|atlas| fits.note("atlas", PIXELS, atlas.is_some(), file))
        {
            settings.picture.atlas =
                atlas.as_ref().map(|atlas| (atlases.get(atlas, name), Arc::clone(place)));
        }
        self.sound.apply(&mut settings.sound, file, fits, place);
        settings.drops_extension = self.drops_extension.unwrap_or(settings.drops_extension);
        fits.set("compress", COMPRESSIBLE, file, &self.compress, &mut settings.compress);
        self.picture.apply(&mut settings.picture, file, fits, place);
        self.grid.apply(&mut settings.grid, file, fits, place);
        self.text.apply(&mut settings.text, file, fits);
        if file.kind == SourceKind::Font && settings.picture.atlas.is_none() {
            settings.picture.atlas = Some((atlases.get(FONT_ATLAS, name), Arc::clone(place)));
        }
    }

    /// After every name has been seen: whether it matched nothing, or nothing that a key could apply to.
    pub fn unused(&self) -> impl Iterator<Item = Diagnostic> {
        const HELP: &str = "a glob starts inside the source folder, uses `/` and is case-sensitive; `art/*` matches the files in `art`, and `art/**` those below it too";
        let glob = &self.place.glob;
        let unmatched = (!self.has_matched)
            .then(|| Diagnostic::warning(format!("the rule for `{glob}` matches no file")).with_help(HELP));
        let changes_kind = self.changes_kind_of.as_ref().map(|file| {
            Diagnostic::error(
                "a profile's rule cannot change a file's `kind`, because keys are the same in every profile",
            )
            .with_help(
                "give its kind in a plain `[[rule]]`; a profile can leave it out with `kind = \"ignore\"`",
            )
            .in_file(file)
        });
        unmatched
            .into_iter()
            .chain(changes_kind)
            .chain(self.fits.mistakes(glob))
            .map(|diagnostic| self.place.blame(diagnostic))
    }
}

fn compression(value: &Value) -> Option<Option<Effort>> {
    match (value.raw().as_bool(), value.raw().as_str()) {
        (Some(is_on), _) => Some(is_on.then_some(Effort::Quick)),
        (_, Some("best")) => Some(Some(Effort::Best)),
        _ => value
            .wants("`true` or `false`, or `\"best\"`", "write one of them, with quotes only around \"best\""),
    }
}

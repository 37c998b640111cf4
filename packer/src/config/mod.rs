//! `pack.toml`.

mod dialect;
mod rules;
mod schema;
mod settings;

use std::collections::BTreeMap;
use std::path::Path;

use levels_text::Dialect;
pub use rules::{Rules, extension};
pub use schema::{Codec, SourceKind};
pub use settings::{AtlasSettings, RulePlace, Settings};
use xxhash_rust::xxh3::xxh3_128;

use crate::text::TextFile;
use crate::{Diagnostic, Error, Result, limits};

pub const FILE_NAME: &str = "pack.toml";

pub struct Config {
    pub rules: Rules,
    pub dialect: Dialect,
    pub warnings: Vec<Diagnostic>,
}

impl Config {
    /// Reads the folder's `pack.toml`, or gives the defaults if it has none.
    pub fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        let is_there = path.symlink_metadata().is_ok();
        Self::parse(&if is_there { TextFile::read(&path)? } else { TextFile::decode(&path, b"")? })
    }

    fn parse(file: &TextFile) -> Result<Self> {
        let schema: schema::File = toml::from_str(&file.text).map_err(|error| syntax_error(file, &error))?;
        let mut diagnostics = Vec::from_iter(file.encoding_warning());
        let dialect = dialect::build(&schema.levels, file, &mut diagnostics);
        let codec = match &schema.decoder {
            Some(codec) if *codec.get_ref() == Codec::Symphonia && Codec::default() != Codec::Symphonia => {
                let error = Diagnostic::error("this packer was compiled without symphonia")
                    .with_help("write `decoder = \"lewton\"`, or turn on the cargo feature `symphonia`");
                diagnostics.push(file.point(error, codec.span(), ""));
                Codec::default()
            }
            codec => codec.as_ref().map_or_else(Codec::default, |codec| *codec.get_ref()),
        };
        let atlases = atlases(&schema, file, &mut diagnostics);
        let dialect_hash = xxh3_128(format!("{dialect:?}").as_bytes());
        let rules = Rules::new(
            &schema.rule,
            Settings { codec, dialect_hash, ..Settings::default() },
            &atlases,
            file,
            &mut diagnostics,
        );
        Ok(Self { rules, dialect, warnings: Error::unless_only_warnings(diagnostics)? })
    }
}

fn atlases(
    schema: &schema::File,
    file: &TextFile,
    diagnostics: &mut Vec<Diagnostic>,
) -> BTreeMap<String, AtlasSettings> {
    let mut atlases = BTreeMap::new();
    for (name, table) in &schema.atlas {
        let mut atlas = AtlasSettings::new(name.get_ref());
        let numbers = [
            ("page_size", &table.page_size, &mut atlas.page_size, 1..=limits::MAX_PAGE_SIDE),
            ("padding", &table.padding, &mut atlas.padding, 0..=limits::MAX_PADDING),
        ];
        for (key, given, setting, range) in numbers {
            match given {
                Some(given) if range.contains(given.get_ref()) => *setting = *given.get_ref(),
                Some(given) => {
                    let help = format!("write a number from {} to {}", range.start(), range.end());
                    let error = Diagnostic::error(format!("`{key}` is out of range")).with_help(help);
                    diagnostics.push(file.point(error, given.span(), ""));
                }
                None => {}
            }
        }
        if !schema.rule.iter().any(|rule| rule.atlas == Some(schema::AtlasChoice::Name(atlas.name.clone()))) {
            let warning = Diagnostic::warning(format!("no rule puts anything in the atlas `{}`", atlas.name));
            diagnostics.push(file.point(
                warning.with_help("check its name, or remove this table"),
                name.span(),
                "",
            ));
        }
        atlases.insert(atlas.name.clone(), atlas);
    }
    atlases
}

fn syntax_error(file: &TextFile, error: &toml::de::Error) -> Diagnostic {
    let mut found = levels_text::Diagnostic::error(error.message().trim().replace('\n', "; "));
    found = found.help(match error.message().trim() {
        "invalid type: map, expected a sequence" => "each rule starts with `[[rule]]`, in double brackets",
        "invalid type: sequence, expected a string" => "write one text; one glob can hold several, as in `{a,b}/*.png`",
        _ => "mend the line shown; in TOML, text has straight \"quotes\", and numbers, `true` and `false` have none",
    });
    // serde quotes the unknown word and then each word that it expected.
    let quoted: Vec<&str> = error.message().split('`').skip(1).step_by(2).collect();
    if let [word, choices @ ..] = &*quoted
        && error.message().starts_with("unknown ")
    {
        found = found.suggest(word, choices.iter().copied());
        found.message =
            found.message.replace("unknown field", "unknown key").replace("unknown variant", "unknown value");
        found.message.truncate(found.message.find(", expected").unwrap_or(found.message.len()));
    }
    file.locate(error.span().into_iter().fold(found, levels_text::Diagnostic::at))
}

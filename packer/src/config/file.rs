//! The top level of `pack.toml`.

use std::path::Path;
use std::sync::Arc;

use toml::de::DeTable;

use super::atlases::Atlases;
use super::profiles::Profiles;
use super::rule::Rule;
use super::rules::Rules;
use super::settings::{Codec, Settings, SoundSettings};
use super::table::{Report, Table, Value};
use super::{dialect, syntax};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::source::text::TextFile;

pub const FILE_NAME: &str = "pack.toml";

/// `edition` switches nothing. A higher one marks a folder that a later packer would read otherwise.
const LATEST_EDITION: u32 = 2;

pub struct Config {
    pub others: Others,
    pub rules: Rules,
    pub warnings: Vec<Diagnostic>,
}

/// What becomes of files of no known kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Others {
    Warn,
    Blob,
    Ignore,
}

impl Config {
    /// Reads the folder's `pack.toml`, or gives the defaults if it has none.
    pub fn load(folder: &Path) -> Result<Self> {
        Self::load_profile(folder, None)
    }

    /// With that profile's rules after the others.
    pub fn load_profile(folder: &Path, profile: Option<&str>) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        let is_there = path.symlink_metadata().is_ok();
        Self::parse(
            &if is_there { TextFile::read(&path)? } else { TextFile::decode(&path, b"")? },
            profile,
            &path,
        )
    }

    fn parse(file: &TextFile, profile: Option<&str>, path: &Path) -> Result<Self> {
        let condensed = syntax::condense(file)?;
        let parsed =
            DeTable::parse(&condensed.text).map_err(|error| syntax_error(file, &condensed, &error))?;
        let report = Report { file, parsed: &condensed, diagnostics: Default::default() };
        let mut top = Table::new(parsed.get_ref(), &report);

        if let Some(edition) = top.get("edition")
            && edition.number(1..=u32::MAX).is_some_and(|number| number > LATEST_EDITION)
        {
            let error = Diagnostic::error("this folder needs a newer packer").with_help("update the packer");
            return Err(file.point(error, edition.span(), "").into());
        }
        let others = [("warn", Others::Warn), ("blob", Others::Blob), ("ignore", Others::Ignore)];
        let others = top.get("others").and_then(|it| it.choice(&others)).unwrap_or(Others::Warn);
        let codec = top.get("decoder").and_then(|it| codec(&it)).unwrap_or_default();
        let levels = top.get("levels").and_then(|it| it.table()).map(dialect::read);
        let rules =
            top.get("rule").and_then(|it| it.list("each rule starts with `[[rule]]`, in double brackets"));
        let rules: Vec<Rule> = rules.unwrap_or_default().iter().filter_map(Rule::read).collect();
        let atlases = top.get("atlas").and_then(|it| it.table()).map(Atlases::read);
        let profiles = top.get("profile").and_then(|it| it.table()).map(Profiles::read);
        top.finish();

        let sound = SoundSettings { codec, ..SoundSettings::default() };
        let defaults =
            Settings { sound, levels: Arc::new(levels.unwrap_or_default()), ..Settings::default() };
        let mut diagnostics = report.diagnostics.take();
        diagnostics.sort_by_key(Diagnostic::position);
        let warnings = Error::unless_only_warnings(diagnostics)?;
        let rules =
            Rules::new(rules, profiles.unwrap_or_default(), profile, defaults, atlases.unwrap_or_default());
        Ok(Self { others, rules: rules.map_err(|error| error.in_file(path))?, warnings })
    }
}

fn codec(value: &Value) -> Option<Codec> {
    match value.choice(&[("symphonia", Codec::Symphonia), ("lewton", Codec::Lewton)])? {
        Codec::Symphonia if cfg!(not(feature = "symphonia")) => value.fail(
            "this packer was compiled without symphonia",
            "write `decoder = \"lewton\"`, or turn on the cargo feature `symphonia`",
        ),
        codec => Some(codec),
    }
}

fn syntax_error(file: &TextFile, parsed: &syntax::Condensed, error: &toml::de::Error) -> Diagnostic {
    let help = if error.message().starts_with("duplicate key") {
        "an earlier line sets it already; change that one, and remove this"
    } else {
        "mend the line shown; in TOML, text has straight \"quotes\", and numbers, `true` and `false` have none"
    };
    let found = levels_text::Diagnostic::error(error.message().trim().replace('\n', "; ")).help(help);
    file.locate(match error.span() {
        Some(span) => found.at(parsed.original(span)),
        None => found,
    })
}

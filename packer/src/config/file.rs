//! The top level of `pack.toml`.

use std::path::Path;
use std::sync::Arc;

use pack_runtime::Pack;

use super::about::About;
use super::atlases::Atlases;
use super::converter::{Converter, ConverterKeys};
use super::profiles::Profiles;
use super::rule::Rule;
use super::rules::Rules;
use super::settings::{Codec, Settings, SoundSettings};
use super::stored;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::limits::MAX_CONFIG_FILE;
use crate::source::read_named;
use crate::source::text::{BadBytes, TextFile};
use level_tools::RuleSets;
pub use level_tools::files::CONFIG_FILE as FILE_NAME;
use level_tools::files::LevelSettings;
use level_tools::source::syntax;
use level_tools::source::table::{Report, Table, Value};

/// `edition` switches nothing. A higher one marks a folder that a later packer would read otherwise.
const LATEST_EDITION: u32 = 2;

pub struct Config {
    pub others: Others,
    pub rules: Rules,
    /// What `[levels]` runs.
    pub rules_program: Option<Arc<Converter>>,
    pub about: About,
    /// Whether it builds on a mounted game's rules.
    pub inherits: bool,
    pub warnings: Vec<Diagnostic>,
    written: toml::Table,
    profile: Option<String>,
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
    pub fn load(folder: &Path, game: Option<&Pack>) -> Result<Self> {
        Self::load_for(folder, None, None, game, &puzzle_rules::rule_sets())
    }

    /// With that profile's rules after the folder's own, and the game's before them. `text` stands for the file.
    pub fn load_for(
        folder: &Path,
        text: Option<&str>,
        profile: Option<&str>,
        game: Option<&Pack>,
        rule_sets: &RuleSets,
    ) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        let is_there = text.is_none() && path.symlink_metadata().is_ok();
        let bytes =
            if is_there { read_named(&path, MAX_CONFIG_FILE)? } else { text.unwrap_or_default().into() };
        let file = TextFile::decode(&path, &bytes)?;
        Self::parse(&file, profile, &path, game, rule_sets)
    }

    /// What a folder with no `pack.toml` would take from this pack.
    pub fn of_pack(pack: &Pack) -> Result<Self> {
        Self::load_for(Path::new(""), Some(""), None, Some(pack), &puzzle_rules::rule_sets())
    }

    /// Every program that it names.
    pub fn programs(&self) -> impl Iterator<Item = &Converter> {
        self.rules.converters().chain(self.rules_program.as_deref())
    }

    /// What the pack keeps of it. Call this after every name has been seen.
    pub fn stored(&self) -> String {
        stored::text(&self.written, self.profile.as_deref(), &self.rules)
    }

    fn parse(
        file: &TextFile,
        profile: Option<&str>,
        path: &Path,
        game: Option<&Pack>,
        rule_sets: &RuleSets,
    ) -> Result<Self> {
        let parsed = syntax::parse(file)?;
        let written: toml::Table = file.text.parse().unwrap_or_default();
        let mut bad_bytes = file.bad_bytes();
        if !bad_bytes.is_empty()
            && let Some(packed) = BadBytes::take_packed(&mut bad_bytes, written.to_string().as_bytes())
        {
            return Err(packed.error().into());
        }
        let report = Report::new(file);
        let mut top = Table::new(&parsed, &report);

        let inherits = top.get("inherit").and_then(|it| it.flag()).unwrap_or(true);
        let game = game.filter(|_| inherits);
        let games_file = game.map(stored::file_of).transpose()?.flatten();
        let games_file = games_file.map_or_else(|| TextFile::decode(path, b""), Ok)?;
        let unreadable = || {
            let error = Diagnostic::error("this packer cannot read the rules that the pack was built with");
            let error =
                error.with_help("update the packer, or write `inherit = false` at the top of pack.toml");
            error.in_file(game.and_then(Pack::path).unwrap_or(path))
        };
        let games_parsed = syntax::parse(&games_file).map_err(|_| unreadable())?;
        let games_report = Report::new(&games_file);
        let mut games = Table::new(&games_parsed, &games_report);

        if let Some(edition) = top.get("edition")
            && edition.number(1..=u32::MAX).is_some_and(|number| number > LATEST_EDITION)
        {
            let error = Diagnostic::error("this folder needs a newer packer").with_help("update the packer");
            return Err(file.point(error, edition.span(), "").into());
        }
        let others = [("warn", Others::Warn), ("blob", Others::Blob), ("ignore", Others::Ignore)];
        let mut either = |key| top.get(key).or_else(|| games.get(key));
        let others = either("others").and_then(|it| it.choice(&others)).unwrap_or(Others::Warn);
        let codec = either("decoder").and_then(|it| codec(&it)).unwrap_or_default();
        let [own_levels, games_levels] =
            [&mut top, &mut games].map(|it| it.get("levels").and_then(|it| it.table()));
        let levels = LevelSettings::read(own_levels, games_levels, rule_sets);
        let own_levels = top.get("levels").filter(|it| it.raw().is_table()).and_then(|it| it.table());
        let rules_program = own_levels.and_then(|table| ConverterKeys::read_for_levels(table, &levels));
        let [own_rules, mut rules] = [&mut top, &mut games].map(read_rules);
        rules.iter_mut().for_each(Rule::inherit);
        rules.extend(own_rules);
        let [own_atlases, games_atlases] =
            [&mut top, &mut games].map(|it| it.get("atlas").and_then(|it| it.table()).map(Atlases::read));
        let atlases = own_atlases.unwrap_or_default().over(games_atlases.unwrap_or_default());
        let about = About::read(&mut top);
        let profiles = top.get("profile").and_then(|it| it.table()).map(Profiles::read);
        top.finish();

        let sound = SoundSettings { codec, ..SoundSettings::default() };
        let defaults = Settings { sound, levels: Arc::new(levels), ..Settings::default() };
        let warnings = Error::unless_only_warnings(report.take())?;
        if let Some(error) = games_report.take().into_iter().find(Diagnostic::is_error) {
            let help = "your `[levels]` doesn't fit the game's, or the game needs a newer packer; to take nothing from \
                        it, write `inherit = false` at the top of pack.toml";
            return Err(error.prefixed("in the rules that the game was built with, ").with_help(help).into());
        }
        let mut rules = Rules::new(rules, profiles.unwrap_or_default(), profile, defaults, atlases)
            .map_err(|error| error.in_file(path))?;
        rules.is_small = game.is_some_and(stored::is_small);
        rules.spare_extracted(about.extracted.keys());
        Ok(Self {
            others,
            rules,
            rules_program,
            about,
            inherits,
            warnings,
            written,
            profile: profile.map(str::to_owned),
        })
    }
}

fn read_rules(top: &mut Table) -> Vec<Rule> {
    let rules =
        top.get("rule").and_then(|it| it.list("each rule starts with `[[rule]]`, in double brackets"));
    rules.unwrap_or_default().iter().filter_map(Rule::read).collect()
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

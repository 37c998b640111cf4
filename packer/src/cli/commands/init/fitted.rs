//! A `pack.toml` for the files that a folder has already.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use crate::cli::args::InitRules;
use levels_text::{native, sokoban};

use super::recognised::Recognised;
use super::suggestion::Suggestion;
use super::{music, recognised, sheets};
use crate::build::{Options, Pipeline};
use crate::config::escape_glob;
use crate::diagnostic::Result;
use crate::import::{Form, Target};
use crate::source::names;
use crate::source::text::TextFile;
use crate::source::walk::Found;
use crate::survey::{Memory, Survey};

const HEADING: &str = "\
# Pictures, sounds, maps, levels and data files are packed by their extensions, with no rule.
# Later rules override earlier ones. In a glob, `*` stays within a folder and `**` crosses folders.
";

/// `rules` are those that the user named.
pub fn config(folder: &Path, files: &[Found], rules: Option<InitRules>) -> Result<String> {
    let survey_by = |text: &str| {
        let options =
            Options { source: folder.to_owned(), config: Some(text.to_owned()), ..Options::default() };
        Pipeline::start(&options, None)?.survey(&Memory::default())
    };
    let (survey, recognised) = with_recognised_files(survey_by)?;
    let mut text = HEADING.to_owned() + &recognised;

    let mut suggestions = music::suggest(&survey);
    suggestions.extend(sheets::suggest(&survey, &pictures_of_maps(&survey)));
    suggestions.extend(sokoban_collections(&survey));
    suggestions.extend(unknown_files(&survey.unknown));

    text.extend(suggestions.iter().map(Suggestion::rule));
    let choices = recognised::font(&survey).into_iter().chain(sheets::sequence(&survey));
    text.extend(choices.map(|it| it.rule_for_later("If you want that, take the `#` off these lines.")));
    match rules.or_else(|| rules_of_levels(files)) {
        Some(InitRules::Slide) => {
            text += "\n# The levels are for the sliding puzzle.\n[levels]\nrules = \"slide\"\n"
        }
        Some(_) => {
            text += "\n# Your game plays the levels. Each character is the tile of that name, until you add a legend.\n\
                     [levels]\nrules = \"none\"\n\n# [levels.legend]\n# \"#\" = \"wall\"\n# \"@\" = \"floor + player\"\n";
        }
        None => {}
    }
    Ok(text)
}

/// Gives the rules too. Those that would bring a new error are commented out.
fn with_recognised_files(survey_by: impl Fn(&str) -> Result<Survey>) -> Result<(Survey, String)> {
    let plain = survey_by("")?;
    let (mut found, mut off) = (recognised::suggest(&plain), String::new());
    while let Some(first_keys) = found.first().map(|it| it.suggestion.keys.clone()) {
        let rules: String = found.iter().map(|it| it.suggestion.rule()).collect();
        let tried = survey_by(&rules)?;
        let errors = Vec::from_iter(
            tried.diagnostics.iter().filter(|it| it.is_error() && !plain.diagnostics.contains(it)),
        );
        if errors.is_empty() {
            return Ok((tried, rules + &off));
        }
        let paths: HashSet<&Path> = errors.iter().filter_map(|it| it.path()).collect();
        let has_error = |it: &Recognised| it.files.iter().any(|file| paths.contains(&**file));
        // An error may be in a linked file, such as a tileset. Then each kind is suspected in turn.
        let is_placed = found.iter().any(has_error);
        let culprits = found
            .extract_if(.., |it| if is_placed { has_error(it) } else { it.suggestion.keys == first_keys });
        off.extend(culprits.map(|it| {
            it.suggestion
                .rule_for_later("It gives an error. To see that, take the `#` off and run `packer check`.")
        }));
    }
    Ok((plain, off))
}

fn pictures_of_maps(survey: &Survey) -> HashSet<&str> {
    let references = survey.sources.iter().flat_map(|(_, imported)| &imported.references);
    references
        .filter_map(|it| if let Target::Picture { name, .. } = &it.target { Some(&**name) } else { None })
        .collect()
}

/// The slide rules, if some level is plainly for them. `None` if there is no level file.
fn rules_of_levels(files: &[Found]) -> Option<InitRules> {
    let slide = puzzle_rules::rule_sets().dialect(None);
    let is_for_slide = |file: &Found| {
        let levels = TextFile::read(&file.path)
            .map(|it| native::parse(&it.text, "", &slide).levels)
            .unwrap_or_default();
        levels.iter().any(|parsed| parsed.doubt.is_none() && parsed.level.rules == slide.rules())
    };
    let mut level_files = files.iter().filter(|file| names::extension(&file.name) == "lvl").peekable();
    level_files.peek()?;
    Some(if level_files.any(is_for_slide) { InitRules::Slide } else { InitRules::None })
}

fn sokoban_collections(survey: &Survey) -> impl Iterator<Item = Suggestion> {
    let is_collection = |path: &Path| {
        let parsed = TextFile::read(path).map(|file| sokoban::parse(&file.text, ""));
        let has_box = |it: &levels_text::ParsedLevel| it.level.entities.iter().any(|it| it.kind == "box");
        parsed.is_ok_and(|it| {
            it.diagnostics.is_empty() && !it.levels.is_empty() && it.levels.iter().all(has_box)
        })
    };
    let texts = survey.products().filter(|it| matches!(it.product.form, Form::Blob { .. }));
    texts.filter(move |it| it.source.settings.extension == "txt" && is_collection(&it.source.path)).map(
        |it| Suggestion {
            comment: "This text holds Sokoban levels. Without this rule, the game gets it as it is."
                .to_owned(),
            glob: escape_glob(it.name()),
            keys: "kind = \"sokoban\"".to_owned(),
        },
    )
}

/// Keys, logs and developers' tools.
const NOT_FOR_PLAYERS: &str = "bat cmd crt env exe jks key keystore log p12 pem pfx ps1 sh";

fn is_unwanted(file: &Found) -> bool {
    let extension = names::extension(&file.name);
    crate::survey::may_be_part_of_map(&file.name) || NOT_FOR_PLAYERS.split(' ').any(|it| it == extension)
}

fn unknown_files(files: &[Found]) -> impl Iterator<Item = Suggestion> {
    let glob = |file: &Found| {
        let name = Path::new(&file.name);
        match name.extension() {
            // Or the tilesets that maps do use would be packed too.
            _ if crate::survey::may_be_part_of_map(&file.name) => escape_glob(&file.name),
            Some(extension) => format!("**/*.{}", escape_glob(&extension.to_string_lossy())),
            None => format!("**/{}", escape_glob(&name.file_name().unwrap_or_default().to_string_lossy())),
        }
    };
    let globs: BTreeSet<(String, bool)> = files.iter().map(|file| (glob(file), is_unwanted(file))).collect();
    globs.into_iter().map(|(glob, is_unwanted)| {
        let (comment, kind) = match is_unwanted {
            true => ("Nothing here uses this, and it seems not to be for players.", "ignore"),
            false => (
                "Of no known kind, so packed as it is. Write \"ignore\" if your game doesn't read it.",
                "blob",
            ),
        };
        Suggestion { comment: comment.to_owned(), glob, keys: format!("kind = \"{kind}\"") }
    })
}

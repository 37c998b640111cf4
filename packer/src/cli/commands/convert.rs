use std::path::Path;

use levels_text::{editor, native, sokoban};

use crate::diagnostic::{Diagnostic, Error, Result};
use crate::import::levels::{encoded_level, named::NamedFile};
use crate::inspect::said::Said;
use crate::output::guard::Guard;
use crate::output::staged::write_if_changed;
use crate::source::names::{self, without_extension};
use crate::source::text::without_place;

/// Converts one level between the native notation and the editor's two forms.
pub fn convert(from: &Path, to: &Path, overwrite: bool) -> Result<Said> {
    Guard::default().reading("the input", [from]).allow(to)?;
    let named = NamedFile::read(from)?;
    let (parsed, dialect) = (named.parse()?, &named.source.settings.levels.dialect);
    let mut warnings = Error::unless_only_warnings(parsed.diagnostics.clone())?;
    let refuse = |message: String, help| Err(Diagnostic::error(message).with_help(help).in_file(from).into());
    let level = match &*parsed.levels {
        [first, ..] if first.level.rules == sokoban::RULES => {
            return refuse(
                "Sokoban levels cannot be converted".to_owned(),
                "put the file among the sources as it is",
            );
        }
        [only] => &only.level,
        several => {
            return refuse(
                format!("this file holds {} levels", several.len()),
                "put the one to convert in a file of its own",
            );
        }
    };
    let problems = named.source.settings.levels.rule_sets.check(&encoded_level(&parsed.levels[0]).view());
    if let Some(stray) = problems.into_iter().find(|it| matches!(it.subject, level_tools::Subject::Move(_))) {
        return Err(parsed.about_problem(&parsed.levels[0], stray).into());
    }
    let extension = names::extension(&to.to_string_lossy());
    let has_header = parsed.levels[0].places.header.is_some();
    let written = match &*extension {
        "lvl" if native::is_section_id(&level.id) => native::write([level], dialect).map(String::into_bytes),
        "lvl" => native::write_bare(level, dialect).map(String::into_bytes),
        "json" => editor::write_json(level, dialect).map(String::into_bytes),
        "bin" => editor::write_binary(level, dialect),
        _ => {
            return Err(Diagnostic::error("unknown form of level file")
                .with_help("end the name with .lvl, .json or .bin")
                .in_file(to)
                .into());
        }
    };
    let bytes = written.map_err(|error| without_place(&error).in_file(from))?;

    let keeps_id =
        match &*extension {
            "lvl" => native::is_section_id(&level.id),
            _ => !has_header,
        } || to.file_name().is_some_and(|name| without_extension(&name.to_string_lossy()) == level.id);
    let mut dropped = if extension == "lvl" { Vec::new() } else { editor::dropped_keys(level) };
    if !keeps_id {
        dropped.insert(0, "id");
    }
    if !dropped.is_empty() {
        let message =
            format!("this file has no place for these, so they are dropped: {}", dropped.join(", "));
        let help = "the level's id is now its path without the extension";
        warnings.push(Diagnostic::warning(message).with_help(help).in_file(to));
    }
    if !overwrite
        && to.is_file()
        && std::fs::read(to).map_or(true, |there| !there.is_empty() && there != bytes)
    {
        let error = Diagnostic::error("this file is already there, and differs");
        return Err(error.with_help("give another name, or replace it with `--force`").in_file(to).into());
    }
    write_if_changed(to, &bytes)?;
    Ok(Said { results: String::new(), diagnostics: warnings })
}

//! `check` of a folder or of one file, for people, editors and scripts.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::build::{Build, Options};
use crate::cli::terminal;
use crate::config;
use crate::diagnostic::{Diagnostic, Error, Result, counted};
use crate::import::levels::{encode_and_check, named::NamedFile};
use crate::inspect::said::{Said, json_text};
use crate::source::paths::{folder_of, resolve};
use level_tools::files::place_in_project;

/// A `pack.toml` stands for its folder.
pub fn check(options: Options, check_folder: impl FnOnce(Build) -> Result<Said>) -> Result<Said> {
    let path = options.source.clone();
    if !path.is_file() {
        check_folder(Build(options))
    } else if path.ends_with(config::FILE_NAME) {
        check_folder(Build(Options { source: folder_of(&path).to_owned(), ..options }))
    } else {
        check_file(&path, options)
    }
}

fn check_file(path: &Path, options: Options) -> Result<Said> {
    let mounted = crate::build::mount_all(pack_runtime::Stack::new(), &options.mounts)?;
    let named = NamedFile::read_over(path, mounted.packs().first())?;
    let mut file = named.parse()?;
    let rulebook = named.rulebook(&file, options.permit())?;
    let checked = encode_and_check(&mut file, &rulebook.open(Default::default()));
    if options.cancel.as_ref().is_some_and(|flag| flag.load(std::sync::atomic::Ordering::Relaxed)) {
        return Err(Error::cancelled_because("interrupted"));
    }
    let count = checked?.len();
    let mut diagnostics = file.diagnostics;
    let unchecked = file.levels.first().and_then(|parsed| rulebook.warning_if_unknown(&parsed.level.rules));
    diagnostics.extend(unchecked.map(|warning| warning.in_file(path)));
    // Only the whole project can tell whether what a level names is there.
    if file.levels.iter().any(|level| !level.references.is_empty()) {
        let root = PathBuf::from(".").join(place_in_project(path).0);
        let of_project = match Build(Options { source: root, is_strict: false, ..options.clone() }).check() {
            Ok(summary) => summary.warnings().to_vec(),
            Err(error) if error.is_cancelled() => return Err(error),
            Err(error) => error.diagnostics().to_vec(),
        };
        let known: Vec<_> = diagnostics.iter().map(|it| (it.position(), it.message().to_owned())).collect();
        let is_news = |found: &Diagnostic| {
            found.path().is_some_and(|about| resolve(about) == resolve(path))
                && !known.contains(&(found.position(), found.message().to_owned()))
        };
        diagnostics.extend(of_project.into_iter().filter(is_news));
    }
    let diagnostics = Error::unless_only_warnings(diagnostics)?;
    options.refuse_warnings(&diagnostics)?;
    Ok(Said { results: format!("{} is ok: {}\n", path.display(), counted(count, "level")), diagnostics })
}

/// As JSON or as short lines, the findings are the result, and go to standard output alone.
pub fn present_check(outcome: Result<Said>, is_quiet: bool, as_json: bool, is_short: bool) -> Result<Said> {
    let diagnostics = match &outcome {
        Ok(said) if as_json || is_short => &said.diagnostics,
        Err(error) if (as_json || is_short) && !error.is_cancelled() => error.diagnostics(),
        _ if is_quiet => return outcome.map(|said| Said { results: String::new(), ..said }),
        _ => return outcome,
    };
    let text = match as_json {
        true => json_text(&diagnostics.iter().map(diagnostic_json).collect()),
        false => diagnostics.iter().map(|diagnostic| diagnostic.to_line() + "\n").collect(),
    };
    if outcome.is_ok() {
        return Ok(text.into());
    }
    terminal::print(&text);
    Err(Error::new(Vec::new()))
}

fn diagnostic_json(diagnostic: &Diagnostic) -> Value {
    let (line, column) = diagnostic.position().unzip();
    let mut row = json!({
        "severity": if diagnostic.is_error() { "error" } else { "warning" },
        "file": diagnostic.path().map(Path::to_string_lossy), "line": line, "column": column,
        "message": diagnostic.message(), "help": diagnostic.help(),
    });
    if !diagnostic.output().is_empty() {
        row["output"] = diagnostic.output().into();
    }
    row
}

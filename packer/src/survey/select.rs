//! Which files are sources, and with what settings.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use crate::config::{self, Config, SourceKind};
use crate::diagnostic::Diagnostic;
use crate::import::{Source, Surroundings, Tool, formats};
use crate::source::names;
use crate::source::walk::Found;

/// The sources, and the files of no known kind. `fallback` is the kind to give those instead.
pub fn select(
    files: Vec<Found>,
    config: &mut Config,
    fallback: Option<SourceKind>,
) -> (Vec<Source>, Vec<Found>) {
    let (mut sources, mut others) = (Vec::new(), Vec::new());
    for file in files {
        let settings = config.rules.settings_for(&file.name, &file.path, |settings| {
            match formats::by_extension(&settings.extension) {
                // A rule that names a format asks for it, whatever the edition.
                format if settings.converter.is_some() => {
                    Some(format.map_or(SourceKind::Blob, |format| format.kind))
                }
                Some(format) if format.edition <= settings.edition => Some(format.kind),
                _ => fallback,
            }
        });
        match settings {
            _ if file.name == config::FILE_NAME => {}
            Some(settings) if settings.kind == SourceKind::Ignore => {}
            Some(settings) => {
                let name =
                    if settings.drops_extension { names::without_extension(&file.name) } else { &file.name };
                sources.push(Source::new(name.to_owned(), file.path, settings))
            }
            None => others.push(file),
        }
    }
    (sources, others)
}

/// Gives each source that has a converter its tool. Where there is none to be had, the rule gets one error,
/// and its sources are dropped.
pub fn find_tools(sources: &mut Vec<Source>, listing: &[Found], around: &Surroundings) -> Vec<Diagnostic> {
    let (mut tools, mut errors) = (HashMap::new(), Vec::new());
    // So that an error names the same file each time.
    sources.sort_by_cached_key(|source| source.settings.converter.as_ref().map(|_| source.name.clone()));
    sources.retain_mut(|source| {
        let Some(converter) = &source.settings.converter else { return true };
        let find = || {
            Tool::find(converter, listing, around)
                .map_err(|error| errors.push(error.in_file(&source.path)))
                .ok()
                .map(Arc::new)
        };
        source.tool.clone_from(tools.entry(Arc::as_ptr(converter)).or_insert_with(find));
        source.tool.is_some()
    });
    errors
}

pub fn is_ignored(file: &Found, config: &mut Config) -> bool {
    let settings = config.rules.settings_for(&file.name, &file.path, |_| None);
    settings.is_some_and(|settings| settings.kind == SourceKind::Ignore)
        || config.rules.leaves_out(&file.name)
}

/// Tiled's own files, and those that a map that could not be read may well use.
pub fn goes_with_maps(name: &str, has_failed_map: bool) -> bool {
    match &*names::extension(name) {
        "tiled-project" | "tiled-session" => true,
        "tsx" | "tsj" | "tx" | "tj" | "ldtkl" => has_failed_map,
        _ => false,
    }
}

pub fn left_out_warning(left_out: &[Found]) -> Option<Diagnostic> {
    let mut by_extension: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    left_out
        .iter()
        .for_each(|file| by_extension.entry(names::extension(&file.name)).or_default().push(&file.name));
    let count = |(extension, names): (&String, &Vec<&str>)| match extension.as_str() {
        "" => format!("{} with no extension", names.len()),
        _ => format!("{} .{extension}", names.len()),
    };
    let counts = by_extension.iter().map(count).collect::<Vec<_>>().join(", ");

    let is_taken_later = |extension: &&String| formats::by_extension(extension).is_some();
    let later: Vec<String> = by_extension.keys().filter(is_taken_later).map(|it| format!(".{it}")).collect();
    let unknown = by_extension.iter().rev().filter(|(extension, _)| !is_taken_later(extension));
    let example = unknown.max_by_key(|(_, names)| names.len()).and_then(|(_, names)| names.iter().min());
    let mut remedies = Vec::new();
    if !later.is_empty() {
        remedies.push(format!("`edition = 2` at the top of pack.toml would take {}", later.join(", ")));
    }
    if let Some(example) = example {
        let glob = match Path::new(example).extension() {
            Some(extension) => format!("**/*.{}", globset::escape(&extension.to_string_lossy())),
            None => globset::escape(example),
        };
        remedies.push(format!(
            "to pack files as they are, give pack.toml a [[rule]] with match = {} and kind = \"blob\", or `others = \"blob\"` for all",
            toml::Value::from(glob)
        ));
    }
    let help = format!("{}; `others = \"ignore\"` silences this", remedies.join("; "));
    (!left_out.is_empty()).then(|| {
        Diagnostic::warning(format!("files of no known kind were left out: {counts}")).with_help(help)
    })
}

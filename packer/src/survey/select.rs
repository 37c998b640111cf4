//! Which files are sources, and with what settings.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::working_files::{WorkingFiles, is_working_file};
use crate::config::{self, Config, Others, Settings, SourceKind};
use crate::diagnostic::Diagnostic;
use crate::import::{Imported, Source, Surroundings, Target, Tool, data, formats};
use crate::source::names;
use crate::source::walk::Found;

/// The files that a rule or their format makes sources, and the rest but for editors' working files.
pub fn by_format(
    files: Vec<Found>,
    config: &mut Config,
    working: &WorkingFiles,
) -> (Vec<Source>, Vec<Found>) {
    select(files, config, |file, settings| {
        let kind = formats::by_extension(&settings.extension).map(|format| format.kind);
        match settings.converter {
            Some(_) => kind.or(Some(SourceKind::Blob)),
            None if working.has(&file.name) => Some(SourceKind::Ignore),
            None => kind,
        }
    })
}

/// Of the rest, those that go in as they are, and those of no known kind.
pub fn blobs(files: Vec<Found>, config: &mut Config) -> (Vec<Source>, Vec<Found>) {
    let others = config.others;
    select(files, config, |_, settings| match others {
        Others::Blob => Some(SourceKind::Blob),
        Others::Warn => data::is_data(&settings.extension).then_some(SourceKind::Blob),
        Others::Ignore => None,
    })
}

/// `usual_kind` decides where no rule does.
fn select(
    files: Vec<Found>,
    config: &mut Config,
    usual_kind: impl Fn(&Found, &Settings) -> Option<SourceKind>,
) -> (Vec<Source>, Vec<Found>) {
    let (mut sources, mut others) = (Vec::new(), Vec::new());
    for file in files {
        let settings = config.rules.settings_for(&file.name, &file.path, |it| usual_kind(&file, it));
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

/// Whether a rule leaves out this file or, if it is a folder, whatever is in it.
pub fn is_ignored(file: &Found, config: &mut Config) -> bool {
    let inside = file.path.is_dir().then(|| format!("{}/any", file.name));
    [&file.name].into_iter().chain(&inside).any(|name| {
        let usual_kind =
            |it: &Settings| (it.converter.is_none() && is_working_file(name)).then_some(SourceKind::Ignore);
        let settings = config.rules.settings_for(name, &file.path, usual_kind);
        settings.is_some_and(|settings| settings.kind == SourceKind::Ignore) || config.rules.leaves_out(name)
    })
}

/// Removes the pictures that are parts of exported sheets, unless a map or a rule wants one as a texture too.
pub fn drop_exported_pictures<'a>(
    sources: &mut Vec<Source>,
    read: impl Iterator<Item = (&'a Source, &'a Imported)> + Clone,
    root: &Path,
) {
    let exports = read.clone().filter(|(source, _)| source.settings.is_export());
    let parts: HashSet<_> =
        exports.flat_map(|(_, it)| it.dependencies.paths()).map(|it| root.join(it)).collect();
    if parts.is_empty() {
        return;
    }
    let targets = read.flat_map(|(_, imported)| &imported.references).map(|it| &it.target);
    let drawn: HashSet<&str> = targets
        .filter_map(|it| if let Target::Picture { name, .. } = it { Some(&**name) } else { None })
        .collect();
    sources.retain(|Source { name, path, settings, .. }| {
        let is_asked_for =
            settings.is_kind_given && !matches!(settings.kind, SourceKind::Sheet | SourceKind::Sprites);
        !parts.contains(path) || is_asked_for || drawn.contains(&**name)
    });
}

/// Removes the pictures that are only the pages of a BMFont file, even if the font's rule has matched them.
pub fn drop_font_pages<E>(probed: &mut Vec<(Source, Result<Arc<Imported>, E>)>, root: &Path) {
    let read = probed.iter().filter_map(|(source, outcome)| Some((source, outcome.as_deref().ok()?)));
    let fonts = read.clone().filter(|(source, _)| source.settings.kind == SourceKind::Font);
    let parts: HashSet<_> =
        fonts.flat_map(|(_, it)| it.dependencies.paths()).map(|it| root.join(it)).collect();
    if parts.is_empty() {
        return;
    }
    let named: HashSet<_> = read.flat_map(|(_, it)| &it.references).map(|it| it.target.clone()).collect();
    probed.retain(|(Source { name, path, settings, .. }, outcome)| {
        let is_named = |target: &Target| matches!(target, Target::Picture { name: it, .. } | Target::Texture(it) if it == name);
        let is_only_a_page = || match settings.kind {
            SourceKind::Texture => !settings.is_kind_given && !named.iter().any(is_named),
            SourceKind::Font => outcome.is_err() && !settings.has_outlines() && settings.grid.cell.is_none(),
            _ => false,
        };
        !(parts.contains(path) && is_only_a_page())
    });
}

/// Tiled's projects, worlds and object types, in order of name.
pub fn tiled_files(files: &[Found]) -> Vec<String> {
    let is_tileds = |name: &&String| {
        name.ends_with(".tiled-project")
            || name.ends_with(".world")
            || name.rsplit('/').next() == Some("objecttypes.xml")
    };
    let mut names: Vec<String> = files.iter().map(|file| &file.name).filter(is_tileds).cloned().collect();
    names.sort_unstable();
    names
}

/// Whether a map that could not be read may well use this file.
pub fn may_be_part_of_map(name: &str) -> bool {
    matches!(&*names::extension(name), "tsx" | "tsj" | "tx" | "tj" | "ldtkl")
}

pub fn left_out_warning(left_out: &[Found]) -> Option<Diagnostic> {
    let mut by_extension: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for file in left_out {
        by_extension.entry(names::extension(&file.name)).or_default().push(&file.name);
    }
    let count = |(extension, names): (&String, &Vec<&str>)| match extension.as_str() {
        "" => format!("{} with no extension", names.len()),
        _ => format!("{} .{extension}", names.len()),
    };
    let counts = by_extension.iter().map(count).collect::<Vec<_>>().join(", ");

    let example = by_extension.values().rev().max_by_key(|names| names.len())?.iter().min()?;
    let glob = match Path::new(example).extension() {
        Some(extension) => format!("**/*.{}", config::escape_glob(&extension.to_string_lossy())),
        None => config::escape_glob(example),
    };
    let help = format!(
        "to pack files as they are, give pack.toml a [[rule]] with match = {} and kind = \"blob\", or \
         `others = \"blob\"` for all; `kind = \"ignore\"` leaves them out with no warning",
        toml::Value::from(glob)
    );
    Some(Diagnostic::warning(format!("files of no known kind were left out: {counts}")).with_help(help))
}

//! Finds the sources in a folder.

mod names;
mod stamp;

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

#[cfg(feature = "cli")]
pub use names::{asset_name, fold_case};
use rayon::prelude::*;
pub use stamp::Stamp;
use walkdir::WalkDir;

use crate::config::{self, Rules, Settings, SourceKind};
use crate::source_reader::unreadable;
use crate::{Diagnostic, Result, limits};

#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub path: PathBuf,
    pub settings: Settings,
    pub stamp: Stamp,
}

#[derive(Default)]
pub struct Scan {
    /// In natural order of name.
    pub sources: Vec<Source>,
    pub folders: Vec<PathBuf>,
    /// Where the links among the sources and folders lead.
    pub link_targets: Vec<PathBuf>,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn check_is_folder(root: &Path) -> Result<(), Diagnostic> {
    match root.metadata() {
        Ok(metadata) if metadata.is_dir() => Ok(()),
        Ok(_) => Err(Diagnostic::error("this is a file, not a folder")
            .with_help("give the folder that holds the sources")),
        Err(error) => Err(Diagnostic::io("open the source folder", &error)),
    }
    .map_err(|error| error.in_file(root))
}

pub fn scan(root: &Path, rules: &mut Rules) -> Result<Scan> {
    let mut scan = Scan::default();
    let mut left_out = BTreeMap::new();
    let walk = WalkDir::new(root).follow_links(true).into_iter();
    for (count, entry) in
        walk.filter_entry(|it| it.depth() == 0 || !names::is_litter(it.file_name())).enumerate()
    {
        if count > 2 * limits::MAX_ASSETS {
            return Err(crate::plan::too_many_assets().in_file(root).into());
        }
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                scan.diagnostics.extend(walk_error(root, error, rules));
                continue;
            }
        };
        if entry.path_is_symlink() && entry.depth() > 0 {
            scan.link_targets.extend(entry.path().canonicalize());
        }
        if entry.file_type().is_dir() {
            scan.folders.push(entry.into_path());
            continue;
        }
        let name = names::asset_name(root, entry.path());
        match rules.settings_for(&name, entry.path()).filter(|_| name != config::FILE_NAME) {
            Some(settings) if settings.kind == SourceKind::Ignore => {}
            Some(settings) => {
                scan.sources.push(Source { name, path: entry.into_path(), settings, stamp: Stamp::default() })
            }
            None if name == config::FILE_NAME => {}
            None => {
                let (count, example) = left_out.entry(config::extension(&name)).or_insert((0, name.clone()));
                *count += 1;
                *example = name.min(std::mem::take(example));
            }
        }
    }
    scan.folders.sort();
    scan.diagnostics.sort_by(|a, b| a.path().cmp(&b.path()));
    scan.sources.par_sort_by_cached_key(|source| names::natural_key(&source.name));
    scan.diagnostics.extend(names::collisions(&scan.sources));

    let stamped: Vec<_> = scan.sources.par_drain(..).map(|source| stamp_source(root, source)).collect();
    for outcome in stamped {
        outcome.map_or_else(|error| scan.diagnostics.push(error), |source| scan.sources.push(source));
    }
    scan.diagnostics.extend(rules.unused());
    scan.diagnostics.extend(left_out_warning(&left_out).map(|warning| warning.in_file(root)));
    if scan.sources.is_empty() && !scan.diagnostics.iter().any(Diagnostic::is_error) {
        let warning = Diagnostic::warning("the folder has no sources, so the pack is empty").in_file(root);
        scan.diagnostics.push(
            warning.with_help("add .png, .jpg, .ogg, .wav, .lvl or .xsb files, or start from `packer init`"),
        );
    }
    Ok(scan)
}

fn stamp_source(root: &Path, source: Source) -> Result<Source, Diagnostic> {
    let stamp = || {
        if source.path.strip_prefix(root).is_ok_and(|below| below.to_str().is_none()) {
            return Err(Diagnostic::error("its name is not valid Unicode (UTF-8)").with_help("rename it"));
        }
        let metadata = source.path.metadata().map_err(unreadable)?;
        if !metadata.is_file() {
            return Err(Diagnostic::error("this is not a regular file")
                .with_help("remove it, or ignore it with a rule"));
        }
        Ok(Stamp::of(&metadata))
    };
    let stamp = stamp().map_err(|error| error.in_file(&source.path))?;
    Ok(Source { stamp, ..source })
}

fn walk_error(root: &Path, error: walkdir::Error, rules: &mut Rules) -> Option<Diagnostic> {
    let path = error.path().unwrap_or(root).to_owned();
    let is_ignored = |settings: Settings| settings.kind == SourceKind::Ignore;
    if path != root && path.file_name().is_some_and(names::is_litter)
        || rules.settings_for(&names::asset_name(root, &path), &path).is_some_and(is_ignored)
    {
        return None;
    }
    let diagnostic = match error.io_error() {
        Some(cause) if !path.is_symlink() || cause.kind() == ErrorKind::PermissionDenied => {
            Diagnostic::io("read it", cause)
        }
        Some(cause) if cause.kind() == ErrorKind::NotFound => {
            Diagnostic::error("this link is dangling: what it points to does not exist")
                .with_help("mend or remove it")
        }
        _ => Diagnostic::error("this link leads round in a loop").with_help("remove it"),
    };
    Some(diagnostic.in_file(&path))
}

/// Takes each extension's count, and one name that has it.
fn left_out_warning(left_out: &BTreeMap<String, (usize, String)>) -> Option<Diagnostic> {
    let (_, (_, example)) = left_out.iter().rev().max_by_key(|(_, (count, _))| count)?;
    let glob = match Path::new(example).extension() {
        Some(extension) => format!("**/*.{}", globset::escape(&extension.to_string_lossy())),
        None => globset::escape(example),
    };
    let count = |(extension, (count, _)): (&String, &(usize, String))| match extension.as_str() {
        "" => format!("{count} with no extension"),
        _ => format!("{count} .{extension}"),
    };
    let counts = left_out.iter().map(count).collect::<Vec<_>>().join(", ");
    Some(Diagnostic::warning(format!("files of no known kind were left out: {counts}")).with_help(format!(
        "to pack them, give pack.toml a [[rule]] with match = {} and kind = \"blob\"; kind = \"ignore\" silences this",
        toml::Value::from(glob)
    )))
}

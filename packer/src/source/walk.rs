//! Lists a folder's files, less hidden ones and litter.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::names;
use super::stamp::Stamp;
use crate::diagnostic::{Diagnostic, too_many_assets, unreadable};
use crate::limits;
use level_tools::source::paths::resolve;

#[derive(Clone)]
pub struct Found {
    pub name: String,
    pub path: PathBuf,
}

/// Which symbolic links are followed.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Links {
    /// Those that stay in the folder. A stranger's could lead to any file of the user's.
    #[default]
    Inside,
    Anywhere,
}

impl Links {
    pub fn check(self, root: &Path, link: &Path) -> Result<(), Diagnostic> {
        let target = link.canonicalize().ok().filter(|_| self == Self::Inside);
        // A hidden file such as `.git/config` is no part of the sources, and may be the user's own.
        let is_source = |target: &PathBuf| {
            target.strip_prefix(resolve(root)).is_ok_and(|below| !below.iter().any(names::is_litter))
        };
        let Some(target) = target.filter(|target| !is_source(target)) else { return Ok(()) };
        let error = Diagnostic::error(format!("this link leads out of the sources, to {}", target.display()));
        Err(error.with_help("if you trust this folder, allow that with `--allow-links`").in_file(link))
    }
}

#[derive(Default)]
pub struct Walk {
    /// Links that dangle are among them, since that is an error only in a source.
    pub files: Vec<Found>,
    pub folders: Vec<PathBuf>,
    /// Where the links among the files and folders lead.
    pub link_targets: Vec<PathBuf>,
    /// What could not be looked into.
    pub failures: Vec<(Found, Diagnostic)>,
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

pub fn walk(root: &Path, links: Links) -> Result<Walk, Diagnostic> {
    let mut walk = Walk::default();
    let found = |path: PathBuf| Found { name: names::asset_name(root, &path), path };
    let entries = WalkDir::new(root).follow_links(true).into_iter();
    let mut entries = entries.filter_entry(|it| it.depth() == 0 || !names::is_litter(it.file_name()));
    for count in 0.. {
        let Some(entry) = entries.next() else { break };
        if count > 2 * limits::MAX_ASSETS {
            return Err(too_many_assets().in_file(root));
        }
        match entry {
            Ok(entry) => {
                if entry.path_is_symlink() && entry.depth() > 0 {
                    if let Err(refusal) = links.check(root, entry.path()) {
                        if entry.file_type().is_dir() {
                            entries.skip_current_dir();
                        }
                        walk.failures.push((found(entry.into_path()), refusal));
                        continue;
                    }
                    walk.link_targets.extend(entry.path().canonicalize());
                }
                if entry.file_type().is_dir() {
                    walk.folders.push(entry.into_path());
                } else {
                    walk.files.push(found(entry.into_path()));
                }
            }
            Err(error) => {
                let path = error.path().unwrap_or(root).to_owned();
                if path != root && path.file_name().is_some_and(names::is_litter) {
                    continue;
                }
                let failure = explain(&path, error.io_error()).in_file(&path);
                // A folder of sources must not go missing in silence.
                let is_dangling = error.io_error().is_some_and(|cause| cause.kind() == ErrorKind::NotFound);
                if is_dangling && path.is_symlink() && is_named_as_file(&path) {
                    walk.files.push(found(path));
                } else {
                    walk.failures.push((found(path), failure));
                }
            }
        }
    }
    walk.folders.sort();
    walk.failures.sort_by(|(a, _), (b, _)| a.path.cmp(&b.path));
    Ok(walk)
}

/// The stamp of a file that is to be a source.
pub fn stamp(root: &Path, path: &Path) -> Result<Stamp, Diagnostic> {
    if path.strip_prefix(root).is_ok_and(|below| below.to_str().is_none()) {
        return Err(Diagnostic::error("its name is not valid Unicode (UTF-8)").with_help("rename it"));
    }
    let metadata = path
        .metadata()
        .map_err(|error| if path.is_symlink() { explain(path, Some(&error)) } else { unreadable(error) })?;
    if !metadata.is_file() {
        return Err(
            Diagnostic::error("this is not a regular file").with_help("remove it, or ignore it with a rule")
        );
    }
    Ok(Stamp::of(&metadata))
}

/// Whether a link or its target has an extension, or it is named as `LICENSE` is.
fn is_named_as_file(link: &Path) -> bool {
    let is_in_capitals = link
        .file_name()
        .is_some_and(|name| name.len() > 3 && name.as_encoded_bytes().iter().all(u8::is_ascii_uppercase));
    is_in_capitals
        || link.extension().is_some()
        || link.read_link().is_ok_and(|target| target.extension().is_some())
}

fn explain(path: &Path, cause: Option<&std::io::Error>) -> Diagnostic {
    match cause {
        Some(cause) if !path.is_symlink() || cause.kind() == ErrorKind::PermissionDenied => {
            Diagnostic::io("read it", cause)
        }
        Some(cause) if cause.kind() == ErrorKind::NotFound => {
            Diagnostic::error("this link is dangling: what it points to does not exist")
                .with_help("mend or remove it")
        }
        _ => Diagnostic::error("this link leads round in a loop").with_help("remove it"),
    }
}

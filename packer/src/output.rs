//! Where outputs may go, and how small ones are written.

use std::fs;
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use crate::Diagnostic;
use crate::staged::Staged;

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The real place of a path that need not exist yet.
pub fn resolve(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        if part == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
        }
        if matches!(part, Component::Normal(_)) {
            resolved = resolved.canonicalize().unwrap_or(resolved);
        }
    }
    resolved
}

/// A pack among the sources would be taken for one, and would wake `watch` for ever.
pub fn refuse_inside(
    output: &Path,
    source_folders: impl IntoIterator<Item = PathBuf>,
) -> Result<(), Diagnostic> {
    let places = [resolve(output), resolve(folder_of(output))];
    match source_folders.into_iter().find(|folder| places.iter().any(|place| place.starts_with(folder))) {
        Some(folder) => {
            Err(Diagnostic::error(format!("the output is inside the source folder {}", folder.display()))
                .with_help("write it beside that folder, or anywhere else outside it")
                .in_file(output))
        }
        None => Ok(()),
    }
}

/// Renaming over a folder would fail late, and over a device would do harm.
pub fn refuse_special(output: &Path) -> Result<(), Diagnostic> {
    let names_folder =
        output.file_name().is_none() || output.to_string_lossy().ends_with(std::path::is_separator);
    if names_folder || output.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(Diagnostic::error("the output is a folder or a device")
            .with_help("give a file's name")
            .in_file(output));
    }
    Ok(())
}

/// Makes the output's folder and takes its lock.
pub fn stage(output: &Path, should_give_up: impl Fn() -> bool) -> Result<Staged, Diagnostic> {
    refuse_special(output)?;
    let staged = fs::create_dir_all(folder_of(output)).and_then(|()| Staged::begin(output, should_give_up));
    staged.map_err(|error| Diagnostic::io("write there", &error).in_file(output))
}

/// Leaves a file that already has these bytes untouched, so that nothing is recompiled for it.
pub fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    if path.metadata().is_ok_and(|it| it.is_file() && it.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|old| old == bytes)
    {
        return Ok(());
    }
    let mut staged = stage(path, || false)?;
    let written = staged.file.write_all(bytes).and_then(|()| staged.commit(true));
    written.map_err(|error| Diagnostic::io("write it", &error).in_file(path))
}

//! Where outputs may go.

use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostic;
use crate::source::paths::{folder_of, resolve};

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

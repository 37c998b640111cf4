use std::path::PathBuf;

use crate::config::Settings;
use crate::source::Stamp;

/// A file that is to be imported.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// Its path below the source folder, with `/`.
    pub name: String,
    pub path: PathBuf,
    pub settings: Settings,
    pub stamp: Stamp,
}

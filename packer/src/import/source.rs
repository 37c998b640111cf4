use std::path::PathBuf;
use std::sync::Arc;

use super::convert::Tool;
use crate::config::Settings;
use crate::source::Stamp;

/// A file that is to be imported.
#[derive(Clone, Debug)]
pub struct Source {
    /// Its path below the source folder, with `/`.
    pub name: String,
    pub path: PathBuf,
    pub settings: Settings,
    pub stamp: Stamp,
    /// Its settings' converter, found on this machine.
    pub tool: Option<Arc<Tool>>,
}

impl Source {
    /// There is no `Default`, since default settings build a whole dialect of levels.
    pub fn new(name: String, path: PathBuf, settings: Settings) -> Self {
        Self { name, path, settings, stamp: Stamp::default(), tool: None }
    }
}

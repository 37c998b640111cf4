use std::path::Path;

use anyhow::{Result, bail};
use pack_runtime::Level;

pub enum LooseFile {}

impl LooseFile {
    pub fn open(path: &Path, _: impl Fn(&str) -> bool) -> Result<Self> {
        bail!("{}: a web page cannot read files", path.display())
    }

    pub fn path(&self) -> &Path {
        match *self {}
    }

    pub fn levels(&self) -> std::iter::Empty<(&str, Level<'_>)> {
        match *self {}
    }

    pub fn mistake(&self) -> Option<&str> {
        match *self {}
    }

    pub fn was_saved(&mut self) -> bool {
        match *self {}
    }

    pub fn read_again(&mut self, _: impl Fn(&str) -> bool) {
        match *self {}
    }
}

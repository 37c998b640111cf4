//! `PACK.converted`: what converters gave, as plain files for importers to read.
//!
//! A result is named by its hash, so no build can change one under another. A small file named by each
//! conversion's key holds that name.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use tempfile::TempDir;

use crate::source::hash_file;

pub const RESULTS_SUFFIX: &str = ".converted";

const KEY_EXTENSION: &str = "key";
const WORKSHOP: &str = "running-";

#[derive(Clone, Debug)]
pub struct Results {
    folder: PathBuf,
    /// Under `--force`, every conversion is done again.
    is_trusted: bool,
}

impl Results {
    pub fn new(folder: &Path, is_trusted: bool) -> io::Result<Self> {
        // Absolute, since programs run in another folder.
        Ok(Self { folder: std::path::absolute(folder)?, is_trusted })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn path(&self, hash: u128) -> PathBuf {
        self.folder.join(format!("{hash:032x}"))
    }

    /// The hash of a conversion's result, if that is still here and whole.
    pub fn find(&self, key: u128) -> Option<u128> {
        let hash = u128::from_str_radix(&fs::read_to_string(self.key_path(key)).ok()?, 16).ok()?;
        (self.is_trusted && hash_file(&self.path(hash)) == Some(hash)).then_some(hash)
    }

    /// An empty folder to make a result in.
    pub fn workshop(&self) -> io::Result<TempDir> {
        fs::create_dir_all(&self.folder)?;
        TempDir::with_prefix_in(WORKSHOP, &self.folder)
    }

    /// Takes a file from a workshop, and gives its hash.
    pub fn keep(&self, file: &Path) -> io::Result<u128> {
        let hash = hash_file(file).ok_or_else(|| io::Error::other("it cannot be read"))?;
        if hash_file(&self.path(hash)) != Some(hash) {
            // A link, soft or hard, would go on following the file that it was made from.
            let copy = file.with_file_name("kept");
            fs::copy(file, &copy)?;
            fs::rename(copy, self.path(hash))?;
        }
        Ok(hash)
    }

    /// Lets later builds find a result that has been kept.
    pub fn file_under(&self, key: u128, hash: u128) -> io::Result<()> {
        fs::write(self.key_path(key), format!("{hash:032x}"))
    }

    /// Removes all but these keys and hashes, and what other builds have made since `began`.
    pub fn keep_only(&self, in_use: &HashSet<u128>, began: SystemTime) {
        const LONGEST_RUN: Duration = Duration::from_secs(24 * 3600);
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let is_before =
                |moment| entry.metadata().and_then(|it| it.modified()).is_ok_and(|time| time < moment);
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            let number = name.get(..32).and_then(|digits| u128::from_str_radix(digits, 16).ok());
            if number.is_some_and(|number| !in_use.contains(&number)) && is_before(began) {
                let _ = fs::remove_file(path);
            } else if name.starts_with(WORKSHOP) && is_before(began - LONGEST_RUN) {
                let _ = fs::remove_dir_all(path);
            }
        }
        if in_use.is_empty() {
            let _ = fs::remove_dir(&self.folder);
        }
    }

    fn key_path(&self, key: u128) -> PathBuf {
        self.path(key).with_extension(KEY_EXTENSION)
    }
}

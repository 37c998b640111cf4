//! A pack back to PNG, WAV and level text.

mod folder;
mod levels;
mod select;
mod sources;

use std::path::Path;

use folder::Folder;
use pack_runtime::{Kind, Pack};
use select::{level_files, select};
pub use sources::extract_sources;

use super::kinds;
use super::pixels::PageCache;
use super::said::Said;
use crate::config;
use crate::diagnostic::{Failure, Result};
use crate::inspect::lookup::PackFile;

pub fn extract(pack: &Pack, file: &PackFile, into: &Path, names: &[String], overwrite: bool) -> Result<Said> {
    let assets = select(pack, &file.path, names)?;
    let mut folder = Folder::create(into, pack.assets().map(|asset| asset.name()), file.guard(), overwrite)?;
    let mut pages = PageCache::default();
    for &asset in assets.iter().filter(|asset| asset.kind() != Kind::Level) {
        match kinds::of(asset) {
            Err(error) => folder.errors.push(error.into()),
            Ok(subject) => folder.write(asset.name(), subject.extension(), |out| {
                // A sprite's page is checked once, when it is unpacked, and what is parsed has just been.
                if asset.kind() != Kind::Texture && !asset.kind().is_parsed() {
                    asset.verify()?;
                }
                subject.export(&mut pages, out)
            }),
        }
    }
    let mut declarations = levels::Declarations::of(pack);
    for (file, assets) in level_files(pack, &assets) {
        folder.write(file, Some(levels::extension(pack, &assets)), |out| {
            Ok(out.write_all(levels::text(pack, &assets, &mut declarations)?.as_bytes())?)
        });
    }
    if let Some(text) = declarations.to_config() {
        folder.write(config::FILE_NAME, None, |out| Ok::<_, Failure>(out.write_all(text.as_bytes())?));
    }
    Ok(folder.finish())
}

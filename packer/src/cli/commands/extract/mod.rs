//! A pack back to PNG, WAV and level text.

mod folder;
mod levels;
mod select;
mod sources;
pub mod wav;

use std::path::Path;

use folder::Folder;
use pack_runtime::{Pack, View};
use select::{level_files, select};
pub use sources::extract_sources;

use super::cat::write_blob;
use super::json::sheet_json;
use super::map_json::write_map;
use super::pixels::{PageCache, write_png};
use super::said::Said;
use crate::cli::args::PackFile;
use crate::config;
use crate::diagnostic::{Failure, Result};

pub fn extract(pack: &Pack, file: &PackFile, into: &Path, names: &[String], overwrite: bool) -> Result<Said> {
    let assets = select(pack, &file.path, names)?;
    let mut folder = Folder::create(into, pack.assets().map(|asset| asset.name()), file.guard(), overwrite)?;
    let mut pages = PageCache::default();
    for &asset in &assets {
        match asset.view() {
            Err(error) => folder.errors.push(error.into()),
            Ok(View::Sheet(sheet)) => folder.write(asset.name(), Some("json"), |out| {
                asset.verify()?;
                Ok(writeln!(out, "{:#}", sheet_json(sheet))?)
            }),
            Ok(View::Map(map)) => folder.write(asset.name(), Some("json"), |out| {
                asset.verify()?;
                Ok(write_map(map, out)?)
            }),
            Ok(View::Texture(texture)) => folder.write(asset.name(), Some("png"), |out| {
                Ok(write_png(&pages.pixels(texture)?, texture.width(), texture.height(), out)?)
            }),
            Ok(View::Sound(sound)) => folder.write(asset.name(), Some("wav"), |out| {
                asset.verify()?;
                wav::write(sound, out)
            }),
            Ok(View::Blob(blob)) => folder.write(asset.name(), None, |out| {
                asset.verify()?;
                write_blob(blob, out)
            }),
            Ok(View::Level(_) | View::Page(_)) => {}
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

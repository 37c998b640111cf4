//! A pack back to PNG, WAV and level text.

mod folder;
mod levels;
mod wav;

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use folder::Folder;
use pack_runtime::{Asset, Pack, View};

use super::cat::write_blob;
use super::json::sheet_json;
use super::lookup;
use super::pixels::{PageCache, write_png};
use super::said::Said;
use crate::cli::args::PackFile;
use crate::config;
use crate::diagnostic::{Error, Failure, Result, counted};
use crate::source::names;

/// With no names, everything. A file's name stands for all its levels or frames.
pub fn extract(pack: &Pack, file: &PackFile, into: &Path, names: &[String], overwrite: bool) -> Result<Said> {
    let assets = select(pack, &file.path, names)?;
    let mut folder = Folder::create(into, pack.assets().map(|asset| asset.name()), file.guard(), overwrite)?;
    let mut level_files: BTreeMap<&str, Vec<Asset>> = BTreeMap::new();
    let mut pages = PageCache::default();
    for asset in assets {
        match asset.view() {
            Err(error) => folder.errors.push(error.into()),
            Ok(View::Level(_)) => level_files.entry(levels::file_of(pack, asset)).or_default().push(asset),
            Ok(View::Sheet(sheet)) => folder.write(asset.name(), Some("json"), |out| {
                asset.verify()?;
                Ok(writeln!(out, "{:#}", sheet_json(sheet))?)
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
            Ok(View::Page(_)) => {}
        }
    }
    let mut declarations = levels::Declarations::default();
    for (file, assets) in level_files {
        let is_sokoban = pack.level(assets[0].index()).is_ok_and(|level| level.rules() == "sokoban");
        let extension = match (is_sokoban, &*names::extension(file)) {
            (true, "sok") => "sok",
            (true, _) => "xsb",
            (false, _) => "lvl",
        };
        folder.write(file, Some(extension), |out| {
            Ok(out.write_all(levels::text(pack, &assets, &mut declarations)?.as_bytes())?)
        });
    }
    if let Some(text) = declarations.to_config() {
        folder.write(config::FILE_NAME, None, |out| Ok::<_, Failure>(out.write_all(text.as_bytes())?));
    }
    let results = format!("extracted {} to {}\n", counted(folder.written, "file"), into.display());
    Ok(Said { results, diagnostics: folder.errors })
}

fn select<'a>(pack: &'a Pack, path: &Path, names: &[String]) -> Result<Vec<Asset<'a>>> {
    let wanted: HashSet<String> = names.iter().flat_map(|name| lookup::spellings(name)).collect();
    let answers_to = |asset: Asset<'a>| [asset.name(), levels::file_of(pack, asset)];
    let is_wanted =
        |asset: &Asset<'a>| names.is_empty() || answers_to(*asset).iter().any(|name| wanted.contains(*name));
    let assets: Vec<Asset> = pack.assets().filter(is_wanted).collect();
    let found: HashSet<&str> = assets.iter().copied().flat_map(answers_to).collect();
    let missing =
        names.iter().filter(|name| !lookup::spellings(name).iter().any(|name| found.contains(&**name)));
    Error::unless_only_warnings(missing.map(|name| lookup::no_such_asset(pack, path, name)).collect())?;
    Ok(assets)
}

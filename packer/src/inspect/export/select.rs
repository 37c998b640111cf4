//! Which assets the names on the command line stand for.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use pack_runtime::{Asset, Kind, Pack};

use crate::diagnostic::{Error, Result};
use crate::inspect::lookup;

/// With no names, everything. A file's name stands for all its levels or frames, and a folder's for all in it.
pub fn select<'a>(pack: &'a Pack, path: &Path, names: &[String]) -> Result<Vec<Asset<'a>>> {
    let wanted: HashSet<String> = names.iter().flat_map(|name| spellings(name)).collect();
    let answers_to = |asset: Asset<'a>| {
        let folders = asset.file().match_indices('/').map(move |(at, _)| &asset.file()[..at]);
        [asset.name(), asset.file()].into_iter().chain(folders)
    };
    let is_wanted =
        |asset: &Asset<'a>| names.is_empty() || answers_to(*asset).any(|name| wanted.contains(name));
    let assets: Vec<Asset> = pack.assets().filter(is_wanted).collect();
    let found: HashSet<&str> = assets.iter().copied().flat_map(answers_to).collect();
    let missing = names.iter().filter(|name| !spellings(name).iter().any(|name| found.contains(&**name)));
    Error::unless_only_warnings(missing.map(|name| lookup::no_such_asset(pack, path, name)).collect())?;
    Ok(assets)
}

/// The levels among these, by their files, each file's in order of play.
pub fn level_files<'a>(pack: &'a Pack, assets: &[Asset]) -> BTreeMap<&'a str, Vec<Asset<'a>>> {
    let wanted: HashSet<u32> =
        assets.iter().filter(|asset| asset.kind() == Kind::Level).map(Asset::index).collect();
    let mut files: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for asset in pack
        .levels_in_play_order()
        .filter_map(|level| level.asset())
        .filter(|it| wanted.contains(&it.index()))
    {
        files.entry(asset.file()).or_default().push(asset);
    }
    files
}

fn spellings(name: &str) -> [String; 2] {
    lookup::spellings(name).map(|name| name.trim_end_matches('/').to_owned())
}

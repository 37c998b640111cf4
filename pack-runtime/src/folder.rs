//! Names as paths: what is in a folder, and what lies beside an asset.

use std::ops::Range;

use crate::format::name_index::Hashed;
use crate::format::{NAMED_KINDS, by_value, natural_key};
use crate::layer::Layer;
use crate::{Asset, ErrorKind, Kind, Level, Map, Pack, Result};

/// The assets in a folder and in those below it, in the order of their names.
///
/// ```no_run
/// # let pack = pack_runtime::Pack::open("game.mton")?;
/// for asset in pack.folder("sprites/enemies") {
///     println!("{} {}", asset.kind(), asset.name());
/// }
/// # Ok::<(), pack_runtime::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Folder<'a> {
    /// The length of its path, with the `/` that ends it.
    depth: usize,
    assets: Vec<Asset<'a>>,
}

impl<'a> Folder<'a> {
    /// All of them.
    pub fn assets(&self) -> &[Asset<'a>] {
        &self.assets
    }

    /// Those whose files lie in the folder itself.
    pub fn files(&self) -> impl Iterator<Item = Asset<'a>> {
        self.assets.iter().copied().filter(|asset| self.subfolder_of(asset).is_none())
    }

    /// The whole paths of the folders in it.
    pub fn subfolders(&self) -> Vec<&'a str> {
        let mut paths: Vec<&str> = self.assets.iter().filter_map(|asset| self.subfolder_of(asset)).collect();
        paths.dedup();
        paths.sort_by_cached_key(|path| natural_key(path));
        paths.dedup();
        paths
    }

    fn subfolder_of(&self, asset: &Asset<'a>) -> Option<&'a str> {
        let file = asset.file();
        Some(&file[..self.depth + file.get(self.depth..)?.find('/')?])
    }
}

impl<'a> IntoIterator for Folder<'a> {
    type Item = Asset<'a>;
    type IntoIter = std::vec::IntoIter<Asset<'a>>;

    fn into_iter(self) -> Self::IntoIter {
        self.assets.into_iter()
    }
}

impl Pack {
    /// What is in a folder such as `sprites/enemies`, or in the whole pack for `""`. It is found by binary
    /// search, so the time goes by the folder's size and not by the pack's.
    pub fn folder(&self, path: &str) -> Folder<'_> {
        let prefix: String =
            parts("", path).unwrap_or_else(|| vec![".."]).iter().map(|part| format!("{part}/")).collect();
        let mut assets = Vec::new();
        for pack in self.members() {
            for (layer, kind) in pack.layers().flat_map(|layer| NAMED_KINDS.map(|kind| (layer, kind))) {
                let inside =
                    pack.search(layer, kind, &prefix).filter(|asset| asset.file().starts_with(&prefix));
                assets.extend(inside.filter_map(|asset| self.asset_named(kind, Hashed::new(asset.name()))));
            }
        }
        assets.sort_by_cached_key(|asset| natural_key(asset.name()));
        assets.dedup_by_key(|asset| asset.name());
        Folder { depth: prefix.len(), assets }
    }

    /// The records of one file that may be in the folder.
    fn search<'a>(
        &'a self,
        layer: &'a Layer,
        kind: Kind,
        prefix: &str,
    ) -> impl Iterator<Item = Asset<'a>> + use<'a> {
        let record = move |at| Asset::new(self, layer, kind, at, at);
        let (count, wanted) = (layer.count(kind), by_value(prefix));
        let in_order = match self.overlay.as_ref().filter(|overlay| std::ptr::eq(&overlay.layer, layer)) {
            // A level that has moved keeps its index, so it is out of order.
            Some(_) if crate::format::tag::id_index(kind).is_some() => return (0..count).filter_map(record),
            // What an overlay replaces is found by way of its base.
            Some(overlay) => count - overlay.added(kind)..count,
            None => 0..count,
        };
        let key = |at| by_value(record(at).map_or("", |asset| asset.file()));
        let start = first_without(in_order.clone(), |at| key(at) < wanted);
        (start..first_without(start..in_order.end, |at| key(at).starts_with(&wanted))).filter_map(record)
    }
}

impl<'a> Asset<'a> {
    /// The name of the file that it came from: its own name, less the part from `#` on if it is one of a file's
    /// levels, maps, frames, sizes or languages.
    pub fn file(&self) -> &'a str {
        let Some((file, part)) = self.name().rsplit_once('#') else { return self.name() };
        let is_part = match self.kind() {
            Kind::Level => {
                Level::new(*self).id() == part
                    || part.parse::<u32>().is_ok() && Level::new(*self).id() != self.name()
            }
            Kind::Map => Map::new(*self).is_from_ldtk(),
            Kind::Font => part.parse::<u32>().is_ok(),
            Kind::Strings => self.info::<crate::format::strings::StringsInfo>().language() == part,
            Kind::Texture if crate::format::font::is_sheet_name(self.name()) => true,
            Kind::Texture if part.parse::<u32>().is_ok() => self
                .layer
                .find(Kind::Sheet, Hashed::new(file))
                .or(self.pack.find(Kind::Sheet, file))
                .is_some(),
            _ => false,
        };
        if is_part { file } else { self.name() }
    }

    /// The whole name for a path such as `../tiles/rock.png` that is written in this asset. A path that starts
    /// with `/` counts from the source folder. Fails if it leads out of that.
    pub fn resolve(&self, path: &str) -> Result<String> {
        let folder = self.file().rsplit_once('/').map_or("", |(folder, _)| folder);
        let outside =
            || self.error(ErrorKind::OutsideSources { asset: self.name().to_owned(), name: path.to_owned() });
        Ok(parts(folder, path).ok_or_else(outside)?.join("/"))
    }

    /// The asset that such a [path](Self::resolve) leads to, from whichever pack of a stack has it.
    pub fn relative(&self, path: &str) -> Result<Self> {
        let name = self.resolve(path)?;
        self.pack.find_asset(&name).ok_or_else(|| self.error(ErrorKind::NoSuchAsset { name }))
    }
}

/// `None` if the path leaves the source folder. Editors on Windows write `\`.
#[doc(hidden)]
pub fn parts<'a>(folder: &'a str, path: &'a str) -> Option<Vec<&'a str>> {
    let start = if path.starts_with(['/', '\\']) { "" } else { folder };
    let mut parts: Vec<&str> = start.split('/').filter(|part| !part.is_empty()).collect();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts)
}

/// The first number for which `holds` doesn't, given that it holds for all before that and none after.
fn first_without(mut range: Range<u32>, holds: impl Fn(u32) -> bool) -> u32 {
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        range = if holds(middle) { middle + 1..range.end } else { range.start..middle };
    }
    range.start
}

//! A pack as the files and folders that Bevy asks for.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use bevy::asset::AssetPath;
use pack_runtime::{Asset, Kind, Pack, PageId};

/// Pages have no names of their own, and the packer leaves out whatever starts with a dot.
const PAGE_FOLDER: &str = ".mton-pages/";
pub const PAGE_EXTENSION: &str = "mton-page";

/// The pack of the moment, shared by the reader and the loaders.
#[derive(Clone)]
pub struct SharedFiles(Arc<RwLock<Arc<Files>>>);

pub struct Files {
    pub pack: Pack,
    /// The names of the levels, maps, languages and sizes that are parts of a file, by that file.
    parts: OnceLock<HashMap<String, Vec<String>>>,
}

impl SharedFiles {
    pub fn new(pack: &Pack) -> Self {
        Self(Arc::new(RwLock::new(Files::new(pack))))
    }

    pub fn get(&self) -> Arc<Files> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn set(&self, pack: &Pack) {
        *self.0.write().unwrap_or_else(PoisonError::into_inner) = Files::new(pack);
    }
}

impl Files {
    fn new(pack: &Pack) -> Arc<Self> {
        Arc::new(Self { pack: pack.clone(), parts: OnceLock::new() })
    }

    /// The asset or the page that the file is, or else the first of its parts.
    pub fn find(&self, name: &str) -> Option<Asset<'_>> {
        if let Some(page) = page_named(name) {
            return self.pack.page(page).ok().map(|page| page.asset());
        }
        self.pack.find_asset(name).or_else(|| self.parts_of(name).next())
    }

    pub fn parts_of(&self, file: &str) -> impl Iterator<Item = Asset<'_>> {
        let parts = self.parts.get_or_init(|| {
            let levels = self.pack.levels_in_play_order().filter_map(|level| level.asset());
            let others =
                [Kind::Map, Kind::Strings, Kind::Font].into_iter().flat_map(|kind| self.pack.entries(kind));
            let mut parts = HashMap::<_, Vec<_>>::new();
            for part in levels.chain(others).filter(|asset| label_of(asset).is_some()) {
                parts.entry(part.file().to_owned()).or_default().push(part.name().to_owned());
            }
            parts
        });
        parts.get(file).into_iter().flatten().filter_map(|name| self.pack.find_asset(name))
    }

    pub fn is_folder(&self, name: &str) -> bool {
        self.find(name).is_none() && (name.is_empty() || !self.pack.folder(name).assets().is_empty())
    }

    /// As Bevy's own reader does, it leaves out `.meta` files.
    pub fn children(&self, name: &str) -> Vec<PathBuf> {
        let folder = self.pack.folder(name);
        let mut files: Vec<&str> = folder.files().map(|asset| asset.file()).collect();
        files.sort_unstable();
        files.dedup();
        files.retain(|file| !file.ends_with(".meta"));
        files.into_iter().chain(folder.subfolders()).map(PathBuf::from).collect()
    }
}

/// The name in the pack. A path that leads out of it gives one that nothing has.
pub fn name_of(path: &Path) -> String {
    let mut parts = Vec::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if parts.last().is_some_and(|last| last != "..") => _ = parts.pop(),
            other => parts.push(other.as_os_str().to_string_lossy()),
        }
    }
    parts.join("/")
}

/// What follows the `#` in the name of a file's level, map or frame.
pub fn label_of<'a>(asset: &Asset<'a>) -> Option<&'a str> {
    asset.name().get(asset.file().len() + 1..)
}

pub fn path_of(asset: &Asset) -> AssetPath<'static> {
    let file = AssetPath::from_path_buf(match asset.kind() {
        Kind::Page => format!("{PAGE_FOLDER}{}.{PAGE_EXTENSION}", asset.index()).into(),
        _ => asset.file().into(),
    });
    match label_of(asset) {
        Some(label) => file.with_label(label.to_owned()),
        None => file,
    }
}

pub fn page_named(name: &str) -> Option<PageId> {
    let number = name.strip_prefix(PAGE_FOLDER)?.strip_suffix(PAGE_EXTENSION)?.strip_suffix('.')?;
    number.parse().ok().map(PageId::new)
}

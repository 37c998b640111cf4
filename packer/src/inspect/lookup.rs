//! Opening the pack that a command names, and finding assets in it.

use std::path::{Path, PathBuf};

use pack_runtime::format::tag;
use pack_runtime::{Asset, Kind, Pack, Stack};

use crate::build::mount_all;
use crate::diagnostic::{Diagnostic, Result};
use crate::output::guard::Guard;
use crate::source::names::composed;

/// A pack's file, the base that it is an overlay on, and the packs over it.
pub struct PackFile {
    pub path: PathBuf,
    pub base: Option<PathBuf>,
    pub mount: Vec<PathBuf>,
}

impl PackFile {
    pub fn guard(&self) -> Guard {
        Guard::default()
            .reading("the pack", [&self.path])
            .reading("the base", &self.base)
            .reading("a mounted pack", &self.mount)
    }
}

/// An overlay by itself shows the index that each record has once it is mounted.
pub fn mounted_index(pack: &Pack, kind: Kind, index: u32) -> u32 {
    pack.section_numbers(tag::targets(kind)).get(index as usize).map_or(index, |target| target.get())
}

/// A pack, an overlay by itself, or an overlay on its base, with whatever is mounted over it.
pub fn open(PackFile { path, base, mount }: &PackFile) -> Result<Stack> {
    let pack = match base {
        Some(base) => Pack::open(base)?.with_overlay(path),
        None if mount.is_empty() => Pack::open_single_file(path),
        None => Pack::open(path),
    }?;
    pack.verify_sections()?;
    mount_all(pack.into(), mount)
}

/// The asset with the name that the user typed.
pub fn find<'a>(pack: &'a Pack, path: &Path, name: &str) -> Result<Asset<'a>, Diagnostic> {
    spellings(name)
        .iter()
        .find_map(|name| pack.find_asset(name))
        .ok_or_else(|| no_such_asset(pack, path, name))
}

/// As [`find`], or else an atlas's first page by its name, and a later one by that with `#` and its number.
pub fn find_or_page<'a>(pack: &'a Pack, path: &Path, name: &str) -> Result<Asset<'a>, Diagnostic> {
    let nth = |atlas: &str, number| pack.pages().filter(|page| page.name() == atlas).nth(number);
    let numbered = || name.rsplit_once('#').and_then(|(atlas, number)| nth(atlas, number.parse().ok()?));
    find(pack, path, name)
        .or_else(|error| nth(name, 0).or_else(numbered).map(|page| page.asset()).ok_or(error))
}

/// A shell may give a name decomposed, or with Windows's separators.
pub fn spellings(name: &str) -> [String; 2] {
    let name = composed(name);
    let with_slashes = name.replace('\\', "/");
    [name, with_slashes]
}

pub fn no_such_asset(pack: &Pack, path: &Path, name: &str) -> Diagnostic {
    let shared = |asset: &Asset| {
        let (theirs, ours) = (asset.name().bytes(), name.bytes());
        let same = |(a, b): &(u8, u8)| a.eq_ignore_ascii_case(b);
        theirs.clone().zip(ours.clone()).take_while(same).count()
            + theirs.rev().zip(ours.rev()).take_while(same).count()
    };
    let help = match pack.assets().max_by_key(shared).filter(|asset| shared(asset) * 2 > name.len()) {
        Some(asset) => format!("did you mean `{}`?", asset.name()),
        None => "`packer list` shows the names".to_owned(),
    };
    Diagnostic::error(format!("there is no asset called `{name}`")).with_help(help).in_file(path)
}

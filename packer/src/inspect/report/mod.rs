//! One self-contained HTML page that shows a pack. What it shows is JSON in the page, which its script makes into text.

mod budget;
mod item;
mod overlay;
mod picture;
mod sizes;
mod sound;

use std::path::Path;

use bytesize::ByteSize;
use pack_runtime::format::KINDS;
use pack_runtime::{Asset, Stack};
use serde::Serialize;

use self::item::Item;
use crate::diagnostic::{Diagnostic, Result, counted};
use crate::inspect::lookup::PackFile;
use crate::output::guard::Generated;
use crate::output::staged::write_if_changed;

/// Browsers hold no string of more than 512 MiB.
const LARGEST_BUDGET: ByteSize = ByteSize::mb(400);

/// Each uses only those before it.
const SCRIPTS: [&str; 7] = [
    include_str!("page/common.js"),
    include_str!("page/address.js"),
    include_str!("page/search.js"),
    include_str!("page/cards.js"),
    include_str!("page/sizes.js"),
    include_str!("page/viewer.js"),
    include_str!("page/main.js"),
];

/// `page/common.js` has the same types.
#[derive(Serialize)]
struct Report<'a> {
    /// Each one's name and size, from the top of the stack down.
    files: Vec<(String, u64)>,
    items: Vec<Item<'a>>,
    removed: Vec<String>,
    budget: u64,
}

pub fn report(pack: &Stack, file: &PackFile, page_path: &Path, budget: ByteSize) -> Result<String> {
    file.guard().allow_product(page_path, Generated::Report)?;
    if budget > LARGEST_BUDGET {
        let error = Diagnostic::error("a browser can't open a page that large");
        return Err(error.with_help("give a `--budget` of at most 400MB").in_file(page_path).into());
    }
    pack.verify()?;
    let assets: Vec<Asset> = KINDS.into_iter().flat_map(|kind| pack.entries(kind)).collect();
    let artist = crate::inspect::drawing::level::Artist::of(pack);
    let mut items = item::describe(pack, &assets, artist.has_sprites())?;
    sizes::measure(pack, &assets, &mut items)?;
    budget::embed(&artist, &assets, &mut items, budget.as_u64())?;
    let removed = overlay::mark(pack, &assets, &mut items);

    let paths = file.mount.iter().rev().chain([&file.path]).chain(&file.base);
    let files = paths.map(|path| name_and_size(path)).collect();
    let page = page(&Report { files, items, removed, budget: budget.as_u64() });
    write_if_changed(page_path, page.as_bytes())?;
    let (count, size) = (counted(pack.assets().count(), "asset"), ByteSize(page.len() as u64));
    Ok(format!("wrote {}: {count}, {size}\n", page_path.display()))
}

fn page(report: &Report) -> String {
    // With no `<`, nothing in it can end its element.
    let data = serde_json::to_string(report).expect("its keys are all text").replace('<', "\\u003c");
    format!(
        include_str!("page/index.html.in"),
        style = include_str!("page/page.css"),
        data = data,
        script = SCRIPTS.concat()
    )
}

fn name_and_size(path: &Path) -> (String, u64) {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    (name, path.metadata().map_or(0, |file| file.len()))
}

//! What the page says of each asset and atlas page.

use std::collections::{BTreeSet, HashMap};

use pack_runtime::{Asset, Encoding, Kind, Level, Stack, View};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use super::picture::Picture;
use super::sound::{self, Clip};
use crate::diagnostic::Result;
use crate::inspect::drawing::diagram::colour;
use crate::inspect::kinds::{self, sheet::sheet_json};
use crate::inspect::list::encoding_name;
use crate::inspect::lookup::mounted_index;

/// Of one file, since a game may have hundreds.
const MOST_STRINGS: usize = 100;

/// Items refer to one another by their places in the list.
#[derive(Default, Serialize)]
pub struct Item<'a> {
    pub kind: &'static str,
    pub name: String,
    pub file: &'a str,
    /// Found by a search for any part, as its name is.
    pub words: String,
    pub facts: Vec<String>,
    /// What an overlay does to it, which is also among its facts.
    pub change: Option<&'static str>,
    /// Its bytes in the pack. A sprite's are its share of its page's.
    pub size: u64,
    pub video: u64,
    /// The first item with the same contents.
    pub twin: Option<usize>,
    /// Whether an earlier item has the very same bytes.
    pub counted_elsewhere: bool,
    /// What it adds to the totals of `size` and `video`. A page adds what its sprites don't.
    pub counted: [u64; 2],
    /// A sprite's page, and its x, y, width and height there.
    pub place: Option<(usize, [u32; 4])>,
    pub picture: Option<Picture>,
    pub clip: Option<Clip>,
    /// What only its kind has.
    #[serde(flatten)]
    particulars: Option<Value>,
}

pub fn describe<'a>(pack: &Stack, assets: &[Asset<'a>], has_sprites: bool) -> Result<Vec<Item<'a>>> {
    let pages = assets.iter().enumerate().filter(|(_, asset)| asset.kind() == Kind::Page);
    let pages: HashMap<u32, usize> = pages.map(|(at, page)| (page.index(), at)).collect();
    assets.par_iter().map(|&asset| item(pack, asset, &pages, has_sprites)).collect()
}

fn item<'a>(
    pack: &Stack,
    asset: Asset<'a>,
    pages: &HashMap<u32, usize>,
    has_sprites: bool,
) -> Result<Item<'a>> {
    let (kind, name, file) = (asset.kind().as_str(), asset.name().to_owned(), asset.file());
    let mut item = Item { kind, name, file, size: asset.stored_size(), ..Item::default() };
    let mut facts = vec![kinds::of(asset)?.summary(pack), encoding_name(&asset).to_owned()];
    match asset.view()? {
        View::Texture(texture) => {
            facts.extend(texture.is_premultiplied().then(|| "premultiplied".into()));
            facts.extend(texture.is_bled().then(|| "bled".into()));
            facts.extend(texture.is_trimmed().then(|| "trimmed".into()));
            facts.extend(texture.page().and_then(|page| page.format().ok()).map(|format| format.to_string()));
            item.place = texture
                .region()
                .and_then(|it| Some((*pages.get(&it.page.get())?, [it.x, it.y, it.width, it.height])));
        }
        View::Page(_) => item.name += &format!(", page {}", mounted_index(pack, Kind::Page, asset.index())),
        View::Sound(sound) => {
            facts.extend((asset.encoding() == Encoding::Streamed).then(|| "Vorbis".into()));
            facts.extend(sound.loop_range().map(|it| format!("loops from frame {} to {}", it.start, it.end)));
            item.particulars = Some(json!({"wave": sound::wave(sound)?}));
        }
        View::Level(level) => {
            facts.extend(level.author().map(|author| format!("by {author}")));
            facts.extend(level.par().map(|par| format!("par {par}")));
            item.words = format!("{} {}", level.title(), level.author().unwrap_or_default());
            item.particulars =
                Some(json!({"solution": level.solution(), "legend": (!has_sprites).then(|| legend(level))}));
        }
        View::Sheet(sheet) => {
            item.words = sheet.animations().map(|it| it.name()).collect::<Vec<_>>().join(", ");
            facts.push(item.words.clone());
            item.particulars = Some(json!({"sheet": sheet_json(sheet)}));
        }
        View::Strings(strings) => {
            let row = |it: pack_runtime::Translation<'a>| (it.id(), Vec::from_iter(it.forms()).join(" / "));
            let rows = Vec::from_iter(strings.entries().take(MOST_STRINGS).map(row));
            item.words = strings.language().to_owned();
            item.particulars = Some(json!({"strings": rows}));
        }
        View::Blob(_) | View::Map(_) | View::Font(_) => {}
    }
    let from = asset.pack_path().filter(|_| asset.origin() > 0).and_then(|path| path.file_name());
    facts.extend(from.map(|file| format!("from {}", file.display())));
    facts.retain(|fact| !fact.is_empty());
    Ok(Item { facts, ..item })
}

/// The tiles and kinds of entity that are drawn, with their colours.
fn legend(level: Level<'_>) -> Vec<(&str, [u8; 4])> {
    let (names, codes) = (level.tile_names().collect::<Vec<_>>(), BTreeSet::from_iter(level.tile_codes()));
    let tiles = codes.into_iter().map(|&code| names[usize::from(code)]);
    let kinds: BTreeSet<&str> = level.entities().map(|entity| entity.kind()).collect();
    tiles.chain(kinds).map(|name| (name, colour(name))).filter(|(_, [.., alpha])| *alpha > 0).collect()
}

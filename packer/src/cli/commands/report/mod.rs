//! One self-contained HTML page that shows a pack. `maud` escapes every name and title.

mod level;
mod picture;
mod sizes;
mod waveform;

use std::path::Path;

use bytesize::ByteSize;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use pack_runtime::format::KINDS;
use pack_runtime::{Asset, Encoding, Kind, Pack, View};
use rayon::prelude::*;

use super::drawing;
use super::list::{details, encoding_name};
use super::pixels::PageCache;
use crate::cli::args::PackFile;
use crate::diagnostic::{Result, counted};
use crate::output::staged::write_if_changed;

const SECTIONS: [(Kind, &str); KINDS.len()] = [
    (Kind::Page, "Atlas pages"),
    (Kind::Sheet, "Sheets"),
    (Kind::Texture, "Textures"),
    (Kind::Sound, "Sounds"),
    (Kind::Level, "Levels"),
    (Kind::Map, "Maps"),
    (Kind::Blob, "Blobs"),
];

/// Browsers skip the layout of a group of cards that is off the screen.
const CARDS_PER_GROUP: usize = 120;

pub fn report(pack: &Pack, file: &PackFile, page_path: &Path) -> Result<String> {
    file.guard().allow_pack_or_page(page_path)?;
    pack.verify()?;
    let mut sections = Vec::new();
    for (kind, title) in SECTIONS {
        let assets: Vec<Asset> = pack.entries(kind).collect();
        // One run for each thread, since each unpacks atlas pages for itself.
        let runs = assets.par_iter().with_min_len(assets.len() / rayon::current_num_threads().min(4) / 2 + 1);
        let cards = runs
            .map_init(PageCache::default, |pages, &asset| card(pack, asset, pages))
            .collect::<Result<Vec<_>>>()?;
        sections.extend((!cards.is_empty()).then_some((kind, title, cards)));
    }
    let name = file.path.file_name().unwrap_or_default().to_string_lossy();
    let page = layout(pack, &name, &sections).into_string();
    write_if_changed(page_path, page.as_bytes())?;
    Ok(format!(
        "wrote {}: {}, {}\n",
        page_path.display(),
        counted(pack.assets().count(), "asset"),
        ByteSize(page.len() as u64)
    ))
}

fn layout(pack: &Pack, name: &str, sections: &[(Kind, &str, Vec<Markup>)]) -> Markup {
    const NOTHING_FROM_OUTSIDE: &str =
        "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(NOTHING_FROM_OUTSIDE);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (name) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    h1 { (name) }
                    nav { @for (kind, title, cards) in sections { a href={ "#" (kind) } { (title) " " small { (cards.len()) } } } }
                    input #search type="search" placeholder="Search names and titles" aria-label="Search names and titles";
                    output #found {}
                }
                main {
                    (sizes::draw(pack))
                    @for (kind, title, cards) in sections {
                        section.assets id=(kind) {
                            h2 { (title) }
                            @for group in cards.chunks(CARDS_PER_GROUP) { div.cards { @for card in group { (card) } } }
                        }
                    }
                }
                script { (PreEscaped(include_str!("search.js"))) }
            }
        }
    }
}

fn card(pack: &Pack, asset: Asset, pages: &mut PageCache) -> Result<Markup> {
    let index = asset.index();
    let mut notes = Vec::new();
    let drawing = match asset.view()? {
        View::Texture(texture) => {
            notes.extend(
                [(texture.is_premultiplied(), "premultiplied"), (texture.is_bled(), "bled")]
                    .iter()
                    .filter(|it| it.0)
                    .map(|it| it.1.to_owned()),
            );
            picture::thumbnail(
                &pages.pixels(texture)?,
                (texture.width(), texture.height()),
                texture.is_premultiplied(),
                96,
            )
        }
        View::Page(page) => {
            notes.push(format!("page {index}"));
            picture::thumbnail(&page.unpack()?, (page.width(), page.height()), page.is_premultiplied(), 768)
        }
        View::Sound(sound) => {
            notes.extend(
                sound.loop_range().map(|range| format!("loops from frame {} to {}", range.start, range.end)),
            );
            waveform::draw(sound)?
        }
        View::Level(level) => {
            notes.extend(level.par().map(|par| format!("par {par}")));
            level::draw(level)
        }
        View::Sheet(sheet) => {
            notes.extend(sheet.animations().map(|animation| animation.name().to_owned()));
            // An overlay by itself may lack the frame.
            match sheet.frame(0).and_then(|frame| frame.texture().ok()) {
                Some(it) => picture::thumbnail(
                    &pages.pixels(it)?,
                    (it.width(), it.height()),
                    it.is_premultiplied(),
                    96,
                ),
                None => html! {},
            }
        }
        View::Map(map) => {
            const DRAWN_SIDE: f32 = 768.0;
            let area = drawing::map::area(map);
            // An overlay or a mod by itself may lack the tilesets.
            match drawing::map::draw(map, (DRAWN_SIDE / area.width.max(area.height)).min(1.0)) {
                Ok(it) => picture::thumbnail(&it.pixels, (it.width, it.height), false, 192),
                Err(_) => html! {},
            }
        }
        View::Blob(_) => html! {},
    };
    let stored = match asset.encoding() {
        Encoding::Atlas => None,
        Encoding::Raw => Some(ByteSize(asset.stored_size()).to_string()),
        _ => Some(format!("{} {}", ByteSize(asset.stored_size()), encoding_name(&asset))),
    };
    let facts: Vec<String> =
        [details(pack, asset)?].into_iter().chain(stored).chain(notes).filter(|it| !it.is_empty()).collect();
    Ok(html! {
        figure {
            @if asset.kind() != Kind::Blob { div.drawing { (drawing) } }
            figcaption { b { (asset.name()) } " " span { (facts.join(" · ")) } }
        }
    })
}

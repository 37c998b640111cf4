//! Where the bytes go: duplicates, sprites' shares of their pages, and video memory.

use std::collections::{BTreeMap, HashMap, HashSet};

use pack_runtime::{Asset, Encoding, Page, Region, Stack, View};
use rayon::prelude::*;

use super::item::Item;
use crate::config::Effort;
use crate::diagnostic::Result;
use crate::process::Contents;
use crate::process::compress::Compressor;

/// Tells pages apart across a stack's files. It is where their bytes are mapped.
type PageAddress = usize;
/// A sprite's x, y, width and height on its page.
type Rect = [u32; 4];

pub fn measure(stack: &Stack, assets: &[Asset], items: &mut [Item]) -> Result<()> {
    let shares = shares_of_pages(stack)?;
    let (mut firsts, mut counted) = (HashMap::new(), HashSet::new());
    let mut given_out = HashMap::<PageAddress, [u64; 2]>::new();
    for (at, (asset, item)) in assets.iter().zip(&mut *items).enumerate() {
        let (mut bytes, mut sprite) = (asset.stored_bytes()?, None);
        match asset.view()? {
            View::Texture(texture) => match texture.page().zip(texture.region()) {
                Some((page, region)) => (bytes, sprite) = (page.asset().stored_bytes()?, Some(region)),
                None => item.video = texture.mips_len()? as u64,
            },
            View::Page(page) => item.video = page.mips_len()? as u64,
            _ if bytes.is_empty() => continue,
            _ => {}
        }
        let place = (bytes.as_ptr().addr(), sprite.map(rect));
        item.counted_elsewhere = !counted.insert(place);
        if let (page, Some(rect)) = place {
            [item.size, item.video] = shares[&(page, rect)];
            if !item.counted_elsewhere {
                let [size, video] = given_out.entry(page).or_default();
                (*size, *video) = (*size + item.size, *video + item.video);
            }
        }
        let on_page = sprite.map(|it| (place, it.offset_x, it.offset_y));
        let likeness = (asset.kind(), asset.crc32(), bytes.len(), on_page, item.facts.first().cloned());
        let (first, its_bytes) = *firsts.entry(likeness).or_insert((at, bytes));
        item.twin = (first != at && (std::ptr::eq(bytes, its_bytes) || bytes == its_bytes)).then_some(first);
    }
    for (asset, item) in assets.iter().zip(items).filter(|(_, item)| !item.counted_elsewhere) {
        item.counted = [item.size, item.video];
        if let (View::Page(_), Some([size, video])) =
            (asset.view()?, given_out.get(&asset.stored_bytes()?.as_ptr().addr()))
        {
            item.counted = [item.size - size, item.video - video];
        }
    }
    Ok(())
}

fn rect(region: Region) -> Rect {
    [region.x, region.y, region.width, region.height]
}

/// Each sprite's bytes in the pack and in video memory. One that a patch or a mod has taken away keeps its share, which
/// then counts as its page's.
fn shares_of_pages(stack: &Stack) -> Result<HashMap<(PageAddress, Rect), [u64; 2]>> {
    let packs = Vec::from_iter(stack.packs().iter().flat_map(|pack| [pack.without_overlay(), pack.clone()]));
    let mut pages = HashMap::<PageAddress, (Page, BTreeMap<Rect, Region>)>::new();
    for (page, region) in
        packs.iter().flat_map(|pack| pack.textures()).filter_map(|it| it.page().zip(it.region()))
    {
        let address = page.asset().stored_bytes()?.as_ptr().addr();
        pages.entry(address).or_insert((page, BTreeMap::new())).1.insert(rect(region), region);
    }
    let shared = pages.par_iter().map(|(&address, (page, sprites))| {
        let areas = Vec::from_iter(sprites.values().map(|it| u64::from(it.width) * u64::from(it.height)));
        let costs = match page.asset().encoding() {
            Encoding::Compressed => compressed_sizes(page, sprites.values())?,
            _ => areas.clone(),
        };
        let shares =
            share_out(page.asset().stored_size(), &costs).zip(share_out(page.mips_len()? as u64, &areas));
        Ok(Vec::from_iter(
            sprites.keys().zip(shares).map(|(&rect, (size, video))| ((address, rect), [size, video])),
        ))
    });
    Ok(shared.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

/// What each sprite takes when it is compressed alone.
fn compressed_sizes<'a>(page: &Page, sprites: impl Iterator<Item = &'a Region>) -> Result<Vec<u64>> {
    let (pixels, mut compressor) = (page.unpack()?, Compressor::default());
    let size = |sprite: &Region| {
        let (own, mut compressed) = (Vec::from_iter(sprite.rows(&pixels, page.width())).concat(), Vec::new());
        let size = own.len() as u64;
        let done = compressor
            .compress(Effort::Quick, Contents::Pixels, size, &mut compressed, |out| Ok(out.write_all(&own)?));
        done.map_or(size, |()| compressed.len() as u64)
    };
    Ok(sprites.map(size).collect())
}

/// The shares add up to the whole exactly.
fn share_out(mut left: u64, weights: &[u64]) -> impl Iterator<Item = u64> {
    let weights = weights.iter().map(|&weight| u128::from(weight.max(1)));
    let mut weight_left: u128 = weights.clone().sum();
    weights.map(move |weight| {
        let share = (u128::from(left) * weight / weight_left) as u64;
        (left, weight_left) = (left - share, weight_left - weight);
        share
    })
}

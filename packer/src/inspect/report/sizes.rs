//! Where the bytes go: duplicates, sprites' shares of their pages, and video memory.

use std::collections::HashMap;

use pack_runtime::{Asset, View};

use super::item::Item;
use crate::diagnostic::Result;

pub fn measure(assets: &[Asset], items: &mut [Item]) -> Result<()> {
    let mut firsts = HashMap::new();
    for (at, (asset, item)) in assets.iter().zip(&mut *items).enumerate() {
        let (mut bytes, mut place) = (asset.stored_bytes()?, None);
        match asset.view()? {
            View::Texture(texture) => match texture.region() {
                Some(region) => (bytes, place) = (&[], Some((item.place, region.offset_x, region.offset_y))),
                None => item.video = texture.mips_len()? as u64,
            },
            View::Page(page) => item.video = page.mips_len()? as u64,
            _ if bytes.is_empty() => continue,
            _ => {}
        }
        let likeness = (asset.kind(), asset.crc32(), bytes.len(), place, item.facts.first().cloned());
        let (first, its_bytes) = *firsts.entry(likeness).or_insert((at, bytes));
        item.counted_elsewhere = first != at && (place.is_some() || std::ptr::eq(bytes, its_bytes));
        item.twin = (item.counted_elsewhere || first != at && bytes == its_bytes).then_some(first);
    }
    share_out_pages(items);
    Ok(())
}

/// By area. The shares of a page add up to it exactly.
fn share_out_pages(items: &mut [Item]) {
    let mut sprites = HashMap::<usize, Vec<(usize, u64)>>::new();
    for (at, item) in items.iter().enumerate().filter(|(_, item)| item.twin.is_none()) {
        if let Some((page, [.., width, height])) = item.place {
            sprites.entry(page).or_default().push((at, (u64::from(width) * u64::from(height)).max(1)));
        }
    }
    for (page, sprites) in sprites {
        items[page].counted_elsewhere = true;
        let mut left = [items[page].size, items[page].video];
        let mut area_left: u64 = sprites.iter().map(|(_, area)| area).sum();
        for (at, area) in sprites {
            let [size, video] =
                left.map(|it| (u128::from(it) * u128::from(area) / u128::from(area_left)) as u64);
            (items[at].size, items[at].video) = (size, video);
            (left, area_left) = ([left[0] - size, left[1] - video], area_left - area);
        }
    }
    for at in 0..items.len() {
        if let Some(first) = items[at].twin {
            (items[at].size, items[at].video) = (items[first].size, items[first].video);
        }
    }
}

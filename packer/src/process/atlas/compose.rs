//! Paints a page's sprites, with their edges extruded into the padding.

use std::collections::BTreeMap;

use pack_runtime::PixelFormat;

use super::page::{Page, Sprite};
use crate::cache::Earlier;
use crate::diagnostic::Failure;
use crate::import::Scratch;
use crate::import::picture::{BYTES_PER_PIXEL, zeroed};
use crate::process::picture;

/// Sprites that an earlier pack holds as RGBA8 are cut from its pages, not decoded again.
pub fn compose(page: &Page, earlier: &Earlier, scratch: &mut Scratch) -> Result<Vec<u8>, Failure> {
    let mut canvas = zeroed(page.size())?;
    let mut by_old_page: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for placed @ (sprite, ..) in &page.sprites {
        let old = earlier.sprite(sprite.origin.product.key);
        let old = old.filter(|(_, page, region)| {
            let is_lossless = page.format().is_ok_and(|format| format == PixelFormat::Rgba8);
            is_lossless && (region.width, region.height) == (sprite.width(), sprite.height())
        });
        by_old_page.entry(old.map(|(pack, _, region)| (pack, region.page))).or_default().push((placed, old));
    }
    for mut sprites in by_old_page.into_values() {
        // A sheet's frames go together, so that its file is read once.
        sprites.sort_by_key(|((sprite, ..), _)| &sprite.origin.source.name);
        let old_page = sprites[0].1.map(|(_, page, _)| page);
        let old_pixels = old_page.and_then(|page| page.asset().verify().and_then(|()| page.unpack()).ok());
        for ((sprite, x, y), old) in sprites {
            let pixels = match (old, &old_pixels) {
                (Some((_, page, region)), Some(old_pixels)) => {
                    region.rows(old_pixels, page.width()).collect::<Vec<_>>().concat()
                }
                _ => decode(sprite, scratch)?,
            };
            paint(&mut canvas, page, &pixels, sprite.width() as usize, (*x as usize, *y as usize));
        }
    }
    // The sheet stays open, since the next page may have more of its frames.
    Ok(canvas)
}

fn decode(sprite: &Sprite, scratch: &mut Scratch) -> Result<Vec<u8>, Failure> {
    picture::part(sprite.origin, sprite.picture, sprite.cutout.kept, scratch).map_err(|failure| match failure
    {
        Failure::Source(error) => error.in_file(&sprite.origin.source.path).into(),
        other => other,
    })
}

fn paint(canvas: &mut [u8], page: &Page, sprite: &[u8], width: usize, (x, y): (usize, usize)) {
    let (canvas, sprite) = (canvas.as_chunks_mut::<BYTES_PER_PIXEL>().0, sprite.as_chunks().0);
    let height = sprite.len() / width;
    let ([left, top], [across, down]) = (
        [width, height].map(|side| page.cells.inset(side as u32) as usize),
        [width, height].map(|side| page.cells.length(side as u32) as usize),
    );
    for row in 0..down {
        let from = &sprite[row.saturating_sub(top).min(height - 1) * width..][..width];
        let to = &mut canvas[(y - top + row) * page.width as usize + x - left..][..across];
        to[..left].fill(from[0]);
        to[left..left + width].copy_from_slice(from);
        to[left + width..].fill(from[width - 1]);
    }
}

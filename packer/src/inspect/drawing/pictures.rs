//! Textures, pages and sheets as they are.

use pack_runtime::{Page, Rect, Sheet, Texture};
use tiny_skia::Pixmap;

use super::canvas::{Canvas, Drawing, pixmap};
use crate::diagnostic::Result;
use crate::inspect::pixels::PageCache;
use crate::process::edges;

pub fn texture(texture: Texture, scale: f32) -> Result<Drawing> {
    let drawing = straight(
        PageCache::default().pixels(texture)?,
        [texture.width(), texture.height()],
        texture.is_premultiplied(),
    );
    scaled(drawing, scale)
}

pub fn page(page: Page, scale: f32) -> Result<Drawing> {
    page.asset().verify()?;
    scaled(straight(page.unpack()?, [page.width(), page.height()], page.is_premultiplied()), scale)
}

/// Its frames in rows, with no space between them.
pub fn sheet(sheet: Sheet, scale: f32) -> Result<Drawing> {
    const SHORTEST_ROW: u32 = 16;
    let (count, [width, height]) =
        (sheet.frames().len() as u32, [sheet.width(), sheet.height()].map(|side| side as f32));
    let columns = count.min(count.isqrt().max(SHORTEST_ROW));
    let area = Rect {
        x: 0.0,
        y: 0.0,
        width: columns as f32 * width,
        height: count.div_ceil(columns) as f32 * height,
    };
    let (mut canvas, mut pages) = (Canvas::new(area, scale)?, PageCache::default());
    for (at, frame) in (0..).zip(sheet.frames()) {
        let texture = frame.texture()?;
        let drawing =
            straight(pages.pixels(texture)?, [texture.width(), texture.height()], texture.is_premultiplied());
        paste(
            &mut canvas,
            drawing,
            Rect { x: (at % columns) as f32 * width, y: (at / columns) as f32 * height, width, height },
        );
    }
    Ok(canvas.finish())
}

fn straight(mut pixels: Vec<u8>, [width, height]: [u32; 2], is_premultiplied: bool) -> Drawing {
    if is_premultiplied {
        edges::unpremultiply(&mut pixels);
    }
    Drawing { pixels, width, height }
}

fn scaled(drawing: Drawing, scale: f32) -> Result<Drawing> {
    if scale == 1.0 {
        return Ok(drawing);
    }
    let area = Rect { x: 0.0, y: 0.0, width: drawing.width as f32, height: drawing.height as f32 };
    let mut canvas = Canvas::new(area, scale)?;
    paste(&mut canvas, drawing, area);
    Ok(canvas.finish())
}

pub fn premultiplied(texture: Texture) -> Option<Pixmap> {
    let mut pixels = PageCache::default().pixels(texture).ok()?;
    if !texture.is_premultiplied() {
        edges::premultiply(&mut pixels);
    }
    pixmap(pixels, texture.width(), texture.height())
}

pub fn paste(canvas: &mut Canvas, Drawing { mut pixels, width, height }: Drawing, target: Rect) {
    edges::premultiply(&mut pixels);
    if let Some(pixmap) = pixmap(pixels, width, height) {
        canvas.paste(&pixmap, target);
    }
}

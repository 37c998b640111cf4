//! Finds and cuts out the part of a picture that is not clear.

use crate::import::picture::BYTES_PER_PIXEL;

/// Its x, y, width and height. Of a wholly clear picture one pixel is kept, so that every sprite has a place.
pub fn bounds(rgba: &[u8], width: u32) -> [u32; 4] {
    let rows = || rgba.as_chunks::<BYTES_PER_PIXEL>().0.chunks(width as usize);
    let is_visible = |pixel: &[u8; 4]| pixel[3] != 0;
    let has_visible = |row: &[[u8; 4]]| row.iter().any(is_visible);
    let (Some(top), Some(bottom)) = (rows().position(has_visible), rows().rposition(has_visible)) else {
        return [0, 0, 1, 1];
    };
    // Only what lies outside the bounds so far is looked at.
    let (mut left, mut right) = (width as usize, 0);
    for row in rows().take(bottom + 1).skip(top) {
        left = row[..left].iter().position(is_visible).unwrap_or(left);
        right += row[right..].iter().rposition(is_visible).map_or(0, |last| last + 1);
    }
    [left, top, right - left, bottom + 1 - top].map(|side| side as u32)
}

pub fn crop(rgba: &mut Vec<u8>, width: u32, kept: [u32; 4]) {
    let [x, y, kept_width, height] = kept.map(|side| side as usize);
    let length = kept_width * BYTES_PER_PIXEL;
    for row in 0..height {
        let start = ((y + row) * width as usize + x) * BYTES_PER_PIXEL;
        rgba.copy_within(start..start + length, row * length);
    }
    rgba.truncate(height * length);
}

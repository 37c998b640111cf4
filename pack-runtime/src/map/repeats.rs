//! Pictures that repeat: a layer's backdrop, and an LDtk entity's tile.

use crate::Rect;

/// Enough to cover the largest picture with one of 2×2.
pub(super) const MOST_REPEATS: usize = 1 << 26;

/// A start and a length on one axis.
pub(super) type Extent = (f32, f32);

/// Where each copy of a backdrop lies on one axis, of those that reach into the view.
pub(super) fn backdrop(
    (start, size): Extent,
    view: Extent,
    pixels: f32,
    repeats: bool,
) -> impl Iterator<Item = Extent> + Clone {
    let (first, end) = (((view.0 - start) / size).floor(), ((view.0 + view.1 - start) / size).ceil());
    // Copies of one row or column look as it does when it is stretched.
    let (start, size, copies) = match repeats {
        true if pixels == 1.0 => (start + first * size, (end - first) * size, 0..i32::from(end > first)),
        true => (start, size, first as i32..end as i32),
        false => (start, size, (first as i32).max(0)..(end as i32).min(1)),
    };
    copies.take(MOST_REPEATS).map(move |copy| (start + copy as f32 * size, size))
}

/// The source and the target of each piece, as LDtk fills a rectangle: the corners once, and what lies between them
/// again and again. `borders` are left, top, right and bottom.
pub(super) fn tiled(
    source: Rect,
    target: Rect,
    borders: [f32; 4],
    view: Rect,
) -> impl Iterator<Item = (Rect, Rect)> {
    let columns =
        pieces(source.width, target.width, [borders[0], borders[2]], (view.x - target.x, view.width));
    let rows =
        pieces(source.height, target.height, [borders[1], borders[3]], (view.y - target.y, view.height));
    let piece = move |(left, x, width): (f32, f32, f32), (top, y, height): (f32, f32, f32)| {
        (
            Rect { x: source.x + left, y: source.y + top, width, height },
            Rect { x: target.x + x, y: target.y + y, width, height },
        )
    };
    // Rows without columns would take time and give nothing.
    let rows = rows.take(if columns.clone().next().is_some() { MOST_REPEATS } else { 0 });
    rows.flat_map(move |row| columns.clone().map(move |column| piece(column, row))).take(MOST_REPEATS)
}

/// On one axis: where each starts in the source, where in the target, and its length.
fn pieces(
    source: f32,
    target: f32,
    [near, far]: [f32; 2],
    view: Extent,
) -> impl Iterator<Item = (f32, f32, f32)> + Clone {
    let (middle, room) = (source - near - far, target - near - far);
    // Borders that leave less than a pixel leave nothing, or one view would take millions of pieces.
    let copies = if middle >= 1.0 { (room / middle).ceil() as u16 } else { 0 };
    let (first, end) = (((view.0 - near) / middle) as u16, ((view.0 + view.1 - near) / middle).ceil() as u16);
    let middles = (first..end.min(copies)).map(move |copy| {
        let done = f32::from(copy) * middle;
        (near, near + done, middle.min(room - done))
    });
    let all = [(0.0, 0.0, near)].into_iter().chain(middles).chain([(source - far, target - far, far)]);
    all.filter(|&(.., length)| length > 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_middle_repeats_only_if_it_has_a_whole_pixel() {
        let square = |side| Rect { x: 0.0, y: 0.0, width: side, height: side };
        let count = |border| tiled(square(9.0), square(20.0), [border; 4], square(20.0)).take(999).count();
        assert_eq!((count(4.0), count(4.499), count(4.5)), (14 * 14, 4, 4));
    }
}

//! Walks the rows of one plane of tiles, by binary search and in either direction.

use crate::Area;
use crate::format::map::Run;
use crate::format::{Payload, U32};

#[derive(Clone, Copy)]
pub(super) struct Order {
    pub is_leftward: bool,
    pub is_upward: bool,
}

/// The first and the last, wide enough that nothing overflows.
fn ends(start: i32, count: u32) -> (i64, i64) {
    (start.into(), i64::from(start) + i64::from(count) - 1)
}

/// Each row's runs that reach into the area.
pub(super) fn rows(runs: &[Run], area: Area, order: Order) -> impl Iterator<Item = &[Run]> + Clone {
    let ((top, bottom), (left, right)) = (ends(area.y, area.height), ends(area.x, area.width));
    let rest = &runs[runs.partition_point(|run| i64::from(run.y.get()) < top)..];
    let mut rest = &rest[..rest.partition_point(|run| i64::from(run.y.get()) <= bottom)];
    std::iter::from_fn(move || {
        let row;
        // A row has at least one run, even in a damaged map whose runs are out of order.
        if order.is_upward {
            let y = rest.last()?.y;
            (rest, row) = rest.split_at(rest.partition_point(|run| run.y < y).min(rest.len() - 1));
        } else {
            let y = rest.first()?.y;
            (row, rest) = rest.split_at(rest.partition_point(|run| run.y <= y).max(1));
        }
        let row = &row[row.partition_point(|run| ends(run.x.get(), run.cells.count.get()).1 < left)..];
        Some(&row[..row.partition_point(|run| i64::from(run.x.get()) <= right)])
    })
}

/// The column, the row and the look's number of each of a row's cells in the area.
pub(super) fn cells<'a>(
    payload: Payload<'a>,
    row: &'a [Run],
    area: Area,
    order: Order,
) -> impl Iterator<Item = (i32, i32, u32)> + Clone {
    let (left, right) = ends(area.x, area.width);
    directed(row.iter(), order).flat_map(move |run| {
        let (cells, x, y): (&[U32], _, _) = (payload.items(run.cells), run.x.get(), run.y.get());
        let within = |column: i64| (column - i64::from(x)).clamp(0, cells.len() as i64) as usize;
        directed(within(left)..within(right + 1), order)
            .map(move |at| (x.wrapping_add(at as i32), y, cells[at].get()))
    })
}

/// As [`cells`], for a whole plane of an isometric map: by rows of the screen, each from left to right.
pub(super) fn diagonals<'a>(
    payload: Payload<'a>,
    runs: &'a [Run],
    area: Area,
) -> impl Iterator<Item = (i32, i32, u32)> + Clone {
    let ((left, right), upward) = (ends(area.x, area.width), Order { is_leftward: false, is_upward: true });
    // Each row's first cell whose column and row add up to this or more.
    let from_sum = move |sum: i64, area: Area| {
        rows(runs, area, upward).filter_map(move |row| {
            let y = row.first()?.y.get();
            let x = left.max(sum - i64::from(y));
            let run = row.get(row.partition_point(|run| ends(run.x.get(), run.cells.count.get()).1 < x))?;
            let x = x.max(run.x.get().into());
            let cell =
                payload.items::<U32>(run.cells).get(usize::try_from(x - i64::from(run.x.get())).ok()?)?;
            (x <= right).then_some((x + i64::from(y), (x as i32, y, cell.get())))
        })
    };
    // No cell lies outside these columns, so each sum needs only some rows.
    let in_view = || rows(runs, area, upward).flatten().map(|run| ends(run.x.get(), run.cells.count.get()));
    let leftmost = in_view().map(|(first, _)| first).min().unwrap_or(0).max(left);
    let rightmost = in_view().map(|(_, last)| last).max().unwrap_or(0).min(right);
    let (top, bottom) = ends(area.y, area.height);
    let with_sum = move |sum: i64| {
        let (first, last) = (top.max(sum - rightmost), bottom.min(sum - leftmost));
        let height = (last - first + 1).clamp(0, u32::MAX.into()) as u32;
        from_sum(sum, Area { y: first as i32, height, ..area }).filter(move |(own, _)| *own == sum)
    };
    let least_from = move |sum: i64| from_sum(sum, area).map(|(sum, _)| sum).min();
    let next = move |sum: &i64| with_sum(sum + 1).map(|(sum, _)| sum).next().or_else(|| least_from(sum + 1));
    std::iter::successors(least_from(i64::MIN / 2), next).flat_map(with_sum).map(|(_, cell)| cell)
}

fn directed<I: DoubleEndedIterator + Clone>(
    mut items: I,
    order: Order,
) -> impl Iterator<Item = I::Item> + Clone {
    std::iter::from_fn(move || if order.is_leftward { items.next_back() } else { items.next() })
}

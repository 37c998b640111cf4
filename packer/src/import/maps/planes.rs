//! Stores a layer's tiles as runs of cells, in planes that each have at most one tile in a cell.

use std::collections::HashMap;

use pack_runtime::format::map::Run;
use pack_runtime::format::{Span, U32};

use super::draft::Draft;

/// A gap of more empty cells than this takes more room than starting another run.
const LONGEST_GAP: usize = 8;

/// A tile that may lie on others.
pub struct Stamp {
    pub cell: [i32; 2],
    pub look: u32,
    /// Its top left pixel, but for a shift that all of a layer's tiles share.
    pub corner: [i64; 2],
}

/// Adds the runs of one row of cells, each 0 or a look's number.
pub fn add_row(draft: &mut Draft, runs: &mut Vec<Run>, [x, y]: [i32; 2], row: &[U32]) {
    let mut end = 0;
    while let Some(gap) = row[end..].iter().position(|&cell| cell != 0) {
        let start = end + gap;
        end = start + 1;
        while let Some(gap) = row[end..].iter().take(LONGEST_GAP + 1).position(|&cell| cell != 0) {
            end += gap + 1;
        }
        let own @ [left, .., right, _] = [x + start as i32, y, x + end as i32, y + 1];
        let all = draft.filled.unwrap_or(own);
        draft.filled = Some([all[0].min(left), all[1].min(y), all[2].max(right), all[3].max(y + 1)]);
        runs.push(Run { y: y.into(), x: left.into(), cells: draft.parts.items(&row[start..end]) });
    }
}

/// `None` if runs overlap.
pub fn single(draft: &mut Draft, mut runs: Vec<Run>) -> Option<Span> {
    runs.sort_unstable_by_key(|run| (run.y, run.x));
    let are_apart =
        runs.is_sorted_by(|a, b| (a.y, a.x.get() + a.cells.count.get() as i32) <= (b.y, b.x.get()));
    let plane = draft.parts.items(&runs);
    are_apart.then(|| draft.parts.items(&[plane]))
}

/// Takes square tiles in drawing order. Drawing each plane in turn, row by row, then gives the same picture.
pub fn stacked(draft: &mut Draft, stamps: &[Stamp], tile_side: u16, cell_side: u16) -> Span {
    let square = i64::from(tile_side.max(cell_side));
    // For each square, the plane, row and column of the last tile that touches it.
    let mut tops: HashMap<[i64; 2], (usize, i32, i32)> = HashMap::new();
    let mut placed = Vec::with_capacity(stamps.len());
    for &Stamp { cell: [x, y], look, corner } in stamps {
        // A whole square, so that two tiles in one cell always share one.
        let [columns, rows] =
            corner.map(|start| start.div_euclid(square)..=(start + square - 1).div_euclid(square));
        let squares = rows.flat_map(|row| columns.clone().map(move |column| [column, row]));
        let below = squares.clone().filter_map(|square| tops.get(&square));
        let plane = below
            .map(|&(plane, row, column)| plane + usize::from((row, column) >= (y, x)))
            .max()
            .unwrap_or(0);
        tops.extend(squares.map(|square| (square, (plane, y, x))));
        placed.push((plane, y, x, look));
    }
    placed.sort_unstable();
    let mut planes = Vec::new();
    for plane in placed.chunk_by(|a, b| a.0 == b.0) {
        let mut runs = Vec::new();
        for run in plane.chunk_by(|a, b| (a.1, a.2 + 1) == (b.1, b.2)) {
            let cells: Vec<U32> = run.iter().map(|tile| tile.3.into()).collect();
            add_row(draft, &mut runs, [run[0].2, run[0].1], &cells);
        }
        planes.push(draft.parts.items(&runs));
    }
    draft.parts.items(&planes)
}

//! Tells a collection's grids from the text round them.

use super::line::{BOXES, PLAYERS, Shape, intruder, shape};
use super::run_length::{expand, too_large};
use crate::limits::{MAX_SIDE, MAX_SOKOBAN_CELLS, MAX_SOKOBAN_ROWS};
use crate::text::Piece;
use crate::{Diagnostic, Span};

/// Grids, and the lines before, between and after them: one more gap than there are grids.
pub(super) struct Layout<'a> {
    pub grids: Vec<Vec<Row>>,
    pub gaps: Vec<Vec<&'a str>>,
}

pub(super) struct Row {
    /// Expanded, with floor as spaces and no trailing blanks.
    pub cells: Vec<u8>,
    pub line: Span,
    /// A character that has no place in a grid.
    pub intruder: Option<(Span, char)>,
}

/// What the rest of the file may still expand to.
struct Budget {
    cells: usize,
    rows: usize,
}

pub(super) fn read(text: &str) -> Result<Layout<'_>, Diagnostic> {
    let lines = without_comment_blocks(text);
    let mut layout = Layout { grids: Vec::new(), gaps: vec![Vec::new()] };
    let mut budget = Budget { cells: MAX_SOKOBAN_CELLS, rows: MAX_SOKOBAN_ROWS };
    for run in lines.chunk_by(|a, b| (a.1 == Shape::Text) == (b.1 == Shape::Text)) {
        // A rule between two levels leaves a player on each side of it.
        let parts = || run.chunk_by(|a, b| (a.1 == Shape::Floor) == (b.1 == Shape::Floor));
        if parts().filter(|part| holds(part, PLAYERS)).count() > 1 {
            parts().try_for_each(|part| layout.add(part, &mut budget))?;
        } else {
            layout.add(run, &mut budget)?;
        }
    }
    Ok(layout)
}

impl<'a> Layout<'a> {
    fn add(&mut self, run: &[(Piece<'a>, Shape)], budget: &mut Budget) -> Result<(), Diagnostic> {
        let first = run.iter().position(|line| line.1 != Shape::Floor).unwrap_or(0);
        let run = &run[first..run.iter().rposition(|line| line.1 != Shape::Floor).map_or(0, |last| last + 1)];
        if !is_grid(run) {
            self.gaps
                .last_mut()
                .into_iter()
                .for_each(|gap| gap.extend(run.iter().map(|line| line.0.trim().text)));
            return Ok(());
        }
        let mut rows = Vec::new();
        for (line, _) in run {
            let line = line.without_comment();
            let intruder = intruder(line);
            let cells = if intruder.is_some() { Ok(Vec::new()) } else { expand(line.text) };
            let cells = cells.map_err(|error| error.at(line.span()))?;
            let too_much = || super::too_much().at(line.span());
            budget.cells = budget.cells.checked_sub(cells.len()).ok_or_else(too_much)?;
            for cells in cells.strip_suffix(b"|").unwrap_or(&cells).split(|&cell| cell == b'|') {
                let cells = cells.trim_ascii_end().to_vec();
                if cells.len() > MAX_SIDE || rows.len() == MAX_SIDE {
                    return Err(too_large().at(line.span()));
                }
                budget.rows = budget.rows.checked_sub(1).ok_or_else(too_much)?;
                rows.push(Row { cells, line: line.span(), intruder: intruder.clone() });
            }
        }
        // A `|` too many leaves an empty row at the top or the bottom, which would change the level's id.
        let is_drawn = |row: &Row| !row.cells.is_empty() || row.intruder.is_some();
        rows.truncate(rows.iter().rposition(is_drawn).map_or(0, |last| last + 1));
        rows.drain(..rows.iter().position(is_drawn).unwrap_or(0));
        self.grids.push(rows);
        self.gaps.push(Vec::new());
        Ok(())
    }
}

/// Banners and rules are drawn with the same characters, but have nothing to play with.
fn is_grid(run: &[(Piece, Shape)]) -> bool {
    let rows = || run.iter().map(|(line, shape)| (line.without_comment(), *shape));
    let has_pieces = |row: Piece| row.text.contains(['@', '+', '$', '*', '.']);
    let is_one_row = run.len() == 1 && !holds(run, &['|']);
    let is_playable = holds(run, PLAYERS) && holds(run, BOXES);
    let is_clean = rows().all(|(row, _)| intruder(row).is_none());
    let has_walls = rows().filter(|(row, _)| row.text.contains('#')).count() > 1;
    is_playable && is_clean
        || has_walls && (is_playable || holds(run, &['@', '$']))
        || !is_one_row && rows().any(|(row, shape)| shape == Shape::Walled && has_pieces(row))
}

fn holds(run: &[(Piece, Shape)], pieces: &[char]) -> bool {
    let mut rows = run.iter().filter(|line| line.1 != Shape::Text).map(|line| line.0.without_comment());
    // Letters are pieces only where there are no others, or any word in a banner would be a level.
    rows.any(|row| {
        row.text.contains(|c: char| pieces.contains(&c) && !c.is_alphabetic())
            || row.text.contains(pieces) && intruder(row).is_none()
    })
}

/// `Comment:` opens a block only if a `Comment-End:` closes it.
fn without_comment_blocks(text: &str) -> Vec<(Piece<'_>, Shape)> {
    let (mut lines, mut block_start) = (Vec::new(), None);
    for line in Piece::whole(text).lines() {
        let line = line.split_at(line.text.len() - line.text.trim_start_matches('\u{feff}').len()).1;
        let key = line.text.split(':').next().unwrap_or_default();
        let is_key = |names: &[&str]| names.iter().any(|name| key.trim().eq_ignore_ascii_case(name));
        if is_key(&["comment-end", "comment_end", "comment end"]) {
            lines.truncate(block_start.take().unwrap_or(lines.len()));
            lines.push((line.split_at(0).0, Shape::Text));
            continue;
        }
        if is_key(&["comment"]) {
            block_start = Some(lines.len());
        }
        lines.push((line, shape(line)));
    }
    lines
}

//! Tells a collection's grids from the text round them.

use super::run_length::{expand, too_large};
use crate::limits::{MAX_SIDE, MAX_SOKOBAN_CELLS};
use crate::text::{Piece, is_blank};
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

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// A row, wherever it stands.
    Walled,
    /// A row if it touches one: it has no wall, or has a typing mistake between walls.
    Doubtful,
    /// Only `-` and `_`: an empty row inside a grid, or else a rule between levels.
    Floor,
    Text,
}

pub(super) fn read(text: &str) -> Result<Layout<'_>, Diagnostic> {
    let lines = without_comment_blocks(text);
    let mut layout = Layout { grids: Vec::new(), gaps: vec![Vec::new()] };
    let mut budget = MAX_SOKOBAN_CELLS;
    for run in lines.chunk_by(|a, b| (a.1 == Shape::Text) == (b.1 == Shape::Text)) {
        // A rule between two levels leaves a player on each side of it.
        let parts = || run.chunk_by(|a, b| (a.1 == Shape::Floor) == (b.1 == Shape::Floor));
        if parts().filter(|part| holds(part, &['@', '+'])).count() > 1 {
            parts().try_for_each(|part| layout.add(part, &mut budget))?;
        } else {
            layout.add(run, &mut budget)?;
        }
    }
    Ok(layout)
}

impl<'a> Layout<'a> {
    fn add(&mut self, run: &[(Piece<'a>, Shape)], budget: &mut usize) -> Result<(), Diagnostic> {
        let first = run.iter().position(|line| line.1 != Shape::Floor).unwrap_or(0);
        let run = &run[first..run.iter().rposition(|line| line.1 != Shape::Floor).map_or(0, |last| last + 1)];
        let walled = run.iter().filter(|line| line.1 == Shape::Walled);
        // Banners of `#` have walls too, but nothing to play with.
        let has_pieces =
            walled.clone().any(|line| line.0.without_comment().text.contains(['@', '+', '$', '*', '.']));
        let has_player = run.len() > 2 && walled.count() > 1 && holds(run, &['$']) && holds(run, &['@', '+']);
        let is_all_boxes = run.iter().all(|line| line.1 == Shape::Doubtful && intruder(line.0).is_none())
            && holds(run, &['@', '+'])
            && holds(run, &['$', '*']);
        if !has_pieces && !has_player && !is_all_boxes {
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
            *budget = budget.checked_sub(cells.len()).ok_or_else(|| super::too_much().at(line.span()))?;
            for cells in cells.strip_suffix(b"|").unwrap_or(&cells).split(|&cell| cell == b'|') {
                let cells = cells.trim_ascii_end().to_vec();
                if cells.len() > MAX_SIDE || rows.len() == MAX_SIDE {
                    return Err(too_large().at(line.span()));
                }
                rows.push(Row { cells, line: line.span(), intruder: intruder.clone() });
            }
        }
        self.grids.push(rows);
        self.gaps.push(Vec::new());
        Ok(())
    }
}

fn holds(run: &[(Piece, Shape)], pieces: &[char]) -> bool {
    run.iter().any(|line| line.0.without_comment().text.contains(pieces))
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

fn shape(line: Piece) -> Shape {
    let line = line.without_comment();
    let text = line.trim().text;
    let is_clean = intruder(line).is_none() && !text.ends_with(|c: char| c.is_ascii_digit());
    let is_prose = || text.contains(" #") && text.chars().filter(|c| c.is_alphabetic()).count() > 2;
    match text {
        "" => Shape::Text,
        _ if is_clean && text.contains('#') && !text.starts_with('(') => Shape::Walled,
        _ if is_clean && text.contains(['#', '@', '+', '$', '*', '.']) && !is_numbering(text) => {
            Shape::Doubtful
        }
        _ if text.chars().all(|c| matches!(c, '-' | '_' | ' ')) => Shape::Floor,
        _ if text.len() > 2 && text.starts_with('#') && text.ends_with('#') && !is_prose() => Shape::Doubtful,
        _ => Shape::Text,
    }
}

/// A title such as `12.`, which would otherwise read as a run of goals.
fn is_numbering(text: &str) -> bool {
    text.strip_suffix('.').is_some_and(|number| number.parse::<u32>().is_ok())
}

fn intruder(line: Piece) -> Option<(Span, char)> {
    let belongs = |c: char| c.is_ascii_digit() || "#@+$*.-_|()".contains(c) || is_blank(c) && c != '\t';
    let (at, c) = line.text.char_indices().find(|&(_, c)| !belongs(c))?;
    Some((line.start + at..line.start + at + c.len_utf8(), c))
}

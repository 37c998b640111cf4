//! `rope:` lines.

use std::collections::{HashMap, HashSet};

use super::grid::Cells;
use crate::cursor::Cursor;
use crate::limits::MAX_DIAGNOSTICS;
use crate::text::{Piece, composed};
use crate::{Cell, Diagnostic, Level, Parsed, Rules, Span};

struct Board<'a> {
    level: &'a Level,
    named: HashMap<&'a str, Cell>,
    rolls: HashSet<Cell>,
    rope_cells: HashSet<Cell>,
}

pub(super) fn read_all(lines: &[Piece], level: &Level, cells: &Cells, parsed: &mut Parsed) -> Vec<Vec<Cell>> {
    let cells_of =
        |kind| level.entities.iter().filter(move |entity| entity.kind == kind).map(|entity| entity.cell);
    let named =
        level.entities.iter().filter_map(|entity| Some((entity.id.as_deref()?, entity.cell))).collect();
    let board =
        Board { level, named, rolls: cells_of("roll").collect(), rope_cells: cells_of("rope").collect() };
    let mut ropes = Vec::new();
    for &line in lines {
        match board.chain(line) {
            Ok(rope) => ropes.push(rope),
            Err(_) if parsed.is_full() => break,
            Err(error) => parsed.report(error),
        }
    }
    if ropes.len() == lines.len() && level.rules == Rules::Slide {
        let chained: HashSet<&Cell> = ropes.iter().flatten().collect();
        for cell in cells_of("rope").filter(|cell| !chained.contains(cell)).take(MAX_DIAGNOSTICS) {
            parsed.report(
                Diagnostic::error(format!("the rope cell at {cell} is in no `rope:` line"))
                    .at(cells.span(cell))
                    .help("list the rope from end to end, as in `rope: 0,1 1,1 2,1`"),
            );
        }
    }
    ropes
}

impl Board<'_> {
    fn chain(&self, line: Piece) -> Result<Vec<Cell>, Diagnostic> {
        let mut cursor = Cursor::new(line);
        let mut points = Vec::new();
        while !cursor.is_done() {
            points.push(self.point(&mut cursor)?);
        }
        if points.len() < 2 {
            let error = Diagnostic::error("a rope needs two ends").at(line.span());
            return Err(error.help("list it from end to end, as in `rope: 0,1 1,1 2,1`"));
        }
        let mut seen = HashSet::new();
        for (at, (cell, span)) in points.iter().enumerate() {
            let fail = |message: String, help| Err(Diagnostic::error(message).at(span.clone()).help(help));
            let last = points[at.saturating_sub(1)].0;
            let is_end = at == 0 || at + 1 == points.len();
            if !seen.insert(cell) {
                return fail(format!("this rope passes through {cell} twice"), "list each cell once");
            } else if last.x.abs_diff(cell.x) > 1 || last.y.abs_diff(cell.y) > 1 {
                let help = "list every cell of the rope in order; diagonal steps are allowed";
                return fail(format!("this rope jumps from {last} to {cell}"), help);
            } else if self.level.rules != Rules::Slide {
                // To another game, a rope is any chain of cells.
            } else if is_end
                && !self.rolls.contains(cell)
                && self.level.grid.tile(cell.x, cell.y) != Some("wall")
            {
                return fail(format!("this rope ends at {cell}, which is not a wall or a roll"), POSITIONS);
            } else if !is_end && !self.rope_cells.contains(cell) {
                return fail(
                    format!("this rope runs through {cell}, which is not a rope cell (`r`)"),
                    POSITIONS,
                );
            }
        }
        Ok(points.into_iter().map(|(cell, _)| cell).collect())
    }

    fn point(&self, cursor: &mut Cursor) -> Result<(Cell, Span), Diagnostic> {
        let (word, mut span) = cursor.string(|c| c == ',')?;
        if !cursor.eat(',') {
            return self.named.get(&*composed(&word)).map(|&cell| (cell, span.clone())).ok_or_else(|| {
                let mut ids: Vec<&str> = self.named.keys().copied().collect();
                ids.sort_unstable();
                Diagnostic::error(format!("`{word}` in this rope is neither a position nor an entity's id"))
                    .at(span)
                    .help(POSITIONS)
                    .suggest(&word, ids)
            });
        }
        let row = cursor.until(|_, _| false);
        span.end = row.span().end;
        let grid = &self.level.grid;
        let message = match (word.parse(), row.text.parse()) {
            (Ok(x), Ok(y)) if grid.tile(x, y).is_some() => return Ok((Cell { x, y }, span)),
            (Ok(_), Ok(_)) => {
                format!("this point of the rope is off the {}×{} grid", grid.width(), grid.height())
            }
            _ => "this point of the rope is not a position".to_owned(),
        };
        Err(Diagnostic::error(message).at(span).help(POSITIONS))
    }
}

const POSITIONS: &str =
    "a position is `column,row`, counted from 0 at the top left, with spaces between positions";

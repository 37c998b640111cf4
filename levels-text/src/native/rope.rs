//! `rope:` lines.

use std::collections::{HashMap, HashSet};

use crate::cursor::Cursor;
use crate::text::{Piece, composed};
use crate::{Cell, Diagnostic, Level, Parsed, Span};

struct Board<'a> {
    level: &'a Level,
    named: HashMap<&'a str, Cell>,
}

/// Each rope's cells, and where each is written.
pub(super) fn read_all(
    lines: &[Piece],
    level: &Level,
    parsed: &mut Parsed,
) -> (Vec<Vec<Cell>>, Vec<Vec<Span>>) {
    let named =
        level.entities.iter().filter_map(|entity| Some((entity.id.as_deref()?, entity.cell))).collect();
    let board = Board { level, named };
    let mut ropes = Vec::new();
    for &line in lines {
        match board.chain(line) {
            Ok(rope) => ropes.push(rope),
            Err(_) if parsed.is_full() => break,
            Err(error) => parsed.report(error),
        }
    }
    ropes.into_iter().unzip()
}

impl Board<'_> {
    fn chain(&self, line: Piece) -> Result<(Vec<Cell>, Vec<Span>), Diagnostic> {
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
            if !seen.insert(cell) {
                return fail(format!("this rope passes through {cell} twice"), "list each cell once");
            } else if last.x.abs_diff(cell.x) > 1 || last.y.abs_diff(cell.y) > 1 {
                let help = "list every cell of the rope in order; diagonal steps are allowed";
                return fail(format!("this rope jumps from {last} to {cell}"), help);
            }
        }
        Ok(points.into_iter().unzip())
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

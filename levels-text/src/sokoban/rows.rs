//! A grid's lines to its rows of cells, within the limits.

use super::line::intruder;
use super::run_length::{expand, too_large};
use crate::limits::{MAX_ENTITIES, MAX_SIDE, MAX_SOKOBAN_CELLS, MAX_SOKOBAN_ROWS};
use crate::text::Piece;
use crate::{Diagnostic, Span};

pub(super) struct Row {
    /// Expanded, with floor as spaces and no trailing blanks.
    pub cells: Vec<u8>,
    pub line: Span,
    /// A character that has no place in a grid.
    pub intruder: Option<(Span, char)>,
}

pub(super) fn width(rows: &[Row]) -> usize {
    rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
}

/// Reads all the grids of one file, since the limits are on their sum.
#[derive(Default)]
pub(super) struct GridReader {
    rows: Vec<Row>,
    expanded_cells: usize,
    squared_cells: usize,
    row_count: usize,
    entities: usize,
}

impl GridReader {
    /// Adds a line to the grid in hand. It is `text` that is read, and `source` is how the file spells it.
    pub fn add_line(&mut self, text: &str, source: Piece) -> Result<(), Diagnostic> {
        let line = source.span();
        let mut intruder = intruder(Piece { text, ..source });
        if let Some((span, _)) = &mut intruder
            && text != source.text
        {
            *span = line.clone();
        }
        let cells = match intruder {
            Some(_) => Vec::new(),
            None => expand(text).map_err(|error| error.at(line.clone()))?,
        };
        self.expanded_cells += cells.len();
        for cells in cells.strip_suffix(b"|").unwrap_or(&cells).split(|&cell| cell == b'|') {
            let cells = cells.trim_ascii_end();
            if cells.len() > MAX_SIDE || self.rows.len() == MAX_SIDE {
                return Err(too_large().at(line));
            }
            self.row_count += 1;
            self.check_limits(&line)?;
            self.rows.push(Row { cells: cells.to_vec(), line: line.clone(), intruder: intruder.clone() });
        }
        Ok(())
    }

    /// Ends the grid in hand, and gives its rows. There are none if nothing was drawn.
    pub fn take_grid(&mut self) -> Result<Vec<Row>, Diagnostic> {
        // A `|` too many leaves an empty row at the top or the bottom, which would change the level's id.
        let is_drawn = |row: &Row| !row.cells.is_empty() || row.intruder.is_some();
        self.rows.truncate(self.rows.iter().rposition(is_drawn).map_or(0, |last| last + 1));
        let rows: Vec<Row> = self.rows.drain(..).skip_while(|row| !is_drawn(row)).collect();

        self.squared_cells += rows.len() * width(&rows);
        self.entities += rows.iter().flat_map(|row| &row.cells).filter(|cell| b"$*@+".contains(cell)).count();
        if let Some(first) = rows.first() {
            self.check_limits(&first.line)?;
        }
        Ok(rows)
    }

    fn check_limits(&self, line: &Span) -> Result<(), Diagnostic> {
        let cells = self.expanded_cells.max(self.squared_cells);
        if cells <= MAX_SOKOBAN_CELLS && self.row_count <= MAX_SOKOBAN_ROWS && self.entities <= MAX_ENTITIES {
            return Ok(());
        }
        let limits = format!("{MAX_SOKOBAN_CELLS} cells, {MAX_SOKOBAN_ROWS} rows or {MAX_ENTITIES} boxes");
        Err(Diagnostic::error(format!("this file has more than the limit of {limits}"))
            .at(line.clone())
            .help("split it into several files"))
    }
}

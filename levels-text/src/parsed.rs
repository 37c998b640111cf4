use crate::limits::MAX_DIAGNOSTICS;
use crate::text::{Piece, is_blank};
use crate::{Cell, Diagnostic, Level, Reference, Span};

/// What one file holds.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[must_use = "it may hold errors"]
pub struct Parsed {
    /// The levels whose grids, entities and ropes could be read, in the file's order.
    pub levels: Vec<ParsedLevel>,
    /// Every mistake found. If any is an error, the levels serve only for further checks.
    pub diagnostics: Vec<Diagnostic>,
}

/// A level and where its parts are in the text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParsedLevel {
    /// The level.
    pub level: Level,
    /// Its places.
    pub places: Places,
    /// Which of the file's levels it is, from 1, counting those that could not be read.
    pub number: usize,
    /// Whether one of its lines has an error, so that it serves only for further checks.
    pub has_errors: bool,
    /// The levels and assets that it names.
    pub references: Vec<Reference>,
    /// What to add to an error from its rules, if nobody has named those and it doesn't seem to be for them.
    pub doubt: Option<String>,
    /// The lines of its own legend that it uses, for [`native::write_with_legends`](crate::native::write_with_legends).
    pub legend: String,
}

/// Where a level's parts are in the text, so that later checks can point at them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Places {
    /// The id in its `[level]` header, if it has one.
    pub header: Option<Span>,
    /// Each of its former ids.
    pub former_ids: Vec<Span>,
    /// Its `par`.
    pub par: Option<Span>,
    /// Its `solution`.
    pub solution: Option<Span>,
    /// Each row of its grid.
    pub rows: Vec<Span>,
    /// Each cell of each rope, in its `rope:` line.
    pub ropes: Vec<Vec<Span>>,
    /// The word `par`, even if no value follows it.
    pub par_key: Option<Span>,
    /// The word `solution`, even if no value follows it.
    pub solution_key: Option<Span>,
    /// The word `grid`.
    pub grid_key: Option<Span>,
    pub(crate) has_space_cells: bool,
}

impl ParsedLevel {
    pub(crate) fn new(level: Level, places: Places, number: usize) -> Self {
        Self {
            level,
            places,
            number,
            has_errors: false,
            references: Vec::new(),
            doubt: None,
            legend: String::new(),
        }
    }
}

impl Parsed {
    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub(crate) fn failure(diagnostic: Diagnostic) -> Self {
        Self { levels: Vec::new(), diagnostics: vec![diagnostic] }
    }

    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        match self.diagnostics.len() {
            ..MAX_DIAGNOSTICS => self.diagnostics.push(diagnostic),
            MAX_DIAGNOSTICS => self.diagnostics.push(
                Diagnostic::error(format!("stopped after {MAX_DIAGNOSTICS} mistakes"))
                    .help("mend these and try again"),
            ),
            _ => {}
        }
    }

    /// Warnings alone must never reach the limit, which is an error.
    pub(crate) fn has_room_for_warnings(&self) -> bool {
        self.diagnostics.len() < MAX_DIAGNOSTICS / 10
    }

    pub(crate) fn is_full(&self) -> bool {
        self.diagnostics.len() > MAX_DIAGNOSTICS
    }
}

impl Places {
    /// The place that stands for the whole level: its header, or else its first row.
    pub fn level(&self) -> Option<Span> {
        self.header.clone().or_else(|| self.rows.first().cloned())
    }

    /// The character of a cell in a native level, given the text that was parsed.
    pub fn cell(&self, text: &str, cell: Cell) -> Option<Span> {
        let span = self.rows.get(usize::from(cell.y))?;
        let row = Piece { text: text.get(span.clone())?, start: span.start };
        let mut cells = row.cells().filter(|&(_, c)| self.has_space_cells || !is_blank(c));
        cells.nth(cell.x.into()).map(|(span, _)| span)
    }
}

//! Turns a level's rows into one symbol per cell.

use std::collections::BTreeMap;

use super::plain;
use super::section::Legend;
use crate::dialect::SIGNS;
use crate::limits::{MAX_SIDE, MAX_TILE_NAMES};
use crate::symbol::{self, Symbol};
use crate::text::{Piece, is_blank};
use crate::{Cell, Diagnostic, Dialect, Grid, Parsed, Span};

/// What the spaces in a level's rows are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spacing {
    Ignored,
    /// Cells. Editors drop those at a line's end, so each row is filled out to this width.
    Cells {
        width: usize,
    },
}

impl Spacing {
    pub fn cells<'a>(self, row: Piece<'a>) -> impl Iterator<Item = (Span, char)> + use<'a> {
        let width = if let Self::Cells { width } = self { width } else { 0 };
        let typed = row.cells().filter(move |&(_, c)| self != Self::Ignored || !is_blank(c));
        let typed = typed.map(|(span, c)| (span, if is_blank(c) { ' ' } else { c }));
        let missing = if width > 0 { width.saturating_sub(row.cells().count()) } else { 0 };
        typed.chain(std::iter::repeat_n((row.span().end..row.span().end, ' '), missing))
    }
}

pub(super) struct Cells<'a> {
    rows: &'a [Piece<'a>],
    pub spacing: Spacing,
    width: usize,
    symbols: Vec<(char, &'a Symbol)>,
}

/// `None` if anything is wrong, in which case it has been reported.
pub(super) fn read<'a>(
    rows: &'a [Piece<'a>],
    spacing: Spacing,
    legend: &'a Legend,
    dialect: &'a Dialect,
    parsed: &mut Parsed,
) -> Option<Cells<'a>> {
    let widths: Vec<usize> = rows.iter().map(|row| spacing.cells(*row).count()).collect();
    if let Some((row, _)) = rows.iter().zip(&widths).find(|(_, width)| **width > MAX_SIDE) {
        parsed.report(too_large("wide", spacing.cells(*row).nth(MAX_SIDE)?.0));
        return None;
    }
    if let Some(row) = rows.get(MAX_SIDE) {
        parsed.report(too_large("high", row.span()));
        return None;
    }
    let is_defined = |c| legend.contains_key(&c) || dialect.legend.contains_key(&c);
    let marks = || rows.iter().flat_map(|row| row.marks()).map(|(_, c)| c);
    if dialect.notation().is_some()
        && marks().all(|c| "#@+$*.-_".contains(c))
        && marks().any(|c| "@+".contains(c) && !is_defined(c))
        && marks().any(|c| "$*".contains(c))
    {
        parsed.report(super::sokoban_error(rows.first()?.span()));
        return None;
    }

    // One error for a sentence, and not one for each of its letters.
    let is_stray =
        |row: Piece| is_sentence(row, is_defined) || spacing != Spacing::Ignored && plain::is_sentence(row);
    let sentences: Vec<_> = rows.iter().filter(|row| is_stray(**row)).collect();
    for row in &sentences {
        let help = "a comment starts with `;`, and a new level with a header such as `[level two]`";
        parsed.report(Diagnostic::error("this line is not a row of the grid").at(row.span()).help(help));
    }
    if !sentences.is_empty() {
        return None;
    }

    let width = usual_width(&widths)?;
    let mut symbols = Vec::with_capacity(widths.iter().sum());
    for (number, (row, &row_width)) in (1..).zip(rows.iter().zip(&widths)) {
        if row_width != width {
            parsed.report(ragged(rows, *row, number, row_width, width));
        }
        let mut unknown = Vec::new();
        for (span, c) in spacing.cells(*row) {
            match legend
                .get(&c)
                .map(|(symbol, _)| symbol.as_ref())
                .or_else(|| dialect.legend.get(&c).map(Some))
            {
                Some(symbol) => symbols.extend(symbol.map(|symbol| (c, symbol))),
                None if unknown.contains(&c) || parsed.is_full() => {}
                None => {
                    unknown.push(c);
                    parsed.report(unknown_character(c, span, is_defined, dialect));
                }
            }
        }
    }
    let is_whole = widths.iter().all(|&it| it == width) && symbols.len() == width * rows.len();
    if is_whole
        && spacing == Spacing::Ignored
        && parsed.has_room_for_warnings()
        && let Some(row) = rows.iter().find(|row| has_uneven_gaps(**row))
    {
        parsed.report(collapsed(*row, width));
    }
    is_whole.then_some(Cells { rows, spacing, width, symbols })
}

impl<'a> Cells<'a> {
    pub fn iter(&self) -> impl Iterator<Item = (Cell, char, &'a Symbol)> {
        let cell = |at: usize| Cell { x: (at % self.width) as u16, y: (at / self.width) as u16 };
        self.symbols.iter().enumerate().map(move |(at, &(c, symbol))| (cell(at), c, symbol))
    }

    pub fn size(&self) -> (usize, usize) {
        (self.width, self.rows.len())
    }

    pub fn span(&self, cell: Cell) -> Span {
        let mark =
            self.rows.get(usize::from(cell.y)).and_then(|row| self.spacing.cells(*row).nth(cell.x.into()));
        mark.map_or(0..0, |(span, _)| span)
    }

    pub fn grid(&self, parsed: &mut Parsed) -> Option<Grid> {
        let grid = Grid::new(
            self.width,
            self.rows.len(),
            self.symbols.iter().map(|(_, symbol)| symbol.tile.as_str()),
        );
        if grid.is_none() {
            let error = Diagnostic::error(format!(
                "this grid has more than the limit of {MAX_TILE_NAMES} different tiles"
            ));
            parsed.report(error.at(self.rows.first()?.span()).help("make some of them entities"));
        }
        grid
    }
}

/// It has several words, and one of them has several letters that no legend defines.
fn is_sentence(row: Piece, is_defined: impl Fn(char) -> bool) -> bool {
    let is_word = |word: &str| word.chars().filter(|&c| c.is_alphabetic() && !is_defined(c)).count() > 2;
    let row = row.trim();
    row.text.contains(' ') && row.text.split(' ').any(is_word)
}

/// Spaces that set every cell apart are for the eye. Any others were likely meant as empty cells.
fn has_uneven_gaps(row: Piece) -> bool {
    let row = row.trim();
    let text = |span: Span| &row.text[span.start - row.start..span.end - row.start];
    let neighbours = row.marks().zip(row.marks().skip(1));
    let mut gaps = neighbours.map(|((left, _), (right, _))| {
        text(left.end..right.start).chars().filter(|c| c.is_whitespace()).count()
    });
    row.text.contains(char::is_whitespace) && gaps.next().is_some_and(|first| gaps.any(|gap| gap != first))
}

fn collapsed(row: Piece, width: usize) -> Diagnostic {
    let row = row.trim();
    let typed = row.text.chars().count();
    Diagnostic::warning(format!("spaces are not cells, so this row is {width} wide and not {typed}"))
        .at(row.span())
        .help("write a character such as `.` for each empty cell, or space the cells evenly")
}

/// The commonest width, and of equally common ones the earliest.
fn usual_width(widths: &[usize]) -> Option<usize> {
    let mut counts = BTreeMap::new();
    widths.iter().for_each(|width| *counts.entry(width).or_insert(0) += 1);
    widths.iter().rev().max_by_key(|width| counts[width]).copied()
}

fn too_large(direction: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("this grid is more than the limit of {MAX_SIDE} cells {direction}"))
        .at(span)
        .help("split it into several levels")
}

fn ragged(rows: &[Piece], row: Piece, number: usize, found: usize, usual: usize) -> Diagnostic {
    let has_spaces = |row: &Piece| row.trim().cells().count() != row.marks().count();
    let help = if has_spaces(&row) || rows.first().is_some_and(has_spaces) {
        "spaces and tabs within a row are ignored; write `.` for an empty cell, or in another game define `\" \"` in pack.toml"
    } else {
        "make every row of a grid the same width"
    };
    Diagnostic::error(format!("row {number} is {found} wide; the others are {usual}"))
        .at(row.trim().span())
        .help(help)
}

fn unknown_character(
    c: char,
    span: Span,
    is_defined: impl Fn(char) -> bool,
    dialect: &Dialect,
) -> Diagnostic {
    let shown = if c.is_ascii_graphic() { c.to_string() } else { c.escape_debug().to_string() };
    let example = dialect.tiles.iter().flatten().next().map_or("grass", String::as_str);
    let lookalike = match c {
        'l' | 'I' | '|' | '@' => Some('1'),
        ',' | ':' | '-' | '_' | '·' | '…' | '。' => Some('.'),
        _ => None,
    };
    let guesses = c.to_uppercase().chain(c.to_lowercase()).chain(lookalike);
    let help = match guesses.into_iter().find(|&guess| is_defined(guess)) {
        Some(guess) => format!("did you mean `{guess}`?"),
        None if dialect.notation().is_none() && SIGNS.contains(&c) => {
            "define it in pack.toml, under `[levels.legend]`".to_owned()
        }
        None if symbol::character(&shown).is_err() => "no legend can define it; use another".to_owned(),
        None => format!("say what it stands for above the grid, as in `{c} = {example}`"),
    };
    Diagnostic::error(format!("unknown character `{shown}` in the grid")).at(span).help(help)
}

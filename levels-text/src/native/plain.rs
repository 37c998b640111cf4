//! Another game's grids, which may hold spaces and the notation's own signs. A line is then a row unless it is
//! clearly something else.

use std::collections::BTreeSet;

use super::grid::Spacing;
use super::layers;
use crate::limits::MAX_SIDE;
use crate::symbol;
use crate::text::{Piece, is_blank};
use crate::{Diagnostic, Dialect};

/// Whether a trimmed line that starts with `[` is a header, even a misspelt one.
pub(super) fn is_header(line: Piece) -> bool {
    let inside = line.split_at(1).1.trim_start().text;
    let word = inside.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    word.eq_ignore_ascii_case("level") || is_word(word, 4) && line.without_comment().text.ends_with(']')
}

/// Whether what comes before a line's first `:` is meant as a key.
pub(super) fn is_key(name: Piece, is_in_grid: bool, dialect: &Dialect) -> bool {
    let is_name = name.text.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-' | ' '));
    let least_letters = if is_in_grid { 4 } else { 2 };
    super::keys::Key::from_name(name.text).is_some()
        || dialect.property(name.text).is_some()
        || layers::name_in(name).is_some()
        || is_name && name.text.split(['_', '-', ' ']).any(|part| is_word(part, least_letters))
}

/// Whether the two sides of a line's first `=` are meant as a character and its meaning.
pub(super) fn is_definition(left: Piece, right: Piece) -> bool {
    let is_spaced = left.text.ends_with(is_blank) && right.text.starts_with(is_blank);
    let is_name = |text: &str, least_length: usize| {
        text.starts_with(|c: char| c.is_alphabetic() || is_spaced && c.is_numeric())
            && text.chars().count() >= least_length
            && text.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'))
    };
    let mut parts = right.without_comment().text.split('+').map(str::trim);
    let tile = parts.next().unwrap_or_default();
    let names_tile = is_name(tile, if is_spaced { 1 } else { 2 }) || is_spaced && tile.starts_with('"');
    let names_kind = parts.any(|entity| is_name(entity.split(' ').next().unwrap_or_default(), 2));
    symbol::character(left.trim().text).is_ok() && (names_tile || names_kind)
}

/// Letters as a word has them, not as a run of tiles does.
fn is_word(text: &str, least_letters: usize) -> bool {
    let letters: BTreeSet<char> = text.chars().take(16).collect();
    letters.len() >= least_letters.min(3)
        && text.chars().count() >= least_letters
        && text.chars().all(char::is_alphabetic)
}

/// Whether a line reads as a title or a note.
pub(super) fn is_sentence(row: Piece) -> bool {
    let words = || row.text.split_whitespace();
    let is_prose = |word: &str| is_word(word, 4) && word.chars().skip(1).all(char::is_lowercase);
    row.trim().text.starts_with(char::is_alphabetic) && words().count() > 1 && words().any(is_prose)
}

fn width(row: Piece) -> usize {
    row.cells().take(MAX_SIDE + 1).count()
}

/// A `;` may start a comment only after a space or at the start of a line.
fn without_comment(row: Piece) -> Piece {
    let starts_comment = |&(at, _): &(usize, &str)| at == 0 || row.text[..at].ends_with(is_blank);
    let end = row.text.match_indices(';').find(starts_comment).map_or(row.text.len(), |(at, _)| at);
    row.split_at(end).0.trim_end()
}

/// Whether it is only spaces, or a comment unless it turns out to be as wide as the grid.
pub(super) fn is_doubtful(line: Piece) -> bool {
    without_comment(line).is_empty()
}

/// Takes the comments and the blank lines out of a grid's lines, which keep their indentation. What is as wide as the
/// grid is a row, whatever it holds.
pub(super) fn rows_of<'a>(lines: &[Piece<'a>]) -> Result<Vec<Piece<'a>>, Diagnostic> {
    let grid_width = lines.iter().map(|line| width(without_comment(*line))).max().unwrap_or(0);
    let (mut rows, mut blank_line) = (Vec::new(), None);
    for &line in lines.iter().filter(|_| grid_width > 0) {
        let row = match line.trim_end() {
            typed if typed.is_empty() && width(line) >= grid_width.max(3) => typed,
            typed if typed.is_empty() => {
                blank_line = blank_line.or(Some(line).filter(|_| !rows.is_empty()));
                continue;
            }
            typed if width(typed) == grid_width => typed,
            _ if is_doubtful(line) => continue,
            _ => without_comment(line),
        };
        if let Some(blank) = blank_line {
            let error = Diagnostic::error("this blank line is in the middle of a grid").at(blank.span());
            return Err(error.help("remove it or, for a row of spaces, type one for each cell"));
        }
        rows.push(row);
    }
    Ok(rows)
}

/// `is_space_a_tile` if a legend says so. With no legend they are cells too, unless they only indent the grid or
/// stand between all its cells.
pub(super) fn spacing(rows: &[Piece], is_space_a_tile: bool) -> Result<Spacing, Diagnostic> {
    if !is_space_a_tile && are_spaces_for_the_eye(rows) {
        return Ok(Spacing::Ignored);
    }
    if let Some((span, _)) = rows.iter().flat_map(|row| row.cells()).find(|&(_, c)| c == '\t') {
        let error =
            Diagnostic::error("spaces are cells in this grid, and a tab may stand for any number of them");
        return Err(error.at(span).help("type spaces in its place"));
    }
    Ok(Spacing::Cells { width: rows.iter().map(|row| width(*row)).max().unwrap_or(0).min(MAX_SIDE) })
}

fn are_spaces_for_the_eye(rows: &[Piece]) -> bool {
    let columns = |row: &Piece| -> Vec<usize> {
        let cells = row.cells().enumerate().take(4 * MAX_SIDE);
        cells.filter(|(_, (_, c))| !is_blank(*c)).map(|(column, _)| column).collect()
    };
    let has_step = |columns: &[usize], step| columns.windows(2).all(|pair| pair[1] - pair[0] == step);
    let first = rows.first().map(columns).unwrap_or_default();
    let is_only_indented = |row: Vec<usize>| row.first() == first.first() && has_step(&row, 1);
    rows.iter().map(columns).all(is_only_indented)
        || first.len() >= 3 && has_step(&first, 2) && rows.iter().all(|row| columns(row) == first)
}

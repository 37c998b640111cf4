//! Grids with no legend, in which each character is the tile of that name.
//!
//! Such a grid may hold the notation's own signs, so a line is a row unless it is clearly something else.

use std::collections::BTreeSet;

use super::layers;
use crate::limits::MAX_SIDE;
use crate::symbol;
use crate::text::{Piece, is_blank};
use crate::{Diagnostic, Dialect};

/// Whether a trimmed line that starts with `[` goes on with a word, as even a misspelt header does.
pub(super) fn is_header(line: Piece) -> bool {
    let inside = line.split_at(1).1.trim_start().text;
    is_word(inside.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default(), 3)
}

/// Whether what comes before a line's first `:` is meant as a key.
pub(super) fn is_key(name: Piece, is_in_grid: bool, dialect: &Dialect) -> bool {
    let is_name = || name.text.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-' | ' '));
    super::keys::Key::from_name(name.text).is_some()
        || dialect.property(name.text).is_some()
        || layers::name_in(name).is_some()
        || is_name()
            && name.text.split(['_', '-', ' ']).any(|part| is_word(part, if is_in_grid { 4 } else { 2 }))
}

/// Whether the two sides of a line's first `=` are meant as a character and its meaning.
pub(super) fn is_definition(left: Piece, right: Piece, is_in_grid: bool) -> bool {
    let is_spaced = left.text.ends_with(is_blank) && right.text.starts_with(is_blank);
    let tile = right.trim().text.split(|c: char| is_blank(c) || c == '+').next().unwrap_or_default();
    let names_something = is_word(tile.trim_end_matches(|c: char| !c.is_alphabetic()), 3)
        || right.text.split(" + ").skip(1).any(|kind| kind.starts_with(char::is_alphabetic));
    symbol::character(left.trim().text).is_ok() && (names_something || is_spaced && !is_in_grid)
}

/// Letters as a word has them, not as a run of tiles does.
fn is_word(text: &str, least_letters: usize) -> bool {
    let letters: BTreeSet<char> = text.chars().take(16).collect();
    letters.len() >= least_letters.min(3)
        && text.chars().count() >= least_letters
        && text.chars().all(char::is_alphabetic)
}

/// A `;` starts a comment only after a space.
pub(super) fn without_comment(row: Piece) -> Piece {
    let starts_comment = |&(at, _): &(usize, &str)| row.text[..at].ends_with(is_blank);
    let end = row.text.match_indices(';').find(starts_comment).map_or(row.text.len(), |(at, _)| at);
    row.split_at(end).0.trim_end()
}

/// Whether the spaces of these rows, which keep their indentation, are cells. They aren't if they only indent the
/// grid, or set all its cells apart alike.
pub(super) fn has_space_cells(rows: &[Piece]) -> bool {
    let columns = |row: &Piece| -> Vec<usize> {
        let cells = row.cells().enumerate().take(4 * MAX_SIDE);
        cells.filter(|(_, (_, c))| !is_blank(*c)).map(|(column, _)| column).collect()
    };
    let is_even = |columns: &[usize]| columns.windows(3).all(|it| it[1] - it[0] == it[2] - it[1]);
    let first = rows.first().map(columns).unwrap_or_default();
    let is_like_first = |columns: &[usize]| columns.iter().zip(&first).all(|(a, b)| a == b);
    let is_tight = first.windows(2).all(|pair| pair[1] - pair[0] == 1);
    // Rows with no spaces that differ in length are a slip, and spaced ones that do are a picture.
    let lines_up = |columns: &[usize]| is_like_first(columns) && (is_tight || columns.len() == first.len());
    !rows.iter().map(columns).all(|columns| is_even(&columns) && lines_up(&columns))
}

/// The error for a row that can't be one, in a grid whose spaces are cells.
pub(super) fn check_spaced_row(row: Piece) -> Result<(), Diagnostic> {
    if let Some((span, _)) = row.cells().find(|&(_, c)| c == '\t') {
        let error =
            Diagnostic::error("spaces are cells in this grid, and a tab may stand for any number of them");
        return Err(error.at(span).help("type spaces in its place"));
    }
    Ok(())
}

/// Whether a line reads as a title or a note.
pub(super) fn is_sentence(row: Piece) -> bool {
    let words = || row.text.split_whitespace();
    let is_prose = |word: &str| is_word(word, 4) && word.chars().skip(1).all(char::is_lowercase);
    words().count() > 1 && words().any(is_prose)
}

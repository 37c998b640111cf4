//! Tells a collection's grids from the text round them.
//!
//! Nothing is kept for a line that is not a row, so padding costs no memory.

use super::line::{BOXES, PLAYERS, Shape, intruder, lines, shape};
use super::rows::{GridReader, Row};
use crate::text::Piece;
use crate::{Diagnostic, Span};

/// Grids, and the text before, between and after them: one more gap than there are grids.
pub(super) struct Layout<'a> {
    pub grids: Vec<Vec<Row>>,
    pub gaps: Vec<Piece<'a>>,
}

pub(super) fn read(text: &str) -> Result<Layout<'_>, Diagnostic> {
    let piece = |span: Span| Piece { start: span.start, text: &text[span] };
    let mut layout = Layout { grids: Vec::new(), gaps: Vec::new() };
    let mut reader = GridReader::default();
    let mut gap = Piece::whole(text);
    let mut add = |run: Run| {
        if !run.is_grid() {
            return Ok(());
        }
        for line in lines(piece(run.span.clone())).map(Piece::without_comment) {
            reader.add_line(line.text, line)?;
        }
        layout.grids.push(reader.take_grid()?);
        layout.gaps.push(piece(gap.start..run.span.start));
        gap = piece(run.span.end..text.len()).after_line_ending();
        Ok(())
    };
    for run in runs(Piece::whole(text), |shape| shape == Shape::Text) {
        // A rule between two levels leaves a player on each side of it.
        let parts = || runs(piece(run.span.clone()), |shape| shape == Shape::Floor);
        if run.lines_with_players > 1 && parts().filter(|part| part.lines_with_players > 0).count() > 1 {
            parts().try_for_each(&mut add)?;
        } else {
            add(run)?;
        }
    }
    layout.gaps.push(gap);
    Ok(layout)
}

/// The runs of lines between those that `is_divider` picks, less any floor at their tops and bottoms.
fn runs(text: Piece, is_divider: fn(Shape) -> bool) -> impl Iterator<Item = Run> {
    let mut lines = lines(text);
    std::iter::from_fn(move || {
        let mut run: Option<Run> = None;
        for line in &mut lines {
            match shape(line) {
                shape if is_divider(shape) && run.is_some() => break,
                Shape::Text | Shape::Floor => {}
                shape => run.get_or_insert_default().add(line, shape),
            }
        }
        run
    })
}

/// What is known of some lines that may be a grid.
#[derive(Default)]
struct Run {
    span: Span,
    lines: usize,
    lines_with_players: usize,
    lines_with_walls: usize,
    has_box: bool,
    has_row_break: bool,
    /// `@` or `$`, which banners are seldom drawn with.
    has_plain_piece: bool,
    has_piece_in_walled_row: bool,
    has_intruder: bool,
}

impl Run {
    fn add(&mut self, line: Piece, shape: Shape) {
        if self.lines == 0 {
            self.span.start = line.start;
        }
        self.span.end = line.span().end;
        self.lines += 1;

        let row = line.without_comment();
        let is_clean = intruder(row).is_none();
        // Letters are pieces only where there are no others, or any word in a banner would be a level.
        let holds =
            |pieces: &[char]| row.text.contains(|c| pieces.contains(&c) && (is_clean || !c.is_alphabetic()));
        self.lines_with_players += usize::from(holds(PLAYERS));
        self.lines_with_walls += usize::from(holds(&['#']));
        self.has_box |= holds(BOXES);
        self.has_row_break |= holds(&['|']);
        self.has_plain_piece |= holds(&['@', '$']);
        self.has_piece_in_walled_row |= shape == Shape::Walled && holds(&['@', '+', '$', '*', '.']);
        self.has_intruder |= !is_clean;
    }

    /// Banners and rules are drawn with the same characters, but have nothing to play with.
    fn is_grid(&self) -> bool {
        let is_playable = self.lines_with_players > 0 && self.has_box;
        let is_one_row = self.lines == 1 && !self.has_row_break;
        is_playable && !self.has_intruder
            || self.lines_with_walls > 1 && (is_playable || self.has_plain_piece)
            || !is_one_row && self.has_piece_in_walled_row
    }
}

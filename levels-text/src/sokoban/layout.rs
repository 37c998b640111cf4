//! Tells a collection's grids from the text round them.

use super::line::{BOXES, PLAYERS, Shape, intruder, shape};
use super::rows::{GridReader, Row};
use crate::Diagnostic;
use crate::text::Piece;

/// Grids, and the lines before, between and after them: one more gap than there are grids.
pub(super) struct Layout<'a> {
    pub grids: Vec<Vec<Row>>,
    pub gaps: Vec<Vec<&'a str>>,
}

pub(super) fn read(text: &str) -> Result<Layout<'_>, Diagnostic> {
    let lines = without_comment_blocks(text);
    let mut layout = Layout { grids: Vec::new(), gaps: vec![Vec::new()] };
    let mut reader = GridReader::default();
    for run in lines.chunk_by(|a, b| (a.1 == Shape::Text) == (b.1 == Shape::Text)) {
        // A rule between two levels leaves a player on each side of it.
        let parts = || run.chunk_by(|a, b| (a.1 == Shape::Floor) == (b.1 == Shape::Floor));
        if parts().filter(|part| holds(part, PLAYERS)).count() > 1 {
            parts().try_for_each(|part| layout.add(part, &mut reader))?;
        } else {
            layout.add(run, &mut reader)?;
        }
    }
    Ok(layout)
}

impl<'a> Layout<'a> {
    fn add(&mut self, run: &[(Piece<'a>, Shape)], reader: &mut GridReader) -> Result<(), Diagnostic> {
        let first = run.iter().position(|line| line.1 != Shape::Floor).unwrap_or(0);
        let run = &run[first..run.iter().rposition(|line| line.1 != Shape::Floor).map_or(0, |last| last + 1)];
        if !is_grid(run) {
            self.gaps
                .last_mut()
                .into_iter()
                .for_each(|gap| gap.extend(run.iter().map(|line| line.0.trim().text)));
            return Ok(());
        }
        for (line, _) in run {
            let line = line.without_comment();
            reader.add_line(line.text, line)?;
        }
        self.grids.push(reader.take_grid()?);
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

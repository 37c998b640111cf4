//! Levels back to a collection.

use std::collections::HashMap;
use std::fmt::Write;

use super::line::{Shape, comment_mark, intruder, shape};
use super::moves::{self, Moves};
use super::note::Note;
use crate::text::Piece;
use crate::{Cell, Diagnostic, Level};

/// Writes Sokoban levels in the `.sok` format: a title line, the grid, and then `Title:` and `Author:`.
/// The first level names the collection.
///
/// ```
/// use levels_text::sokoban;
///
/// let parsed = sokoban::parse("5#|#@$.#|5#\n", "set");
/// assert_eq!(sokoban::write([&parsed.levels[0].level])?, "1\n\n#####\n#@$.#\n#####\nTitle: 1\n\n");
/// # Ok::<(), levels_text::Diagnostic>(())
/// ```
///
/// # Errors
///
/// If a level has other rules, tiles or entities than Sokoban's, or a title or an author of several lines.
pub fn write<'a>(levels: impl IntoIterator<Item = &'a Level>) -> Result<String, Diagnostic> {
    let mut text = String::new();
    for (position, level) in (1..).zip(levels) {
        level.check_writable()?;
        if position == 1 {
            let keys = [("Collection", &level.collection.name), ("Copyright", &level.collection.credit)];
            text.extend(
                keys.iter().filter_map(|(key, value)| Some(format!("{key}: {}\n\n", value.as_ref()?))),
            );
        }
        // With no title line, other programs would take the last level's notes for this one's title.
        let _ = if is_plain_title(&level.title) {
            writeln!(text, "{}\n", level.title)
        } else {
            writeln!(text, "Level {position}\n")
        };
        write_rows(level, &mut text).ok_or_else(|| {
            Diagnostic::error(format!("`{}` is not a Sokoban level", level.id))
                .help("write it in the native notation")
        })?;
        let _ = writeln!(text, "Title: {}", level.title);
        if let Some(author) = &level.author {
            let _ = writeln!(text, "Author: {author}");
        }
        text.push('\n');
    }
    Ok(text)
}

/// Whether a title on a line of its own can't be taken for a row, moves, a key or a comment.
fn is_plain_title(title: &str) -> bool {
    let line = Piece::whole(title).trim();
    Note::read(line) == Note::Prose(title)
        && shape(line) == Shape::Text
        && comment_mark(title).is_none()
        && moves::likelihood(title) == Moves::No
        && !(title.contains(['#', '*']) && intruder(line).is_none())
}

fn write_rows(level: &Level, text: &mut String) -> Option<()> {
    let standing: HashMap<Cell, &str> = level.entities.iter().map(|it| (it.cell, it.kind.as_str())).collect();
    if level.rules != super::RULES || standing.len() != level.entities.len() {
        return None;
    }
    for y in 0..level.grid.height() {
        let cell = |x| match (level.grid.tile(x, y)?, standing.get(&Cell { x, y }).copied()) {
            ("wall", None) => Some('#'),
            ("goal", Some("player")) => Some('+'),
            ("goal", Some("box")) => Some('*'),
            ("goal", None) => Some('.'),
            ("floor", Some("player")) => Some('@'),
            ("floor", Some("box")) => Some('$'),
            ("floor" | "void", None) => Some(' '),
            _ => None,
        };
        let row: String = (0..level.grid.width()).map(cell).collect::<Option<_>>()?;
        // A blank line would end the grid.
        let _ = writeln!(text, "{}", Some(row.trim_end()).filter(|row| !row.is_empty()).unwrap_or("-"));
    }
    Some(())
}

//! Levels back to a collection.

use std::collections::HashMap;
use std::fmt::Write;

use crate::{Cell, Diagnostic, Level, Rules};

/// Writes Sokoban levels, each with its title and author above it.
///
/// ```
/// use levels_text::sokoban;
///
/// let parsed = sokoban::parse("5#|#@$.#|5#\n", "set");
/// assert_eq!(sokoban::write([&parsed.levels[0].level])?, "Title: 1\n#####\n#@$.#\n#####\n\n");
/// # Ok::<(), levels_text::Diagnostic>(())
/// ```
///
/// # Errors
///
/// If a level has other rules, tiles or entities than Sokoban's, or a title or an author of several lines.
pub fn write<'a>(levels: impl IntoIterator<Item = &'a Level>) -> Result<String, Diagnostic> {
    let (mut text, mut any_author) = (String::new(), false);
    for level in levels {
        level.check_writable()?;
        let _ = writeln!(text, "Title: {}", level.title);
        any_author |= level.author.is_some();
        // Without an empty line, an earlier level's author would be taken for the collection's.
        if any_author {
            let line = format!("Author: {}", level.author.as_deref().unwrap_or_default());
            let _ = writeln!(text, "{}", line.trim_end());
        }
        write_rows(level, &mut text).ok_or_else(|| {
            Diagnostic::error(format!("`{}` is not a Sokoban level", level.id))
                .help("write it in the native notation")
        })?;
        text.push('\n');
    }
    Ok(text)
}

fn write_rows(level: &Level, text: &mut String) -> Option<()> {
    let standing: HashMap<Cell, &str> = level.entities.iter().map(|it| (it.cell, it.kind.as_str())).collect();
    if level.rules != Rules::Sokoban || standing.len() != level.entities.len() {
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

//! Sokoban collections, as they are found.
//!
//! ```
//! let parsed = levels_text::sokoban::parse("; One\n#####\n#@$.#\n#####\n", "set");
//! assert_eq!(parsed.levels[0].level.title, "One");
//! ```

mod board;
mod layout;
mod line;
mod notes;
mod run_length;
mod write;

use std::collections::HashMap;
use std::fmt::Write;

pub use write::write;

use crate::limits::{MAX_ENTITIES, MAX_SOKOBAN_CELLS, MAX_SOKOBAN_ROWS};
use crate::text::is_blank;
use crate::{Diagnostic, Parsed, ParsedLevel, Places};

/// Reads every level of a collection. Ids are made from `stem`, the file's name without its extension.
///
/// The [module](self) has an example.
pub fn parse(text: &str, stem: &str) -> Parsed {
    let layout = match layout::read(text) {
        Ok(layout) => layout,
        Err(error) => return Parsed::failure(error),
    };
    let (mut cells, mut entities) = (0, 0);
    for rows in &layout.grids {
        cells += rows.len() * board::width(rows);
        entities += rows
            .iter()
            .map(|row| row.cells.iter().filter(|cell| b"$*@+".contains(cell)).count())
            .sum::<usize>();
        if cells > MAX_SOKOBAN_CELLS || entities > MAX_ENTITIES {
            return Parsed::failure(too_much().at(rows[0].line.clone()));
        }
    }

    let mut parsed = Parsed::default();
    let stem = stem.replace(|c| is_blank(c) || matches!(c, '#' | ']'), "-");
    let mut repeats: HashMap<u64, u32> = HashMap::new();
    let notes = notes::titles(&layout).into_iter().zip(notes::authors(&layout));
    for (position, (rows, (title, author))) in (1..).zip(layout.grids.iter().zip(notes)) {
        let Some(mut level) = board::read(rows, position, &mut parsed) else { continue };
        let hash = level.gameplay_hash();
        level.id = format!("{stem}-{:012x}", hash >> 16);
        if let repeat @ 2.. = *repeats.entry(hash >> 16).and_modify(|count| *count += 1).or_insert(1) {
            let _ = write!(level.id, "-{repeat}");
        }
        level.title = title.map_or_else(|| position.to_string(), str::to_owned);
        level.author = author.map(str::to_owned);
        let places = Places { rows: rows.iter().map(|row| row.line.clone()).collect(), ..Places::default() };
        parsed.levels.push(ParsedLevel { level, places });
    }
    if layout.grids.is_empty() {
        parsed.report(
            Diagnostic::error("this file holds no Sokoban level")
                .help("rows are made of `#`, `@`, `$`, `.`, `*`, `+` and spaces; the native notation goes in a `.lvl` file"),
        );
    }
    parsed
}

fn too_much() -> Diagnostic {
    Diagnostic::error(format!(
        "this file has more than the limit of {MAX_SOKOBAN_CELLS} cells, {MAX_SOKOBAN_ROWS} rows or {MAX_ENTITIES} boxes"
    ))
    .help("split it into several files")
}

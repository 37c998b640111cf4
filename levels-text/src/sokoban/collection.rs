//! Gathers a file's levels and gives them their ids, whichever form the file has.

use std::collections::HashMap;
use std::fmt::Write;

use super::board;
use super::rows::Row;
use crate::limits::MAX_SOKOBAN_NAME_BYTES;
use crate::text::is_blank;
use crate::{Diagnostic, Parsed, ParsedLevel, Places};

pub(super) struct Collection {
    /// What the levels added from now on are told of their collection.
    pub about: crate::Collection,
    stem: String,
    parsed: Parsed,
    grids: u32,
    repeats: HashMap<u64, u32>,
    name_bytes: usize,
}

impl Collection {
    pub fn new(stem: &str) -> Self {
        let stem = stem.replace(|c| is_blank(c) || matches!(c, '#' | ']'), "-");
        let (about, parsed, repeats) = Default::default();
        Self { about, stem, parsed, grids: 0, repeats, name_bytes: 0 }
    }

    /// Adds a grid of one row or more. Its own mistakes are noted; only a passed limit ends the reading.
    pub fn add(&mut self, rows: &[Row], title: Option<&str>, author: Option<&str>) -> Result<(), Diagnostic> {
        self.grids += 1;
        let Some(mut level) = board::read(rows, self.grids, &mut self.parsed) else { return Ok(()) };

        // Each level gets its own copy of the collection's author.
        self.name_bytes += title.map_or(0, str::len) + author.map_or(0, str::len);
        if self.name_bytes > MAX_SOKOBAN_NAME_BYTES {
            let limit = MAX_SOKOBAN_NAME_BYTES >> 20;
            let message =
                format!("this file's titles and authors come to more than the limit of {limit} MiB");
            return Err(Diagnostic::error(message).at(rows[0].line.clone()).help("shorten them"));
        }
        level.title = title.map_or_else(|| self.grids.to_string(), str::to_owned);
        level.author = author.map(str::to_owned);
        level.collection = self.about.clone();

        let short_hash = level.gameplay_hash() >> 16;
        level.id = format!("{}-{short_hash:012x}", self.stem);
        let copies = self.repeats.entry(short_hash).or_default();
        *copies += 1;
        if *copies > 1 {
            let _ = write!(level.id, "-{copies}");
        }
        let places = Places { rows: rows.iter().map(|row| row.line.clone()).collect(), ..Places::default() };
        self.parsed.levels.push(ParsedLevel::new(level, places, self.grids as usize));
        Ok(())
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        self.parsed.report(warning);
    }

    pub fn finish(mut self, help_if_empty: &str) -> Parsed {
        if self.grids == 0 {
            self.parsed.report(Diagnostic::error("this file holds no Sokoban level").help(help_if_empty));
        }
        self.parsed
    }
}

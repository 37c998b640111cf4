//! The native `.lvl` notation.
//!
//! ```
//! use levels_text::{Dialect, native};
//!
//! let dialect = Dialect::new("none");
//! let text = "[level intro]\npar: 1\ngrid:\n1.G\n";
//! let parsed = native::parse(text, "unused", &dialect);
//! assert_eq!(native::write([&parsed.levels[0].level], &dialect)?, text);
//! # Ok::<(), levels_text::Diagnostic>(())
//! ```

mod entities;
mod grid;
mod keys;
mod layers;
mod plain;
mod rope;
mod rules;
mod section;
mod write;

use std::collections::HashMap;

use keys::{Key, Keys};
use section::Section;
pub use write::{characters, write, write_bare, write_bare_with_legend, write_with_legends};

use crate::allowance::Allowance;
use crate::text::{Piece, is_blank};
use crate::{Diagnostic, Dialect, Parsed, ParsedLevel, Span, sokoban};

/// Reads every level of a file. `bare_id` is the id of its one level if it has no `[level]` headers.
///
/// ```
/// let parsed = levels_text::native::parse("par: 1\n1.G\n", "intro", &levels_text::Dialect::new("none"));
/// assert!(!parsed.has_errors());
/// assert_eq!((&*parsed.levels[0].level.id, parsed.levels[0].level.par), ("intro", Some(1)));
/// ```
pub fn parse(text: &str, bare_id: &str, dialect: &Dialect) -> Parsed {
    match (rules::named_in(text, dialect), dialect.notation().filter(|_| dialect.are_rules_assumed)) {
        (Err(error), _) => Parsed::failure(error),
        (Ok(Some(rules)), _) => parse_by(text, bare_id, &dialect.under(&rules)),
        (Ok(None), Some(assumed)) => rules::parse_by_assumed(text, bare_id, dialect, assumed),
        (Ok(None), None) => parse_by(text, bare_id, dialect),
    }
}

/// All but the comments.
fn lines(text: &str) -> impl Iterator<Item = Piece<'_>> + Clone {
    Piece::whole(text).lines().filter(|line| !line.trim_start().text.starts_with(';'))
}

fn is_header(line: Piece, dialect: &Dialect) -> bool {
    let line = line.trim();
    line.text.starts_with('[') && (!dialect.is_plain() && !dialect.defines_signs() || plain::is_header(line))
}

/// For a dialect that has the file's rules.
fn parse_by(text: &str, bare_id: &str, dialect: &Dialect) -> Parsed {
    let has_headers = lines(text).any(|line| is_header(line, dialect));
    let mut parsed = Parsed::default();
    let mut section = (!has_headers).then(|| Section::new(bare_id, None));
    if let Some(bare) = &mut section {
        bare.expects_grid_key = has_grid_key(text);
    }
    let mut ids = HashMap::new();
    let mut allowance = Allowance::default();
    let (mut number, mut earlier_diagnostics) = (0, 0);
    let mut finish = |section: Option<Section>, parsed: &mut Parsed| {
        if let Some(section) = section.filter(|_| !allowance.is_overspent()) {
            number += 1;
            section.ids().for_each(|(id, span)| check_unique(id, span, &mut ids, parsed));
            let level = section.finish(number, dialect, &mut allowance, parsed);
            let has_errors = parsed.diagnostics[earlier_diagnostics..].iter().any(Diagnostic::is_error);
            parsed.levels.extend(level.map(|level| ParsedLevel { has_errors, ..level }));
        }
        earlier_diagnostics = parsed.diagnostics.len();
    };
    let (mut preamble, mut stray_reported) = (Keys::default(), false);
    for indented in Piece::whole(text).lines() {
        let line = indented.trim();
        if parsed.is_full() {
            break;
        } else if is_header(line, dialect) {
            finish(section.take(), &mut parsed);
            let id = header_id(line).unwrap_or_else(|error| {
                parsed.report(error);
                line
            });
            section = Some(Section::new(id.text, Some(id.span())).in_collection(&preamble.collection));
        } else if let Some(section) = &mut section {
            section.read_line(indented, dialect, &mut parsed);
        } else if line.text.starts_with(';') {
            continue;
        } else if let Some((key, value)) = line.split_once(':')
            && Key::in_dialect(key.trim().text, dialect).is_some_and(Key::is_the_files)
        {
            preamble.set(key.trim(), value.trim(), dialect).unwrap_or_else(|error| parsed.report(error));
        } else if !line.is_empty() && !std::mem::replace(&mut stray_reported, true) {
            parsed.report(
                Diagnostic::error("this line comes before the first `[level]` header").at(line.span()).help(
                    "put a header above it, or a `;` before it; only `rules:`, `collection:` and `credit:` go here, and a legend for all levels goes in pack.toml",
                ),
            );
        }
    }
    finish(section, &mut parsed);
    if parsed.levels.is_empty() && looks_like_sokoban(text, dialect) {
        let first_row = Piece::whole(text).lines().find(|line| line.text.trim_start().starts_with('#'));
        return Parsed::failure(sokoban_error(first_row.map_or(0..0, Piece::span)));
    }
    parsed.diagnostics.sort_by_key(|it| it.labels.first().map_or(usize::MAX, |label| label.span.start));
    parsed
}

/// Whether this can be written in a `[level]` header.
///
/// ```
/// assert!(levels_text::native::is_section_id("world-1/intro"));
/// assert!(!levels_text::native::is_section_id("two words"));
/// ```
pub fn is_section_id(id: &str) -> bool {
    !id.is_empty() && !id.contains(|c| is_blank(c) || matches!(c, '#' | ']'))
}

fn header_id(line: Piece) -> Result<Piece, Diagnostic> {
    let misshapen =
        |what| Diagnostic::error(what).at(line.span()).help("a header looks like `[level first-door]`");
    let (inside, after) =
        line.split_at(1).1.split_once(']').ok_or_else(|| misshapen("this header has no `]`"))?;
    let inside = inside.trim();
    let (word, id) = inside.split_at(inside.text.find(is_blank).unwrap_or(inside.text.len()));
    let id = id.trim();
    if !word.text.eq_ignore_ascii_case("level") || id.is_empty() {
        return Err(misshapen("a header needs the word `level` and an id"));
    }
    if !after.without_comment().is_empty() {
        return Err(misshapen("only a comment may follow a header on its line"));
    }
    if !is_section_id(id.text) {
        let mended = id.text.replace(|c| is_blank(c) || c == '#', "-");
        return Err(Diagnostic::error("an id cannot hold white space or `#`")
            .at(id.span())
            .help(format!("write `{mended}`, and put the name that players see in `title:`")));
    }
    Ok(id)
}

fn check_unique(id: &str, span: Span, ids: &mut HashMap<String, Span>, parsed: &mut Parsed) {
    let first = ids.entry(id.to_owned()).or_insert_with(|| span.clone());
    if *first != span {
        parsed.report(
            Diagnostic::error(format!("the level id `{id}` is used twice"))
                .label(span, "used again here")
                .label(first.clone(), "first used here")
                .help("saves go by id, so each id, and each `was:`, must belong to one level"),
        );
    }
}

fn has_grid_key(text: &str) -> bool {
    let mut keys = Piece::whole(text).lines().filter_map(|line| line.split_once(':'));
    keys.any(|(key, _)| Key::from_name(key.trim().text) == Some(Key::Grid))
}

fn looks_like_sokoban(text: &str, dialect: &Dialect) -> bool {
    !dialect.is_plain()
        && !dialect.legend.contains_key(&'@')
        && !has_grid_key(text)
        && !sokoban::parse(text, "").levels.is_empty()
}

fn sokoban_error(span: Span) -> Diagnostic {
    Diagnostic::error("this is a Sokoban level, not the native notation")
        .at(span)
        .help("keep Sokoban levels in a file whose name ends with `.xsb`")
}

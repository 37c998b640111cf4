//! Which rules a file is read by: those of its `rules:` line, or else its project's.

use super::keys::Key;
use super::{is_header, lines, parse_by};
use crate::{Diagnostic, Dialect, NO_RULES, Notation, Parsed, sokoban};

/// The rules that the file names above its first header.
pub(super) fn named_in(text: &str, dialect: &Dialect) -> Result<Option<String>, Diagnostic> {
    let any_game = Dialect::new(NO_RULES);
    let mut keys =
        lines(text).take_while(|line| !is_header(*line, &any_game)).filter_map(|line| line.split_once(':'));
    let Some((_, value)) =
        keys.find(|(key, _)| Key::in_dialect(key.trim().text, dialect) == Some(Key::Rules))
    else {
        return Ok(None);
    };
    let value = value.without_comment().trim();
    let name = value.text.trim_matches(['"', '“', '”']);
    if name.eq_ignore_ascii_case(sokoban::RULES) {
        return Err(super::sokoban_error(value.span()));
    }
    dialect.rules_called(name).map(Some).map_err(|error| error.at(value.span()))
}

/// Reads a file by rules that nobody has asked for. If it is rather another game's, the first error says what to write.
pub(super) fn parse_by_assumed(text: &str, bare_id: &str, dialect: &Dialect, assumed: &Notation) -> Parsed {
    let otherwise_write =
        format!("if this level is not for {}, write `rules: none` at the top of the file", assumed.game);
    let mut parsed = parse_by(text, bare_id, dialect);
    if !parsed.has_errors() {
        for level in &mut parsed.levels {
            level.doubt = (!assumed.suits(&level.level)).then(|| otherwise_write.clone());
        }
        return parsed;
    }
    let otherwise = parse_by(text, bare_id, &dialect.under(NO_RULES)).diagnostics;
    let remains = |found: &Diagnostic| otherwise.iter().any(|it| it.labels.first() == found.labels.first());
    let Some(first) = parsed.diagnostics.iter().position(|it| it.is_error() && !remains(it)) else {
        return parsed;
    };
    let rows = || lines(text).map(|line| line.text).filter(|line| !line.contains(": "));
    let may_be_meant = assumed.essentials.chars().any(|needed| rows().any(|row| row.contains(needed)));
    let mut error = parsed.diagnostics.remove(first);
    let usual_help = error.help.take().filter(|help| may_be_meant || help.contains(".xsb"));
    error.help = Some(match usual_help {
        Some(help) if help.ends_with('?') => format!("{help} Or, {otherwise_write}"),
        Some(help) => format!("{help}; or, {otherwise_write}"),
        None => otherwise_write,
    });
    if may_be_meant {
        parsed.diagnostics.insert(first, error);
    } else {
        // An error for each of its characters would bury that one.
        parsed.diagnostics.retain(remains);
        parsed.diagnostics.insert(0, error);
    }
    parsed
}

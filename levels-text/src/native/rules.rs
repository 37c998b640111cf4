//! Which rules a file is read by: those of its `rules:` line, or else its project's.

use super::keys::Key;
use super::{is_header, lines, parse_by};
use crate::{Diagnostic, Dialect, Parsed, Rules};

const FOR_ANOTHER_GAME: &str =
    "if this level is not for the sliding puzzle, write `rules: none` at the top of the file";

/// The rules that the file names above its first header.
pub(super) fn named_in(text: &str, dialect: &Dialect) -> Result<Option<Rules>, Diagnostic> {
    let any_game = Dialect::new(Rules::None);
    let mut keys =
        lines(text).take_while(|line| !is_header(*line, &any_game)).filter_map(|line| line.split_once(':'));
    let Some((_, value)) =
        keys.find(|(key, _)| Key::in_dialect(key.trim().text, dialect) == Some(Key::Rules))
    else {
        return Ok(None);
    };
    let value = value.without_comment().trim();
    let name = value.text.trim_matches(['"', '“', '”']);
    match Rules::from_name(name) {
        Some(Rules::Sokoban) => Err(super::sokoban_error(value.span())),
        Some(rules) => Ok(Some(rules)),
        None => Err(Diagnostic::error(format!("there are no rules called `{name}`"))
            .at(value.span())
            .help("write `none` for a game with rules of its own, or `slide` for the sliding puzzle")),
    }
}

/// Reads a file by the slide rules, which nobody has asked for. If it is rather another game's, the first error says
/// what to write.
pub(super) fn parse_by_assumed(text: &str, bare_id: &str, dialect: &Dialect) -> Parsed {
    let mut parsed = parse_by(text, bare_id, dialect);
    if !parsed.has_errors() {
        for level in &mut parsed.levels {
            let players = level.level.entities.iter().filter(|entity| entity.kind == "player").count();
            let has_goal = level.level.grid.names().iter().any(|tile| tile == "goal");
            level.doubt = (players != 1 || !has_goal).then_some(FOR_ANOTHER_GAME);
        }
        return parsed;
    }
    let otherwise = parse_by(text, bare_id, &dialect.under(Rules::None)).diagnostics;
    let remains = |found: &Diagnostic| otherwise.iter().any(|it| it.labels.first() == found.labels.first());
    let Some(first) = parsed.diagnostics.iter().position(|it| it.is_error() && !remains(it)) else {
        return parsed;
    };
    let rows = || lines(text).map(|line| line.text).filter(|line| !line.contains(": "));
    let is_like_slide = ['1', 'G'].iter().any(|&needed| rows().any(|row| row.contains(needed)));
    let mut error = parsed.diagnostics.remove(first);
    let usual_help = error.help.take().filter(|help| is_like_slide || help.contains(".xsb"));
    error.help = Some(match usual_help {
        Some(help) if help.ends_with('?') => format!("{help} Or, {FOR_ANOTHER_GAME}"),
        Some(help) => format!("{help}; or, {FOR_ANOTHER_GAME}"),
        None => FOR_ANOTHER_GAME.to_owned(),
    });
    if is_like_slide {
        parsed.diagnostics.insert(first, error);
    } else {
        // An error for each of its characters would bury that one.
        parsed.diagnostics.retain(remains);
        parsed.diagnostics.insert(0, error);
    }
    parsed
}

//! Tells the moves of a saved game from a title that is spelt with the same letters.

/// Fewer letters than this could be a title such as `D` or `LULL`.
const SHORTEST_CERTAIN: usize = 5;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Moves {
    No,
    /// Words such as `Dull`: moves only under a heading that says so, or after other moves.
    Unlikely,
    /// A few capitals: moves also where they follow a name and no grid follows them.
    Likely,
    Certain,
}

pub(super) fn likelihood(line: &str) -> Moves {
    let is_move = |c: char| "udlrUDLR".contains(c);
    if !line.chars().all(|c| is_move(c) || c.is_ascii_digit() || "()[]* \t".contains(c)) {
        return Moves::No;
    }
    let letters = line.chars().filter(|&c| is_move(c)).count();
    let is_word = |word: &str| {
        let after_capital = word.strip_prefix(char::is_uppercase).unwrap_or_default();
        word.len() < SHORTEST_CERTAIN
            && after_capital.contains('u')
            && after_capital.chars().all(char::is_lowercase)
    };
    match letters {
        0 => Moves::No,
        // A count stands before its move, so `L1` is a title.
        _ if line.ends_with(|c: char| c.is_ascii_digit()) || line.split(' ').all(is_word) => Moves::Unlikely,
        1..SHORTEST_CERTAIN if letters == 1 || !line.starts_with(char::is_lowercase) => Moves::Likely,
        _ => Moves::Certain,
    }
}

/// Whether a line says that moves follow it.
pub(super) fn is_heading(line: &str) -> bool {
    let has =
        |word: &str| line.as_bytes().windows(word.len()).any(|it| it.eq_ignore_ascii_case(word.as_bytes()));
    ["solution", "snapshot", "savegame", "saved game"].into_iter().any(has)
}

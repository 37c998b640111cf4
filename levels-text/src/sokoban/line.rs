//! A collection's lines, and what each looks like.

use crate::Span;
use crate::text::{Piece, is_blank};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// A row, wherever it stands.
    Walled,
    /// A row if it touches one: it has no wall, or has a typing mistake.
    Doubtful,
    /// Only floor, as in `---` or `7-|`: an empty row inside a grid, or else a rule between levels.
    Floor,
    Text,
}

pub(super) const PLAYERS: &[char] = &['@', '+', 'p', 'P'];
pub(super) const BOXES: &[char] = &['$', '*', 'b', 'B'];

/// The cell that a character stands for. Some programs write letters for the player and the boxes.
pub(super) fn cell(c: char) -> Option<u8> {
    match c {
        '#' | '@' | '+' | '$' | '*' | '.' => Some(c as u8),
        'p' => Some(b'@'),
        'P' => Some(b'+'),
        'b' => Some(b'$'),
        'B' => Some(b'*'),
        '-' | '_' => Some(b' '),
        _ => (is_blank(c) && c != '\t').then_some(b' '),
    }
}

/// The lines, with one empty line for each comment block. `Comment:` opens a block only if a
/// `Comment-End:` closes it before the next `Comment:`.
pub(super) fn lines(text: Piece<'_>) -> impl Iterator<Item = Piece<'_>> {
    let byte_order_marks = |line: Piece<'_>| line.text.len() - line.text.trim_start_matches('\u{feff}').len();
    let mut lines = text.lines().map(move |line| line.split_at(byte_order_marks(line)).1);
    std::iter::from_fn(move || {
        let line = lines.next()?;
        let empty = line.split_at(0).0;
        match comment_mark(line.text) {
            None => Some(line),
            Some(CommentMark::End) => Some(empty),
            Some(CommentMark::Start) => {
                let mut ahead = lines.clone();
                if ahead.find_map(|line| comment_mark(line.text)) != Some(CommentMark::End) {
                    return Some(line);
                }
                lines = ahead;
                Some(empty)
            }
        }
    })
}

#[derive(PartialEq)]
pub(super) enum CommentMark {
    Start,
    End,
}

pub(super) fn comment_mark(line: &str) -> Option<CommentMark> {
    if line.len() < "comment".len() {
        return None;
    }
    let key = line.split(':').next()?.trim();
    let is_key = |name: &str| key.eq_ignore_ascii_case(name);
    if is_key("comment") {
        return Some(CommentMark::Start);
    }
    ["comment-end", "comment_end", "comment end"].into_iter().any(is_key).then_some(CommentMark::End)
}

pub(super) fn shape(line: Piece) -> Shape {
    let line = line.without_comment();
    let text = line.trim().text;
    if text.is_empty() {
        return Shape::Text;
    }
    let is_clean = intruder(line).is_none();
    match text {
        _ if is_clean && is_floor(text) => Shape::Floor,
        _ if is_numbering(text) => Shape::Text,
        _ if is_clean && text.contains('#') && !text.starts_with('(') => Shape::Walled,
        _ if is_clean && text.contains(['#', '@', '+', '$', '*', '.']) => Shape::Doubtful,
        _ if text.chars().all(|c| matches!(c, '-' | '_' | ' ')) => Shape::Floor,
        _ if is_mistyped_row(text) => Shape::Doubtful,
        _ => Shape::Text,
    }
}

/// An empty row, with or without a run length. `-1-` and `(1)` are titles.
pub(super) fn is_floor(text: &str) -> bool {
    let is_floor = |c: char| matches!(c, '-' | '_' | ' ');
    if text.contains('|') {
        return text.chars().all(|c| is_floor(c) || c.is_ascii_digit() || "|()".contains(c));
    }
    matches!(text.trim_start_matches(|c: char| c.is_ascii_digit()), "-" | "_")
}

/// A title such as `12.`, `#12.` or `### 12 ###`, whose number would otherwise read as a run length.
fn is_numbering(text: &str) -> bool {
    let is_number = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    // A count of spaces may start a row, but would never follow another space.
    let skipped = usize::from(text.contains('#'));
    text.strip_suffix('.').is_some_and(|rest| is_number(rest.strip_prefix('#').unwrap_or(rest)))
        || text.split(' ').skip(skipped).any(is_number)
}

/// Either it runs from wall to wall, or it is a row but for one character. `#12` and `## A` are titles.
fn is_mistyped_row(text: &str) -> bool {
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    if text.len() > 2 && text.starts_with('#') && text.ends_with('#') {
        return !(text.contains(" #") && letters > 2);
    }
    let is_heading = text.trim_start_matches('#').strip_prefix(' ').is_some_and(|it| it.chars().count() == 1);
    let strangers = text.chars().filter(|&c| c != '\t' && cell(c).is_none()).count();
    let marks = text.chars().filter(|&c| "#@+$*.".contains(c)).count();
    text.contains('#') && marks > 1 && strangers <= 1 && !is_heading
}

/// The first character that has no place in a row. A digit at the end counts nothing, so it is one.
pub(super) fn intruder(line: Piece) -> Option<(Span, char)> {
    let is_count = |at: usize, c: char| c.is_ascii_digit() && at + 1 < line.text.len();
    let belongs = |at, c| cell(c).is_some() || "|()".contains(c) || is_count(at, c);
    let (at, c) = line.text.char_indices().find(|&(at, c)| !belongs(at, c))?;
    Some((line.start + at..line.start + at + c.len_utf8(), c))
}

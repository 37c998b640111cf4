//! Where a line may end. Unicode's full tables would double the size of the runtime.

const NEVER_FIRST: &str = "!%),.:;?]}’”…‥、。々〉》」』】〕〗〙〜ぁぃぅぇぉっゃゅょゎゝゞァィゥェォッャュョヮヵヶ・ーヽヾ！％），．：；？］｝～｡｣､";
const NEVER_LAST: &str = "([{‘“〈《「『【〔〖〘（［｛｢$£¥＄￥";

/// Whether it is a space that a line may end at.
#[inline]
pub fn is_gap(letter: char) -> bool {
    letter.is_whitespace() && !matches!(letter, '\u{a0}' | '\u{2007}' | '\u{202f}')
}

/// Between two letters, neither of which is a gap.
#[inline]
pub fn may_break(before: char, after: char) -> bool {
    if before.is_ascii() && after.is_ascii() {
        return before == '-' && after.is_ascii_alphabetic();
    }
    let is_open =
        matches!(before, '\u{200b}' | '-' | '‐' | '–' | '—') || has_no_spaces(before) || has_no_spaces(after);
    let is_glue = |letter| matches!(letter, '\u{a0}' | '\u{202f}' | '\u{2060}');
    is_open
        && !is_glue(before)
        && !is_glue(after)
        && !NEVER_FIRST.contains(after)
        && !NEVER_LAST.contains(before)
}

/// Chinese and Japanese. Korean is written with spaces.
fn has_no_spaces(letter: char) -> bool {
    matches!(letter, '\u{2e80}'..='\u{312f}' | '\u{3190}'..='\u{a4cf}' | '\u{f900}'..='\u{faff}' | '\u{ff01}'..='\u{ff9f}'
        | '\u{20000}'..='\u{3ffff}')
}

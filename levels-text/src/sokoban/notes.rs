//! Finds each level's title and author in the text round the grids.

use super::layout::Layout;

/// One pair for each grid.
pub(super) fn titles_and_authors<'a>(layout: &Layout<'a>) -> Vec<(Option<&'a str>, Option<&'a str>)> {
    let (Some((header, following)), Some((footer, preceding))) =
        (layout.gaps.split_first(), layout.gaps.split_last())
    else {
        return Vec::new();
    };
    let has_key = |gap: &Vec<&str>| keyed(gap.iter(), "title").is_some();
    // A closing remark doesn't move the titles of a file that has a `Title:` above every grid.
    let stand_after = title(footer.iter()).is_some() && (has_key(footer) || !preceding.iter().all(has_key));
    let collection_author = keyed(header.iter(), "author");
    let notes = |nearest_first: &mut dyn Iterator<Item = &&'a str>| {
        let lines: Vec<_> = nearest_first.copied().collect();
        (title(lines.iter()), keyed(lines.iter(), "author").or(collection_author))
    };
    if stand_after {
        following.iter().map(|gap| notes(&mut gap.iter())).collect()
    } else {
        preceding.iter().map(|gap| notes(&mut gap.iter().rev())).collect()
    }
}

fn title<'a: 'b, 'b>(mut nearest_first: impl Iterator<Item = &'b &'a str> + Clone) -> Option<&'a str> {
    keyed(nearest_first.clone(), "title").or_else(|| nearest_first.find_map(|line| remark(line)))
}

fn keyed<'a: 'b, 'b>(lines: impl Iterator<Item = &'b &'a str>, wanted: &str) -> Option<&'a str> {
    let mut pairs = lines.filter_map(|line| key_and_value(line));
    pairs.find(|(key, value)| key.eq_ignore_ascii_case(wanted) && !value.is_empty()).map(|(_, value)| value)
}

/// A key has no digits, so `Level 1: The Start` is prose.
fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let is_key = !key.is_empty() && key.chars().all(|c| c.is_alphabetic() || matches!(c, ' ' | '-' | '_'));
    is_key.then(|| (key.trim(), value.trim()))
}

/// The text of a comment or of a line of prose.
fn remark(line: &str) -> Option<&str> {
    // Programs that save solutions put them beside the grid, under a heading.
    const SHORTEST_SOLUTION: usize = 5;
    let is_moves = line.len() >= SHORTEST_SOLUTION
        && line.chars().all(|c| "udlrUDLR()".contains(c) || c.is_ascii_digit())
        && line.contains(char::is_alphabetic);
    let is_heading =
        line.split([' ', '/', '(']).next().is_some_and(|word| word.eq_ignore_ascii_case("solution"));
    let text = match line.strip_prefix(';') {
        Some(comment) => comment.trim_start_matches(';').trim(),
        None if key_and_value(line).is_some() || is_moves || is_heading => return None,
        None => line,
    };
    // A line of punctuation alone is a rule or a banner.
    text.contains(|c: char| !c.is_ascii_punctuation() && c != ' ').then_some(text)
}

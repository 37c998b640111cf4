//! Finds each level's title and author in the text round the grids.

use super::layout::Layout;
use crate::text::is_blank;

/// One for each grid.
pub(super) fn titles<'a>(layout: &Layout<'a>) -> Vec<Option<&'a str>> {
    let gaps: Vec<Vec<&str>> = layout.gaps.iter().map(|gap| without_solutions(gap)).collect();
    let Some((footer, preceding)) = gaps.split_last() else { return Vec::new() };
    let has_key = |gap: &Vec<&str>| keyed(gap.iter().copied(), "title").is_some();
    // A closing remark doesn't move the titles of a file that has a `Title:` above every grid.
    if title(footer.iter().copied()).is_some() && (has_key(footer) || !preceding.iter().all(has_key)) {
        gaps[1..].iter().map(|gap| title(gap.iter().copied())).collect()
    } else {
        preceding.iter().map(|gap| title(gap.iter().rev().copied())).collect()
    }
}

/// One for each grid. They need not stand on the titles' side. The header's stands for any not given.
pub(super) fn authors<'a>(layout: &Layout<'a>) -> Vec<Option<&'a str>> {
    let [header, between @ .., footer] = &*layout.gaps else { return Vec::new() };
    let has_key = |gap: &Vec<&str>| values(gap.iter().copied(), "author").next().is_some();
    let author = |lines: &[&'a str]| keyed(lines.iter().copied(), "author");
    if has_key(footer) {
        let of_all = author(header);
        return layout.gaps[1..].iter().map(|gap| author(gap).or(of_all)).collect();
    }
    // Where other levels name their own, the paragraph nearest the first grid is that level's alone.
    let paragraphs = || header.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
    let of_all = paragraphs().rev().skip(between.iter().any(has_key).into()).filter_map(author).last();
    let own = |gap: &Vec<&'a str>| keyed(gap.iter().rev().copied(), "author");
    [header].into_iter().chain(between).map(|gap| own(gap).or(of_all)).collect()
}

fn title<'a>(mut nearest_first: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    keyed(nearest_first.clone(), "title").or_else(|| nearest_first.find_map(remark))
}

fn keyed<'a>(lines: impl Iterator<Item = &'a str>, wanted: &str) -> Option<&'a str> {
    values(lines, wanted).find(|value| !value.is_empty())
}

fn values<'a>(lines: impl Iterator<Item = &'a str>, wanted: &str) -> impl Iterator<Item = &'a str> {
    lines
        .filter_map(key_and_value)
        .filter(|(key, _)| key.eq_ignore_ascii_case(wanted))
        .map(|(_, value)| value)
}

/// A key has no digits, so `Level 1: The Start` is prose.
fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let is_key = key.chars().all(|c| c.is_alphabetic() || matches!(c, ' ' | '-' | '_'));
    is_key.then(|| (key.trim(), value.trim_matches(is_blank)))
}

/// The text of a comment or of a line of prose.
fn remark(line: &str) -> Option<&str> {
    let text = match line.strip_prefix(';') {
        Some(comment) => comment.trim_start_matches(';').trim_matches(is_blank),
        None if key_and_value(line).is_some() => return None,
        None => line,
    };
    // A line of punctuation alone is a rule or a banner.
    text.contains(|c: char| !c.is_ascii_punctuation() && c != ' ').then_some(text)
}

/// Programs that save solutions put them beside the grid, under a heading and over several lines.
fn without_solutions<'a>(gap: &[&'a str]) -> Vec<&'a str> {
    // Fewer moves than this, with no heading, could be a word such as `Lull`.
    const SHORTEST_UNHEADED: usize = 5;
    let is_moves = |line: &str| {
        line.contains(char::is_alphabetic)
            && line.chars().all(|c| "udlrUDLR()[]*".contains(c) || c.is_ascii_digit())
    };
    let is_heading = |line: &str| {
        let line = line.to_ascii_lowercase();
        !line.starts_with("title") && ["solution", "snapshot", "savegame"].iter().any(|it| line.contains(it))
    };
    let (mut kept, mut in_solution) = (Vec::<&str>::new(), false);
    for &line in gap {
        let follows_heading = is_moves(line) && kept.pop_if(|above| is_heading(above)).is_some();
        in_solution = follows_heading || is_moves(line) && (in_solution || line.len() >= SHORTEST_UNHEADED);
        if !in_solution && !line.is_empty() {
            kept.push(line);
        }
    }
    kept
}

//! Whether a file's plain titles, those with no `Title:`, stand above their grids or below.
//!
//! The `.sok` format puts them above, so it takes evidence to read them from below.

use std::cmp::Ordering;

use super::gap::{Gap, Name};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Above,
    Below,
}

#[derive(Clone, Copy)]
pub(super) enum Verdict {
    Sure(Side),
    Guess(Side),
}

pub(super) fn of_plain_titles(header: &Gap, between: &[Gap], footer: &Gap) -> Verdict {
    let spacing = by_spacing(between);
    match (header.heading, footer.caption) {
        (None, None) if spacing == Some(Side::Below) => Verdict::Guess(Side::Below),
        (_, None) => Verdict::Sure(Side::Above),
        (None, Some(_)) if spacing == Some(Side::Above) => Verdict::Sure(Side::Above),
        (None, Some(last)) if is_sentence(last) && spacing.is_none() && !between.is_empty() => {
            Verdict::Guess(Side::Above)
        }
        (None, Some(_)) => Verdict::Sure(Side::Below),
        (Some(first), Some(last)) => {
            let second = between.iter().find_map(|gap| gap.heading);
            let last_but_one = between.iter().rev().find_map(|gap| gap.caption);
            let counts_from_top = second.is_some_and(|second| counts_on(first, second));
            let counts_to_end = last_but_one.is_some_and(|it| counts_on(it, last))
                && between.first().and_then(|gap| number(gap.caption?)).is_some_and(|start| start <= 1);
            match (counts_from_top, counts_to_end, spacing, second.zip(last_but_one)) {
                (true, false, ..) => Verdict::Sure(Side::Above),
                (false, true, ..) => Verdict::Sure(Side::Below),
                (_, _, Some(side), _) => Verdict::Sure(side),
                (.., Some((second, last_but_one))) => {
                    by_looks([first, second], [last_but_one, last], between)
                }
                (.., None) => with_no_other_title(header, first, last),
            }
        }
    }
}

/// The side that the blank lines between the grids speak for.
fn by_spacing(between: &[Gap]) -> Option<Side> {
    let (mut above, mut below) = (0_usize, 0_usize);
    for gap in between {
        let close_caption = gap.caption.filter(|it| it.paragraph.touches_only_grid_above());
        match (close_caption, gap.heading.map(|it| it.paragraph)) {
            (Some(caption), heading) if heading.is_none_or(|it| it == caption.paragraph) => below += 1,
            (None, Some(heading)) if heading.touches_only_grid_below() => above += 1,
            _ => {}
        }
    }
    match above.cmp(&below) {
        Ordering::Greater => Some(Side::Above),
        // A few notes under their grids don't outweigh the headings of the rest.
        Ordering::Less if below * 2 > between.iter().filter(|gap| gap.caption.is_some()).count() => {
            Some(Side::Below)
        }
        _ => None,
    }
}

/// There is one line too many, at the top or at the end. It is the one less like its neighbour.
fn by_looks([first, second]: [Name; 2], [last_but_one, last]: [Name; 2], between: &[Gap]) -> Verdict {
    let has_notes = between
        .iter()
        .any(|gap| gap.caption.zip(gap.heading).is_some_and(|(a, b)| a.paragraph != b.paragraph));
    let differences = |a: Name, b: Name| {
        usize::from(a.is_comment() != b.is_comment())
            + usize::from(is_sentence(a) != is_sentence(b))
            + usize::from(number(a).is_some() != number(b).is_some())
    };
    let at_top = differences(first, second)
        + usize::from(first.paragraph.touches_grid_below != second.paragraph.touches_grid_below);
    let at_end = differences(last_but_one, last)
        + usize::from(last.paragraph.touches_grid_above != last_but_one.paragraph.touches_grid_above);
    match at_top.cmp(&at_end) {
        Ordering::Less => Verdict::Sure(Side::Above),
        // Where levels have both a title and a note, the last one's note is no surprise.
        Ordering::Equal if has_notes => Verdict::Sure(Side::Above),
        Ordering::Equal => Verdict::Guess(Side::Above),
        Ordering::Greater if at_end == 0 && at_top > 1 => Verdict::Sure(Side::Below),
        Ordering::Greater if first.paragraph.touches_grid_below => Verdict::Guess(Side::Above),
        Ordering::Greater => Verdict::Guess(Side::Below),
    }
}

/// As in a file of one level, with text on both sides of it.
fn with_no_other_title(header: &Gap, first: Name, last: Name) -> Verdict {
    let is_nearer = last.paragraph.touches_grid_above && !first.paragraph.touches_grid_below;
    let is_preface = !header.heading_stands_alone || is_sentence(first);
    if !is_nearer || is_sentence(last) || number(first) == Some(1) {
        Verdict::Sure(Side::Above)
    } else if is_preface || number(last) == Some(1) {
        Verdict::Sure(Side::Below)
    } else {
        Verdict::Guess(Side::Above)
    }
}

fn counts_on(a: Name, b: Name) -> bool {
    number(a).is_some_and(|number_a| number(b) == Some(number_a + 1))
}

/// The first number in a title.
fn number(name: Name) -> Option<u64> {
    let digits = name.text.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?;
    digits.parse::<u32>().ok().map(u64::from)
}

fn is_sentence(name: Name) -> bool {
    name.text.ends_with(['.', '!']) && name.text.split(' ').nth(2).is_some()
}

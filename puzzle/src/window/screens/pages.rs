//! Lays out the level menu: each group under its heading, in rows of cards, on as many pages as it takes.

use std::ops::Range;

use super::MENU_SIZE;
use crate::groups::Group;
use crate::window::theme::LINE_HEIGHT;

const COLUMNS: usize = 5;
const MARGIN: f32 = 3.0;

/// From one card to the next.
pub const CARD_STEP: f32 = 33.0;

pub struct Row {
    pub page: usize,
    /// Its group's place in the list.
    pub group: usize,
    /// Its levels' places in play order.
    pub places: Range<usize>,
    pub top: f32,
    /// Where the group's heading goes, if this is its first row on the page.
    pub heading_top: Option<f32>,
}

pub fn lay_out(groups: &[Group]) -> Vec<Row> {
    let (mut rows, mut page, mut top) = (Vec::new(), 0, MARGIN);
    for (group, Group { credit, places, .. }) in groups.iter().enumerate() {
        let heading = LINE_HEIGHT * if credit.is_some() { 2.0 } else { 1.0 } + 1.0;
        let fits = |top: f32, rows: usize| top + rows as f32 * CARD_STEP <= MENU_SIZE.y;
        for first in places.clone().step_by(COLUMNS) {
            let is_first = first == places.start;
            // A group is split only if it needs more than a page, and then it starts on a fresh one.
            let has_room =
                if is_first { fits(top + heading, places.len().div_ceil(COLUMNS)) } else { fits(top, 1) };
            if !has_room && top > MARGIN {
                (page, top) = (page + 1, MARGIN);
            }
            let heading_top = (is_first || top == MARGIN).then_some(top);
            top += heading_top.map_or(0.0, |_| heading);
            rows.push(Row { page, group, places: first..places.end.min(first + COLUMNS), top, heading_top });
            top += CARD_STEP;
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_groups_share_a_page_and_a_large_one_is_headed_on_each_of_its_own() {
        let group = |places| Group { title: String::new(), credit: None, places };
        let rows = lay_out(&[group(0..4), group(4..10), group(10..42), group(42..43)]);
        let headed = rows.iter().filter(|row| row.heading_top.is_some());
        let headed: Vec<_> = headed.map(|row| (row.page, row.group, row.places.start)).collect();
        assert_eq!(headed, [(0, 0, 0), (0, 1, 4), (1, 2, 10), (2, 2, 35), (2, 3, 42)]);
        assert!(rows.iter().flat_map(|row| row.places.clone()).eq(0..43));
        assert!(rows.iter().all(|row| row.top + CARD_STEP <= MENU_SIZE.y));
    }
}
